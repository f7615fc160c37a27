"""The plain data that every layer shares. Nothing here reads files or loads a heavy library."""
