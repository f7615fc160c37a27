"""A collection with one `{_id, title, text}` record a line."""

import json

from legal_assets.core.errors import InputError
from legal_assets.core.located import Reading
from legal_assets.readers.runs import plain_line
from legal_assets.readers.text import read_text

_WARNINGS_SHOWN = 20


def read_jsonl(text: str) -> list[Reading]:
    """One reading a record. The lines that could not be read are named in the first one's warnings."""
    readings: list[Reading] = []
    problems: list[str] = []
    first_seen: dict[str | None, int] = {}
    # Not splitlines(): a JSON string may hold U+2028.
    for number, row in enumerate(text.split("\n"), start=1):
        if not row.strip():
            continue
        try:
            reading = _read_record(row)
        except InputError as error:
            problems.append(f"line {number}: {error}")
            continue
        first = first_seen.setdefault(reading.record_id, number)
        if first == number:
            readings.append(reading)
        else:
            problems.append(f"line {number}: _id {reading.record_id!r} repeats that of line {first}")

    if len(problems) > _WARNINGS_SHOWN:
        problems[_WARNINGS_SHOWN:] = [f"{len(problems) - _WARNINGS_SHOWN} more lines could not be read"]
    if not readings:
        raise InputError(f"no line is a record of {{_id, title, text}}: {'; '.join(problems[:3])}")
    readings[0].warnings += problems
    return readings


def _read_record(row: str) -> Reading:
    try:
        record = json.loads(row, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError("not valid JSON") from error
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    record_id, title, text = record.get("_id"), record.get("title") or "", record.get("text") or ""
    if type(record_id) not in (str, int, float) or not (name := plain_line(str(record_id))):
        raise InputError("no _id")
    if not isinstance(title, str) or not isinstance(text, str):
        raise InputError("title and text must be strings")
    heading = plain_line(title)
    lines = read_text(text, markdown=False) or read_text(title, markdown=False)
    if not lines:
        raise InputError("no text")
    return Reading(lines, title=heading.text if heading else None, record_id=name.text)
