"""What the catalogue hands out: sources, copies and held chunks."""

from dataclasses import dataclass, field
from pathlib import PurePath

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import DocumentKind, Edition
from legal_assets.core.effect import Link
from legal_assets.core.ids import SpanId
from legal_assets.core.labels import Labels
from legal_assets.core.text import digest

DocumentKey = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Source:
    """A file taken in. `location` identifies it across ingestions; `name` is how the user wrote it."""

    location: str
    name: str
    sha256: str
    size: int
    labels: Labels
    speakers: int | None = None
    # False for an upload by a token that is limited to some projects or to a setor.
    vouched: bool = True

    @property
    def id(self) -> str:
        return digest(self.location, self.sha256, self.labels.stored_form, str(self.speakers))


@dataclass(frozen=True, slots=True)
class Copy:
    """One document as one source gave it."""

    version: str
    document_id: str
    kind: DocumentKind
    title: str
    date: str | None
    edition: Edition
    amended_through: str | None
    scanned: bool
    paged: bool
    length: int
    chunk_count: int
    labels: Labels
    source_id: str
    location: str
    sha256: str
    read_at: str
    pinned: bool = field(default=False, compare=False)
    # It calls itself an act or a decision, and nobody who may speak for the law has vouched for it.
    unconfirmed: bool = field(default=False, compare=False)

    @property
    def project(self) -> str:
        return self.labels.project

    @property
    def key(self) -> DocumentKey:
        return self.project, self.document_id

    @property
    def file_name(self) -> str:
        return PurePath(self.location).name


@dataclass(frozen=True, slots=True)
class Amount:
    """A sum as the act prints it, and as the decree `by` had restated it since `first_day`."""

    printed: str
    current: str
    by: str
    first_day: str | None


@dataclass(frozen=True, slots=True)
class Validity:
    """Of one wording. Both days are ISO and included; None where open or unknown."""

    valid_from: str | None = None
    valid_to: str | None = None
    # The act that gave the wording, or took it away. None for the first publication.
    by: str | None = None
    # Where it stood on the day, which a renumbering makes differ from where it is printed.
    place: SpanId | None = None
    # It is no longer the wording today.
    ended: bool = False
    amounts: tuple[Amount, ...] = ()


@dataclass(slots=True)
class Held:
    """A chunk of a copy. Until it is `judged`, its status is the one that the copy prints."""

    chunk: Chunk
    copy: Copy
    ordinal: int
    masked: bool = False
    speaker_name: str | None = None
    links: list[Link] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    judged: bool = False
    validity: Validity = Validity()

    @property
    def place(self) -> SpanId:
        """In the act that the text belongs to."""
        return self.validity.place or self.chunk.place.base

    @property
    def key(self) -> str:
        return row_key(self.copy.version, self.ordinal)

    @property
    def search_text(self) -> str:
        return search_text(self.chunk)


def row_key(version: str, ordinal: int) -> str:
    """The primary key in every index. A version belongs to one project and document."""
    return f"{version}:{ordinal}"


def search_text(chunk: Chunk) -> str:
    """What is embedded: the live wording, without editors' notes, after its context."""
    text = chunk.live_text if chunk.status != "superseded" else chunk.text
    for note in chunk.notes:
        text = text.replace(note.text, "")
    return f"{chunk.context}\n{text.strip() or chunk.text}".strip()


def text_hash(chunk: Chunk) -> str:
    return digest(search_text(chunk), length=32)
