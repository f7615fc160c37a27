"""The shapes in which courts publish decisions, each turned into rows of named fields."""
