"""Real laws saved again by LibreOffice as .doc, ODT and RTF: whether each reads as its original does."""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks import SHARED
from legal_assets.core.located import InputFile
from legal_assets.parsing import parse_file
from legal_assets.settings import Settings

# The compiled copies have struck wording, which the first publications in DOCX lack.
ORIGINALS = ("docx/*.docx", "html/lei_1245*_planalto.html", "html/lei_12462_*", "html/lei_12527_*")
FILTERS = ("doc:MS Word 97", "odt:writer8", "rtf:Rich Text Format")


def provisions(path: Path) -> set[tuple[str, ...]]:
    documents = parse_file(InputFile(path.name, path), Settings())
    return {
        (chunk.chunk_id, chunk.status, chunk.origin_type, "".join(chunk.text.split()))
        for document in documents
        for chunk in document.chunks
        if chunk.article
    }


def save_again(originals: list[Path], export: str, folder: Path) -> None:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", export, "--outdir", folder, *originals]
    subprocess.run(command, check=True, capture_output=True)


def main() -> None:
    originals = sorted(path for pattern in ORIGINALS for path in (SHARED / "corpus/laws").glob(pattern))
    expected = {path.stem: provisions(path) for path in originals}
    with tempfile.TemporaryDirectory() as scratch:
        for export in FILTERS:
            save_again(originals, export, Path(scratch))
            suffix, same = export.partition(":")[0], Counter[str]()
            for name, wanted in expected.items():
                found = provisions(Path(scratch, f"{name}.{suffix}"))
                same.update(files=found == wanted, provisions=len(found & wanted))
                if found != wanted:
                    print(
                        f"  {name}.{suffix}: {len(wanted - found)} differ, such as {min(wanted ^ found)[0]}"
                    )
            total = sum(map(len, expected.values()))
            files = f"{same['files']} of {len(expected)} files"
            print(f"{suffix}: {files}, {same['provisions']} of {total} provisions", flush=True)


if __name__ == "__main__":
    main()
