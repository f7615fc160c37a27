"""From a reference to the held text: `show`, and the provisions that a search query names."""

from legal_assets.query.lookup.show import referenced, show

__all__ = ["referenced", "show"]
