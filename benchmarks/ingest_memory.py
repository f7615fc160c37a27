"""Peak memory, over all processes, to ingest the Código Civil PDF, beside that of the small sample."""

from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import SHARED
from benchmarks.processes import measured
from legal_assets.interfaces.cli.querying import stats
from legal_assets.storage.home import Home
from legal_assets.storage.library import Library


def main() -> None:
    inputs = {
        "baseline, the embedded sample": Path(str(files("legal_assets") / "sample")),
        "Código Civil PDF (target ≤ 3 GB)": SHARED
        / "corpus/laws/pdf/lei_10406_2002_codigo_civil_planalto_print.pdf",
    }
    for name, path in inputs.items():
        with TemporaryDirectory() as home:
            cost = measured(Path(home), "ingest", path)
            print(f"{name}: {cost}; {stats(Library(Home(home).engine))['chunks']} chunks")


if __name__ == "__main__":
    main()
