"""Small inputs as towns, assemblies, agencies and courts print them: faults/parsing, and three more a kind.

The checks are those of faults/README.md, and `warns`. TOML has no null, so `false` stands for it. A case's
`text` is the file itself, or else what benchmarks/typesetting.py sets as a PDF or a DOCX.
"""

import json
import tempfile
import tomllib
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

from benchmarks import SHARED
from benchmarks.origin import ChunkFinder
from benchmarks.typesetting import as_docx, as_pdf
from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile
from legal_assets.parsing import parse_file
from legal_assets.settings import Settings

FAULTS = SHARED / "faults/parsing"
Case = dict[str, Any]


def fault_cases() -> list[Case]:
    return [json.loads(row) for row in (FAULTS / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


def own_cases() -> list[Case]:
    keys = sorted((Path(__file__).parent / "keys/publishers").glob("*.toml"))
    return [case for key in keys for case in tomllib.loads(key.read_text(encoding="utf-8"))["case"]]


def file_of(case: Case, folder: Path) -> Path:
    if "text" not in case:
        return FAULTS / case["file"]
    path, text = folder / case["file"], case["text"]
    if path.suffix == ".pdf":
        path.write_bytes(as_pdf(text, case.get("accents"), case.get("crop", 0)))
    else:
        path.write_bytes(as_docx(text) if path.suffix == ".docx" else text.encode())
    return path


def failures(case: Case, folder: Path) -> list[str]:
    path = file_of(case, folder)
    try:
        documents = parse_file(InputFile(path.name, path), Settings())
    except InputError as error:
        return [f"refused: {error}"]
    chunks = [chunk.to_dict() for document in documents for chunk in document.chunks]
    warnings = [finding.detail for document in documents for finding in document.info.findings]
    lost = [problem for document in documents if (problem := document.integrity_problem())]
    return lost + [failure for check in case["expect"] for failure in _check(check, chunks, warnings)]


def _check(check: dict[str, Any], chunks: list[dict[str, Any]], warnings: list[str]) -> Iterator[str]:
    ids = list(dict.fromkeys(chunk["document_id"] for chunk in chunks))
    articles = list(dict.fromkeys(chunk["article"] for chunk in chunks if chunk["article"]))
    text = "\n".join(chunk["text"] for chunk in chunks)
    if "document_id" in check and check["document_id"] not in ids:
        yield f"the id is {ids}, not {check['document_id']}"
    if check.get("own_articles", articles) != articles:
        yield f"the articles are {articles}"
    if "absent" in check and check["absent"] in text:
        yield f"it holds {check['absent']!r}"
    if "warns" in check and not any(check["warns"] in warning for warning in warnings):
        yield f"no warning says {check['warns']!r}"
    if probe := check.get("probe"):
        at = ChunkFinder([chunk["text"] for chunk in chunks]).under(probe)
        if at is None or (set(probe) & set("-|") and probe not in text):
            yield f"{probe!r} is not there"
            return
        for name, wanted in check["fields"].items():
            found = reduce(lambda value, key: (value or {}).get(key), name.split("."), chunks[at])
            if found != (wanted or None):
                yield f"{probe!r} has {name} = {found!r}"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, cases in (("faults/parsing", fault_cases()), ("three more of each kind", own_cases())):
            wrong = {case["file"]: found for case in cases if (found := failures(case, Path(scratch)))}
            for file, found in wrong.items():
                print(f"  {file}: {'; '.join(found)}")
            print(f"{name}: {len(cases) - len(wrong)} of {len(cases)}")
    print("to reach: all of faults/parsing, and 90% of the others")


if __name__ == "__main__":
    main()
