"""The 5,070 laws of bulk.tar.gz through the parser: what fails, what is lost, and what raises a check."""

import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks import SHARED
from legal_assets.core.document import Document
from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile
from legal_assets.readers import read, unpack
from legal_assets.settings.ingesting import ReadingSettings
from legal_assets.statutes import OriginClassifier, classify_document, materialize, parse_spans

ARCHIVE = SHARED / "corpus/laws/bulk.tar.gz"


def parse(file: InputFile, classifier: OriginClassifier) -> tuple[list[Document], bool]:
    """Its documents, and whether they hold every letter and digit that the reader found."""
    (reading,) = read(file, ReadingSettings())
    documents = [materialize(parsed) for parsed in parse_spans(reading, "unnamed")]
    for document in documents:
        classify_document(document, classifier)
    kept = sum(_letters(chunk.text) for document in documents for chunk in document.chunks)
    return documents, kept == sum(_letters(line.text) for line in reading.lines)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def count(file: InputFile, classifier: OriginClassifier) -> Counter[str]:
    name = Path(file.name).name
    try:
        documents, whole = parse(file, classifier)
    except InputError as error:
        print(f"{name}: refused: {error}")
        return Counter(["files refused"])
    counts = Counter(["files parsed"])
    counts["files with lost text or repeated ids"] += not whole or any(
        d.integrity_problem() for d in documents
    )
    _, number, year = Path(name).stem.split("_")
    if (found := [document.info.document_id for document in documents]) != [f"LEI-{number}-{year}"]:
        print(f"{name}: names itself {', '.join(found)}")
        counts["files whose id is not their name's"] += 1
    findings = [finding for document in documents for finding in document.info.findings]
    for finding in findings:
        print(f"{name}: {finding.kind} at {finding.span_id}: {finding.detail}")
    counts["files that raise a check"] += bool(findings)
    counts.update({f"files that raise {finding.kind}" for finding in findings})
    for chunk in (chunk for document in documents for chunk in document.chunks):
        counts.update(["chunks", f"chunks, {chunk.origin_type}, {chunk.origin_reason}"])
    return counts


def main() -> None:
    totals: Counter[str] = Counter()
    classifier, start = OriginClassifier(), time.process_time()
    with tempfile.TemporaryDirectory() as scratch:
        for file in unpack([ARCHIVE], Path(scratch), ReadingSettings()):
            if isinstance(file, InputFile) and file.name.endswith(".html"):
                totals.update(count(file, classifier))
    print()
    for name, total in sorted(totals.items()):
        print(f"{total:8,}  {name}")
    print(f"{time.process_time() - start:8.0f}  CPU seconds, reading included")
    print("to reach: no lost text, and only the four files that hold no law refused")


if __name__ == "__main__":
    main()
