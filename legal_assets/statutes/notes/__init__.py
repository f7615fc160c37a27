"""What editors add to a compiled text, and what it says of each provision."""
