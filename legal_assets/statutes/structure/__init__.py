"""Lines to paragraphs, acts, parts and the tree of provisions."""
