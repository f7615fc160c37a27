"""Telling "Art. 3º" from "Art. 32". A typewriter's underlined ordinal reads as a digit."""

import re
from collections.abc import Sequence

from legal_assets.core.located import Line

_LABEL = re.compile(r"(?P<kind>Art(?:igo|\.)?|§) ?(?P<number>\d{1,4})")
# Only the first nine articles and paragraphs are ordinals (LC 95/1998, art. 10).
_MISREAD_ORDINAL = re.compile(r"([1-9])[0289]")


def restore_ordinals(lines: Sequence[Line]) -> None:
    """Only where the labels around it leave no other reading. The line is flagged with what was read."""
    labels = [(line, label) for line in lines if (label := _LABEL.match(line.text))]
    last = {"A": 0, "§": 0}
    for index, (line, label) in enumerate(labels):
        kind, number = label["kind"][0], int(label["number"])
        due, doubt = last[kind] + 1, f"doubtful_number: {number}"
        if (misread := _MISREAD_ORDINAL.fullmatch(label["number"])) and int(misread[1]) == due:
            later = (int(other["number"]) for _, other in labels[index + 1 :] if other["kind"][0] == kind)
            following = next(later, None)
            fills_gap = kind == "A" and following == due + 1
            # A true "Art. 32" is followed by the 33rd, or, when it is quoted, by the article that was due.
            if fills_gap or (doubt in line.flags and following not in (number + 1, due)):
                line.text = f"{line.text[: label.end() - 1]}º{line.text[label.end() :]}"
                line.flags = [*(flag for flag in line.flags if flag != doubt), f"repaired_label: {label[0]}"]
                number = due
        last[kind] = number
        if kind == "A":
            last["§"] = 0
