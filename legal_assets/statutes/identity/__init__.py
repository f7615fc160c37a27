"""Which act a text is, whose, and in what edition."""
