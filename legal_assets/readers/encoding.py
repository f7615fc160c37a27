"""Bytes to text. A declared charset is too often wrong to be believed, so the bytes decide."""

import codecs
import re
import unicodedata

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows-1252 as browsers read it: its five unassigned bytes stand for themselves.
_CP1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_BYTE_OF = {character: byte for byte, character in enumerate(_CP1252)} | {chr(b): b for b in range(256)}

_TRAIL = f"[\x80-\xbf{_CP1252[0x80:0xA0]}]"
# UTF-8 read as Windows-1252: accented letters, combining accents, punctuation and the BOM.
_MOJIBAKE = re.compile(f"[ÂÃ]{_TRAIL}|Å[’“¡¸]|Æ’|Ë[†œ]|Ì[\x80-\x83\x88§€‚ƒˆ]|â[\x80€\x82‚\x84„]{_TRAIL}|ï»¿")
# "“IRMÃ”" is sound Portuguese and also valid mojibake. These pairs are never sound.
_SURE_MOJIBAKE = re.compile("Ã[¡-£§©ª\xad³-µº]|Â[§ª°º\xa0]|â[\x80€]|Ã[\x81\x83\x87\x89\x8d‡ƒ‰]|ï»¿")
_WORD_FINAL_TILDE = re.compile(r"(?<=[A-ZÇ])Ã[\xa0”’»–—…\x92\x94](?![A-Z])")

_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_C1_CONTROL = re.compile("[\x80-\x9f]")
# Terminal colour codes, control characters and zero-width marks. The joiner stays between emoji.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m"
    "|[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
    "|\u200d(?![\u2600-\u27bf\U0001f300-\U0001faff])"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ACCENTED = re.compile("[áàâãçéêíóôõúº§]")
_LEGACY_SAMPLE = 200_000


def decode(data: bytes) -> str:
    """The text of a file however it was saved: NFC, with `\\n` line ends and no control characters."""
    wide = wide_encoding(data)
    text = data.decode(wide, "replace") if wide else _decode_narrow(data)
    return repair(text.replace("\r\n", "\n").replace("\r", "\n"))


def repair(text: str) -> str:
    """Undo what earlier conversions did to text that is already decoded."""
    for _ in range(2):  # Some pages went through the wrong conversion twice.
        if not _SURE_MOJIBAKE.search(text):
            break
        text = _MOJIBAKE.sub(_undo_mojibake, text)
    if not text.isprintable():
        text = _C1_CONTROL.sub(lambda control: _CP1252[ord(control[0])], text)
        text = _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by the BOM or by the zero that pads each Latin letter."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    even, odd = data[0:4096:2], data[1:4096:2]
    for padding, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if padding.count(0) > 0.6 * len(padding) and letters.count(0) < 0.1 * len(letters):
            return encoding
    return None


def _decode_narrow(data: bytes) -> str:
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("utf-8", "surrogateescape")
    sample = text[:_LEGACY_SAMPLE]
    stray = len(_ESCAPED_BYTE.findall(sample))
    if len(_ACCENTED.findall(sample)) * 20 >= stray:
        # UTF-8 with Windows-1252 pasted in: each stray byte is read on its own.
        return _ESCAPED_BYTE.sub(lambda byte: _CP1252[ord(byte[0]) - 0xDC00], text)
    return _decode_legacy(data)


def _decode_legacy(data: bytes) -> str:
    """Windows-1252, unless the DOS or Mac code page gives far more Portuguese letters."""
    sample = data[:_LEGACY_SAMPLE]

    def accents(encoding: str) -> int:
        return len(re.findall("(?<=[a-z])[áâãçéêíóôõú]", sample.decode(encoding, "replace")))

    rival = max(("cp850", "mac_roman"), key=accents)
    if accents(rival) > 3 * accents("cp1252") + 3:
        return data.decode(rival)
    return codecs.charmap_decode(data, "strict", _CP1252)[0]


def _undo_mojibake(match: re.Match[str]) -> str:
    if _WORD_FINAL_TILDE.match(match.string, match.start()):
        return match[0]
    return bytes(_BYTE_OF[character] for character in match[0]).decode("utf-8")
