"""Bytes to text. A declared charset is too often wrong to be believed, so the bytes decide."""

import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes

from legal_assets.core.errors import InputError

# Given any more, the library takes Portuguese for Polish, or Windows text for DOS text.
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ACCENTED = re.compile("(?<=[a-z])[áâãçéêíóôõú]")
# Windows-1252 as browsers read it: its five unassigned bytes stand for themselves.
_CP1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_BYTE_OF = {character: byte for byte, character in enumerate(_CP1252)} | {chr(b): b for b in range(256)}

_TRAIL = f"[\x80-\xbf{_CP1252[0x80:0xA0]}]"
# UTF-8 read as Windows-1252: accented letters, combining accents, punctuation and the BOM.
_MOJIBAKE = re.compile(f"[ÂÃ]{_TRAIL}|Å[’“¡¸]|Æ’|Ë[†œ]|Ì[\x80-\x83\x88§€‚ƒˆ]|â{_TRAIL}{{2}}|ï»¿")
# "“IRMÃ”" is sound Portuguese and also valid mojibake. These pairs are never sound.
_SURE_MOJIBAKE = re.compile("Ã[¡-£§©ª\xad³-µº]|Â[§ª°º\xa0]|â[\x80€]|Ã[\x81\x83\x87\x89\x8d‡ƒ‰]|ï»¿")
_WORD_FINAL_TILDE = re.compile(r"(?<=[A-ZÇ])Ã[\xa0”’»–—…\x92\x94](?![A-Z])")

_C1_CONTROL = re.compile("[\x80-\x9f]")
# Terminal colour codes, control characters and zero-width marks. The joiner stays between emoji.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m"
    "|[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
    "|\u200d(?![\u2600-\u27bf\U0001f300-\U0001faff])"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes) -> str:
    """The text of a file however it was saved: NFC, with `\\n` line ends and no control characters."""
    encodings = _WIDE if 0 in data[:8] else _NARROW
    found = from_bytes(data, cp_isolation=encodings, threshold=1, preemptive_behaviour=False).best()
    is_unicode = found is not None and found.encoding != "cp1252"
    text = str(found) if is_unicode else data.decode(_code_page(data[:200_000]))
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


def _code_page(data: bytes) -> str:
    """Latin-1, which `repair` completes, unless DOS's or the Mac's gives far more Portuguese letters."""

    def accents(encoding: str) -> int:
        return len(_ACCENTED.findall(repair(data.decode(encoding))))

    rival = max(("cp850", "mac_roman"), key=accents)
    return rival if accents(rival) > 3 * accents("latin_1") + 3 else "latin_1"


def _undo_mojibake(match: re.Match[str]) -> str:
    if _WORD_FINAL_TILDE.match(match.string, match.start()):
        return match[0]
    return bytes(_BYTE_OF[character] for character in match[0]).decode("utf-8")


_HEAD_BYTES = 8192


def read_head(path: Path, size: int = _HEAD_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error
