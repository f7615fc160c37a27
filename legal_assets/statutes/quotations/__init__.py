"""Text that one act prints for another: where it starts and ends, and whose it is."""
