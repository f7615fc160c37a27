"""What the shape of a block says about where its paragraphs start."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from legal_assets.readers.cues import LABEL, ends_sentence
from legal_assets.readers.ocr.rows import Row

# A shorter line that ends at the margin is a stamp or a page number, not running text.
_SHORTEST_FULL_LINE = 18


def paragraph_starts(rows: Sequence[Row], texts: Sequence[str]) -> list[bool | None]:
    """`Line.starts_paragraph` for each row. The first may carry on from the column or page before."""
    height = median(fragment.height for row in rows for fragment in row.fragments)
    steps = sorted(below.middle - above.middle for above, below in pairwise(rows))
    steps = [step for step in steps if step > 0.6 * height] or [height]
    leading = min(steps[len(steps) // 3], 1.8 * height)
    edges = sorted(row.box[2] for row in rows)
    margin = edges[len(edges) * 4 // 5]

    starts: list[bool | None] = [True if rows[0].in_table else None]
    for (above, row), (before, text) in zip(pairwise(rows), pairwise(texts), strict=True):
        ended, carries_on = ends_sentence(before), text[0].islower() and not LABEL.match(text)
        full = margin - above.box[2] < 4 * height and len(before) >= _SHORTEST_FULL_LINE
        step = (row.middle - above.middle) / leading
        if row.in_table or above.in_table or step > 2.5:
            starts.append(True)
        elif step > 1.45:
            starts.append(None if carries_on and not ended else True)
        elif carries_on and row.box[0] < above.box[2]:
            starts.append(False)
        elif not full or row.box[0] - above.box[0] > 1.5 * height or row.box[2] < above.box[0]:
            # Centred headings look like this too, and may be one paragraph.
            starts.append(True if ended else None)
        else:
            # After a full line, only the words can tell whether a label opens a provision or cites one.
            starts.append(None if ended or LABEL.match(text) else False)
    return starts
