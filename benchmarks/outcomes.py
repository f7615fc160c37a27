"""How often a decision's outcome, merits and winner are read right, beside the majority class.

Every record goes through `read_decisions`, as a user's file would. The rules were developed on the
even-numbered records of each set; the odd-numbered ones are reported apart, as held out.
"""

import gzip
import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import SHARED
from legal_assets.caselaw import BadRecord, read_decisions
from legal_assets.core.chunk import Decision
from legal_assets.core.document import Document
from legal_assets.core.located import InputFile
from legal_assets.readers import Format, sniff
from legal_assets.readers.inputs import unpack
from legal_assets.settings import Settings

Row = dict[str, Any]
Pair = tuple[object, object]

CASELAW = SHARED / "corpus/caselaw"
KEYS = Path(__file__).parent / "keys"
TARGET = 0.95
TJAL_LABELS = {
    "yes": "provido",
    "partial": "parcialmente_provido",
    "no": "desprovido",
    "not-cognized": "nao_conhecido",
    "prejudicada": "outro",
}


def rows_of(path: Path) -> list[Row]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in data.splitlines()]


def documents_in(*patterns: str) -> Iterator[Document]:
    """Of the files of the corpus that match."""
    settings, paths = Settings(), [path for pattern in patterns for path in sorted(CASELAW.glob(pattern))]
    with tempfile.TemporaryDirectory() as folder:
        for file in unpack(paths, Path(folder), settings.reading):
            found = read_decisions(file, sniff(file), settings)
            yield from (one for one in found if not isinstance(one, BadRecord))


def read(rows: list[Row]) -> list[Decision]:
    """One file a record, since a file's repeated decisions would be dropped."""
    settings, decisions = Settings(), []
    with tempfile.TemporaryDirectory() as folder:
        file = InputFile("record.jsonl", Path(folder) / "record.jsonl")
        for row in rows:
            file.path.write_text(json.dumps(row))
            [found] = read_decisions(file, Format.jsonl, settings)
            decision = None if isinstance(found, BadRecord) else found.chunks[0].decision
            decisions.append(decision or Decision())
    return decisions


def labelled(key: Path, *sources: str) -> list[tuple[Row, Decision]]:
    by_id = {row["id"]: row for source in sources for row in rows_of(CASELAW / source)}
    labels = rows_of(key)
    return list(zip(labels, read([by_id[label["id"]] for label in labels]), strict=True))


def stj() -> list[tuple[Row, Decision]]:
    return labelled(SHARED / "gold/outcomes/stj_model_labelled.jsonl", "stj/acordaos.jsonl.gz")


def tjal_pairs() -> list[Pair]:
    rows = rows_of(SHARED / "gold/outcomes/tjal_lage_freitas.jsonl.gz")
    decisions = read([{"numero": row["process_number"], "ementa": row["ementa_text"]} for row in rows])
    return [(TJAL_LABELS[row["decision_label"]], d.outcome) for row, d in zip(rows, decisions, strict=True)]


def accuracy(pairs: list[Pair]) -> float:
    return sum(label == found for label, found in pairs) / len(pairs)


def report(name: str, pairs: list[Pair], target: float | None = None) -> bool:
    [(_, commonest)] = Counter(label for label, _ in pairs).most_common(1)
    print(
        f"{name:22} n={len(pairs):<5} accuracy {accuracy(pairs):6.1%}   held out {accuracy(pairs[1::2]):6.1%}"
        f"   majority class {commonest / len(pairs):6.1%}" + (f"   target {target:.0%}" if target else "")
    )
    return accuracy(pairs) >= (target or 0)


def report_winners(name: str, pairs: list[Pair]) -> None:
    """An unknown winner only thins a rate, while a wrong one distorts it: the two are told apart."""
    named = [(label, found) for label, found in pairs if found]
    known = [(label, found) for label, found in pairs if label]
    print(
        f"{name:22} n={len(pairs):<5} accuracy {accuracy(pairs):6.1%}   right when "
        f"named {accuracy(named):6.1%}"
        f" of {len(named)}   found {accuracy(known):6.1%} of the {len(known)} with a winner"
    )


def report_captions() -> None:
    """Each TRF full text is read alone, and what its record states is the key."""
    rows = [row for region in "1245" for row in rows_of(CASELAW / f"trf/trf{region}.jsonl.gz")]
    stated, alone = read(rows), read([{"full_text": row["text"]} for row in rows])
    for field in ("tribunal", "numero", "classe", "relator", "date"):
        given = [(getattr(a, field), getattr(b, field)) for a, b in zip(stated, alone, strict=True)]
        source = "court" if field in ("tribunal", "numero") else field
        pairs: list[Pair] = [pair for row, pair in zip(rows, given, strict=True) if row.get(source)]
        empty = sum(found is None for _, found in pairs)
        print(
            f"{'TRF text: ' + field:22} n={len(pairs):<5} accuracy {accuracy(pairs):6.1%}   left "
            f"empty {empty}"
        )


def report_signers() -> None:
    """No record that names its relator has the name in its text, so the key is the block of the signature."""
    rows = [row for region in "1245" for row in rows_of(CASELAW / f"trf/trf{region}.jsonl.gz")]
    signed = [row for row in rows if re.search(r"Signatário \(a\)|assinado digitalmente", row["text"])]
    pairs = list(zip(signed, read([{"full_text": row["text"]} for row in signed]), strict=True))
    named = [d.relator in " ".join(row["text"][-900:].split()) for row, d in pairs if d.relator]
    print(f"TRF text, signed: {len(signed)}; judge read in {len(named)}, and the signer in {sum(named)}")


def main() -> int:
    labels = stj()
    met = [
        report("STJ outcome", [(label["outcome"], d.outcome) for label, d in labels], TARGET),
        report("TJAL outcome", tjal_pairs(), TARGET),
    ]
    report("STJ merits", [(label["merits_reached"] != "nao", d.merits) for label, d in labels])
    sources = "stj/acordaos.jsonl.gz", "extra/tjsp_sentencas_voo_2024.jsonl.gz", "extra/trf_acordaos.jsonl.gz"
    winners = labelled(KEYS / "winners_model_labelled.jsonl", *sources)
    report_winners("Winner", [(label["winner"], d.winner) for label, d in winners])
    unseen = labelled(KEYS / "winners_held_out_model_labelled.jsonl", *sources)
    report_winners("Winner, held out", [(label["winner"], d.winner) for label, d in unseen])
    trial = labelled(KEYS / "trf_model_labelled.jsonl", sources[2])
    for field in ("outcome", "merits"):
        report(f"TRF {field}", [(label[field], getattr(d, field)) for label, d in trial])
    report_winners(
        "TRF winner",
        [(label["winner"], d.winner) for label, d in winners if d.tribunal and "TRF" in d.tribunal],
    )
    report_captions()
    report_signers()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
