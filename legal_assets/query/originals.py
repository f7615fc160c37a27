"""The original behind a citation: its page, its sound or the file. None of these can be masked."""

from collections.abc import Collection
from pathlib import Path

from legal_assets.core.errors import NotFoundError
from legal_assets.core.held import Held
from legal_assets.core.ids import SpanId
from legal_assets.core.located import Region
from legal_assets.core.text import slug
from legal_assets.query.access import ForbiddenError
from legal_assets.query.history import Subject
from legal_assets.query.reader import Reader
from legal_assets.query.standing import text_on_day
from legal_assets.readers import previews
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.source_log import Removals, SourceLog

_LISTEN_ON_S = 30


class Original:
    def __init__(
        self, reader: Reader, unit_id: str, project: str | None = None, as_of: str | None = None
    ) -> None:
        self._reader = reader.within(project).on(as_of)
        self._held = _find(self._reader, unit_id)
        if self._held.masked:
            raise ForbiddenError("unit_id: this document is shown masked, and its original cannot be")
        self._path = reader.home.original(self._held.copy.sha256)
        if not self._path.is_file():
            raise NotFoundError("unit_id: the original of this document is missing from the home folder")

    def page(self, number: int | None = None, also: Collection[str] = ()) -> bytes:
        """`also` are the other units that were quoted with it. Those printed in this copy are highlighted."""
        regions, copy = self._regions(), self._held.copy
        spans = [(copy.version, one.removeprefix(f"{copy.document_id}#")) for one in also]
        others = self._reader.library.including([copy]).by_spans(spans)
        boxes = dict.fromkeys([*regions, *(region for one in others for region in one.chunk.regions)])
        return previews.page_image(self._path, number or regions[0].page, list(boxes))

    def thumbnail(self) -> bytes:
        return previews.thumbnail(self._path, self._regions()[0])

    def waveform(self) -> bytes:
        return previews.waveform(self._path, *self._seconds())

    def audio(self) -> bytes:
        """From the cited second, and on for a little after the segment."""
        start, end = self._seconds()
        return previews.audio_clip(self._path, start, end + _LISTEN_ON_S)

    def original(self) -> tuple[str, Path | bytes]:
        """A name and the file. Where the file holds more than may be given, this document's own text."""
        copy = self._held.copy
        if self._gives_whole_file():
            return copy.file_name, self._path
        text = "\n".join(held.chunk.text for held in self._reader.library.text_of(copy))
        return f"{slug(copy.document_id)}.txt", text.encode()

    def _gives_whole_file(self) -> bool:
        """A gazette holds many acts, and one may since have been restricted or removed."""
        copy, catalogue = self._held.copy, Catalogue(self._reader.home.engine)
        if SourceLog(self._reader.home.engine).is_changed(copy.source_id):
            return False
        if Removals(self._reader.home.engine).took_from(copy.location, copy.project):
            return False
        keys = {other.key for other in catalogue.of_sources([copy.source_id])}
        # Nobody wants a data file of thousands of records in order to read one.
        if len(keys) > 1 and copy.kind in ("passage", "decision") and not copy.paged:
            return False
        return keys <= {
            one.key for one in catalogue.served(keys) if self._reader.access.sees_clearly(one.labels)
        }

    def _regions(self) -> list[Region]:
        if not self._held.chunk.regions:
            raise NotFoundError("unit_id: this document has no pages")
        if not self._gives_whole_file():
            raise ForbiddenError("unit_id: its pages also show a document that this caller may not see")
        return self._held.chunk.regions

    def _seconds(self) -> tuple[float, float]:
        chunk = self._held.chunk
        if chunk.start_s is None or chunk.end_s is None:
            raise NotFoundError("unit_id: this document is not a recording")
        return chunk.start_s, chunk.end_s


def _find(reader: Reader, unit_id: str) -> Held:
    # A passage's own id may hold a "#" too.
    parts = unit_id.split("#", 8)
    spans = {"#".join(parts[:cut]): "#".join(parts[cut:]) for cut in range(1, len(parts))}
    library, copies = reader.library, reader.library.documents(spans)
    wanted = [(copy.version, spans[copy.document_id]) for copy in copies]
    for copy in copies if library.view.is_past else ():
        # On a past day it may be of the first publication, which a compiled copy has replaced.
        dated = text_on_day(library, Subject.of(copy), [SpanId(spans[copy.document_id]).article]).values()
        if former := [
            one for one in dated if one.chunk.chunk_id == unit_id and one.copy.version != copy.version
        ]:
            return former[0]
    if found := library.by_spans(wanted):
        best = library.best([held.copy for held in found])
        return min(found, key=lambda held: (held.masked, held.copy != best))
    raise NotFoundError("unit_id: no such unit")
