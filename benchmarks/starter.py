"""How many of the federal acts that decisions cite are among those of `sync --starter`.

The list was drawn from two thirds of the decisions. The figure is that of the other third.
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import SHARED
from benchmarks.history_sets import is_held_out
from legal_assets.core.located import InputFile
from legal_assets.ingestion.sync.laws import STARTER
from legal_assets.parsing import parse_file
from legal_assets.readers import unpack
from legal_assets.references.ids import act_name, is_code
from legal_assets.settings import Settings
from legal_assets.sources.planalto import paths_of

FILES = ("stj/acordaos.jsonl.gz", "stj/monocraticas_2025.csv.gz", "trf/*.gz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true", help="rank the acts of the other decisions")
    development = parser.parse_args().development
    paths = [path for pattern in FILES for path in (SHARED / "corpus/caselaw").glob(pattern)]
    cited: Counter[str] = Counter()
    with TemporaryDirectory() as scratch:
        for file in unpack(paths, Path(scratch), Settings().reading):
            assert isinstance(file, InputFile), file
            for decision in parse_file(file, Settings(), on_bad_record=print):
                if is_held_out(decision.info.document_id) != development:
                    acts = {act for chunk in decision.chunks for act in chunk.mentions}
                    cited.update(act for act in acts if act == "CF-1988" or paths_of(act))
    for name, acts in (("its codes alone", list(filter(is_code, STARTER))), ("the list", STARTER)):
        share = sum(cited[act] for act in acts) / cited.total()
        print(f"{name}, {len(acts)} acts: {share:.1%} of {cited.total()} citations")
    for act, count in cited.most_common(60) if development else ():
        print(count, act, act_name(act))


if __name__ == "__main__":
    main()
