"""The home folder: originals, the SQL catalogue, and the indexes derived from them."""
