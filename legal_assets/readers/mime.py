"""MIME messages: an e-mail with its attachments, and a web page saved whole as MHTML."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import getaddresses, parsedate_to_datetime
from mimetypes import guess_extension
from typing import Literal, cast

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Reading
from legal_assets.core.text import one_line
from legal_assets.portuguese.dates import day
from legal_assets.readers.encoding import decode
from legal_assets.readers.html import read_html
from legal_assets.readers.runs import plain_line
from legal_assets.readers.text import read_text

# Servers put pages of signatures above the sender's name.
HEADER_BYTES = 1 << 16
_HEADERS = re.compile(r"\s*(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t]+\S.*\n)*){2,}")
_SENDER = re.compile(r"(?im)^from:.*(?:\n[ \t].*)*@")
_PAGE = re.compile(r"(?im)^content-type:\s*(?:multipart/related|text/html)")
# What follows one of these was written by someone else, or on another day.
_EARLIER_MESSAGE = re.compile(
    r"[> ]*(?:(?:Em|On|No dia) .{0,60}\d{4}.{0,200}(?:escreveu|wrote):$|(?:De|From): .*@"
    r"|-+ ?(?i:mensagem (?:original|encaminhada)|original message|forwarded message))"
)
_LONGEST_SENDER, _LONGEST_SUBJECT = 100, 150


def mime_kind(head: str) -> Literal["email", "mhtml"] | None:
    """A saved page has the same headers as an e-mail, and no sender's address."""
    headers = _HEADERS.match(head)
    if headers and _SENDER.search(headers[0]):
        return "email"
    return "mhtml" if headers and _PAGE.search(headers[0]) else None


def read_mhtml(data: bytes) -> Reading:
    message = _open(data)
    pages = [part for part in message.walk() if part.get_content_type() == "text/html"]
    if not pages:
        raise InputError("the MHTML file is truncated or holds no page")
    sheets = (part for part in message.walk() if part.get_content_type() == "text/css")
    reading = read_html(_text(pages[0]), [_text(sheet) for sheet in sheets])
    framed = (read_html(_text(page)).lines for page in pages[1:])
    if count := sum(map(bool, framed)):
        reading.skipped.append(f"the text of {count} frame(s) inside the page was not read")
    reading.warnings += _damage(message)
    return reading


def read_email(data: bytes) -> Reading:
    """Its title is how it is cited: by sender, date and subject."""
    message = _open(data)
    sender, subject, date = _people(message, "from"), one_line(str(message.get("subject", ""))), _day(message)
    files = [(name, _is_decoration(part)) for name, part in _files(message)]
    fields = {
        "De": sender,
        "Para": _people(message, "to"),
        "Cc": _people(message, "cc"),
        "Data": date and day(date),
        "Assunto": subject,
        "Anexos": "; ".join(name for name, inline in files if not inline),
    }
    header = [line for name, value in fields.items() if value and (line := plain_line(f"{name}: {value}"))]
    for line in header:
        line.in_table = True
    title = [
        f"E-mail de {sender[:_LONGEST_SENDER]}",
        f"de {day(date)}" if date else "sem data",
        f"assunto “{subject[:_LONGEST_SUBJECT]}”" if subject else "sem assunto",
    ]
    pictures = [name for name, inline in files if inline]
    return Reading(
        header + _body(message),
        title=", ".join(title),
        warnings=_damage(message),
        skipped=[f"pictures inside the message were not read: {', '.join(pictures)}"] if pictures else [],
        is_message=True,
        date=date,
    )


def attachments(data: bytes) -> Iterator[tuple[str, bytes]]:
    for name, part in _files(_open(data)):
        if part.is_multipart():
            yield name, cast(EmailMessage, part.get_payload(0)).as_bytes()
        elif not _is_decoration(part):
            yield name, cast(bytes, part.get_payload(decode=True))


def _open(data: bytes) -> EmailMessage:
    # Unencoded parts and headers are in any charset. All else in a message is ASCII.
    plain = data if data.isascii() and 0 not in data[:8] else decode(data).encode()
    # Gateways pad the ends of lines, and a padded blank line would not end the headers.
    lines = (line.rstrip(b" \t") for line in plain.lstrip().splitlines())
    return message_from_bytes(b"\n".join(lines) + b"\n", policy=policy.default)


def _text(part: EmailMessage) -> str:
    return decode(cast(bytes, part.get_payload(decode=True)) or b" ")


def _damage(message: EmailMessage) -> list[str]:
    is_cut = any("Boundary" in type(defect).__name__ for part in message.walk() for defect in part.defects)
    return ["the message is cut short, so its end may be missing"] if is_cut else []


def _people(message: EmailMessage, field: str) -> str:
    people = getaddresses([str(value) for value in message.get_all(field, [])])
    return one_line("; ".join(f"{name} ({address})" if name else address for name, address in people))


def _day(message: EmailMessage) -> str | None:
    """On the sender's own clock."""
    try:
        return parsedate_to_datetime(str(message.get("date", ""))).date().isoformat()
    except ValueError:
        return None


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """An attached message is one file, whatever it holds."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    for inner in part.iter_parts():
        yield from _leaves(cast(EmailMessage, inner))


def _is_body(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not (part.is_attachment() or part.get_filename())


def _is_decoration(part: EmailMessage) -> bool:
    """A logo under the signature."""
    return part.get_content_maintype() == "image" and "content-id" in part and not part.is_attachment()


def _files(message: EmailMessage) -> Iterator[tuple[str, EmailMessage]]:
    taken: set[str] = set()
    for count, part in enumerate((part for part in _leaves(message) if not _is_body(part)), 1):
        name = one_line(re.sub(r"[/\\]", "-", part.get_filename() or "")).lstrip(".")
        name = name or f"anexo-{count}{guess_extension(part.get_content_type()) or ''}"
        name = f"{count}-{name}" if name in taken else name
        taken.add(name)
        yield name, part


def _body(message: EmailMessage) -> list[Line]:
    """What it quotes of earlier messages is `set_off`."""
    lines = list(_shown(message))
    is_earlier = is_marked = False
    for line in lines:
        has_mark = line.text.startswith(">") or (is_earlier and line.set_off)
        # Where the quotation is marked, what has no mark is the sender's answer to it.
        is_earlier = has_mark or bool(_EARLIER_MESSAGE.match(line.text)) or (is_earlier and not is_marked)
        line.set_off, is_marked = is_earlier, has_mark
    return lines


def _shown(part: EmailMessage) -> Iterator[Line]:
    """Of alternatives the last is the richest, and so the one that keeps what the sender struck out."""
    if part.get_content_maintype() == "multipart":
        shown = [list(_shown(cast(EmailMessage, inner))) for inner in part.iter_parts()]
        shown = [lines for lines in shown if lines]
        for lines in shown[-1:] if part.get_content_subtype() == "alternative" else shown:
            yield from lines
    elif _is_body(part) and part.get_content_subtype() == "html":
        yield from read_html(_text(part), whole=True).lines
    elif _is_body(part):
        yield from read_text(_text(part), markdown=False)
