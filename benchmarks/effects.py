"""What amending acts are read to do, against the notes that Planalto's editors put in the amended acts.

A note such as "(Revogado pela Lei nº ...)" in a compiled code is the label, wherever the act that it names
is among the 5,070 laws of bulk.tar.gz. An effect is judged only where its target's copy has a note that
names the amending act, so the editor is known to have seen it.
"""

import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from benchmarks import SHARED
from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.effect import Effect
from legal_assets.core.errors import InputError
from legal_assets.core.ids import SpanId
from legal_assets.core.located import InputFile
from legal_assets.parsing import parse_file
from legal_assets.references.ids import act_year
from legal_assets.settings import Settings
from legal_assets.statutes.effects import find_effects
from legal_assets.timeline.facts import reaches

NOTE_KINDS = {"repeals": ("revoked",), "amendments": ("wording", "included")}
Pair = tuple[str, str]


def parse(paths: Iterable[Path]) -> list[Document]:
    settings = Settings()
    documents = []
    for path in sorted(paths):
        try:
            documents += parse_file(InputFile(path.name, path), settings)
        except InputError as error:
            print(f"skipped {path.name}: {error}")
    return documents


def parse_bulk() -> list[Document]:
    with tempfile.TemporaryDirectory() as folder, tarfile.open(SHARED / "corpus/laws/bulk.tar.gz") as archive:
        archive.extractall(folder, filter="data")
        return parse(Path(folder).rglob("*.html"))


def _noted(chunk: Chunk, act: str, kinds: tuple[str, ...]) -> bool:
    return any(note.act == act and note.kind in kinds for note in chunk.notes)


def _can_judge(chunk: Chunk, act: str) -> bool:
    """A later act's note may have replaced this one's, and a rubric seldom has any."""
    later = any((act_year(note.act or "") or 0) > (act_year(act) or 0) for note in chunk.notes)
    return not later and "~" not in chunk.span_id and chunk.device_type != "rubrica"


def compare(documents: list[Document], what: str) -> tuple[list[bool], list[bool]]:
    """Whether each provision that an effect reaches bears it out, and whether each note was foreseen."""
    held = {document.info.document_id: document for document in documents}
    effects: dict[Pair, list[Effect]] = defaultdict(list)
    for document in documents:
        for effect in find_effects(document):
            effects[document.info.document_id, effect.target_document].append(effect)
    borne_out, foreseen = [], []
    for target, document in held.items():
        own = [chunk for chunk in document.chunks if chunk.article and not chunk.structure.quoted]
        for act in held.keys() & {note.act for chunk in own for note in chunk.notes}:
            noted = {SpanId(chunk.span_id).base for chunk in own if _noted(chunk, act, NOTE_KINDS[what])}
            every = effects[act, target]
            foreseen += [any(reaches(effect, span) for effect in every) for span in noted]
            claimed = [one for one in every if one.certain and (one.kind == "repeals") == (what == "repeals")]
            for chunk in own:
                if _can_judge(chunk, act) and any(reaches(effect, chunk.span_id) for effect in claimed):
                    revoked = what == "repeals" and chunk.status != "in_force"
                    borne_out.append(revoked or chunk.span_id in noted)
    return borne_out, foreseen


def main() -> None:
    documents = parse_bulk() + parse((SHARED / "corpus/laws/html").glob("*_planalto.html"))
    for what in NOTE_KINDS:
        borne_out, foreseen = compare(documents, what)
        print(
            f"{what:11} precision {sum(borne_out) / len(borne_out):.3f} of {len(borne_out):,} provisions, "
            f"recall {sum(foreseen) / len(foreseen):.3f} of {len(foreseen):,} notes"
        )


if __name__ == "__main__":
    main()
