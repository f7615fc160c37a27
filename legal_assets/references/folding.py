"""The plain copy of a text that patterns run on. Folding keeps every offset."""

from legal_assets.core.text import fold

_TYPOGRAPHY = {
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("“”‘’„″", '"'),
    **dict.fromkeys("\u2002\u2003\u2009\u200b\u202f", " "),
    **dict.fromkeys("ᵒ˚", "º"),
}


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    if character in "'`´«»":
        return '"'
    return "º" if character == "°" else fold(character)


_LATIN_1 = bytes(ord(_plain(chr(code))) for code in range(256))


def flatten(text: str) -> str:
    """Lower case, no accents, one kind of space, dash and quote; a blank line becomes "|"."""
    try:
        encoded = text.encode("latin-1")
    except UnicodeEncodeError:
        for fancy, plain in _TYPOGRAPHY.items():
            text = text.replace(fancy, plain)
        encoded = text.encode("latin-1", "replace")
    encoded = encoded.replace(b"\n\n", b" |").replace(b"\r\n\r\n", b"   |")
    return encoded.translate(_LATIN_1).decode("latin-1")
