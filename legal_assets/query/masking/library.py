"""The library of a caller who sees some levels masked, and searching it without confirming a hidden value."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath

from legal_assets.core.chunk import Chunk, Sensitivity
from legal_assets.core.document import DocumentInfo
from legal_assets.core.effect import Effect
from legal_assets.core.held import Copy, Held
from legal_assets.core.text import digest, slug
from legal_assets.portuguese.stems import terms
from legal_assets.query.masking.personal_data import MASK, PersonalData, mask
from legal_assets.query.search import Hit
from legal_assets.query.trace import Trace
from legal_assets.storage.database import Database
from legal_assets.storage.library import Clause, Library, text_and_names
from legal_assets.storage.view import View

_NAMELESS_SPEAKER = re.compile(r"spk_\d+")
_ALIAS = "documento-"


class MaskedLibrary(Library):
    def __init__(self, engine: Database, view: View, masked: Collection[Sensitivity]) -> None:
        super().__init__(engine, view)
        self.masked = tuple(masked)
        self._copies: dict[Copy, Copy] = {}

    def copies(self, *conditions: Clause) -> list[Copy]:
        return [self._shown(copy) for copy in super().copies(*conditions)]

    def documents(self, document_ids: Collection[str]) -> list[Copy]:
        aliased = [name.removeprefix(_ALIAS) for name in document_ids if name.startswith(_ALIAS)]
        found = super().documents(document_ids)
        found += self.by_versions(aliased)
        return [copy for copy in found if copy.document_id in document_ids]

    def chunks(self, *conditions: Clause, limit: int | None = None) -> list[Held]:
        found = super().chunks(*conditions, limit=limit)
        return [self._mask(held) if self._is_masked(held.copy) else held for held in found]

    def effects(self, *conditions: Clause) -> list[tuple[Copy, Effect]]:
        return [
            (self._shown(copy), replace(effect, condition=self._echo(copy, effect.condition)))
            for copy, effect in super().effects(*conditions)
        ]

    def info(self, copy: Copy) -> DocumentInfo:
        info = super().info(copy)
        if not self._is_masked(copy):
            return info
        ementa = self._echo(copy, info.ementa)
        return replace(
            info, document_id=copy.document_id, title=copy.title, ementa=ementa, findings=[], details={}
        )

    def personal_data(self, copy: Copy) -> PersonalData:
        return _personal_data(self.engine, copy.version)

    def stored_id(self, document_id: str) -> str:
        """The real id of a document that this library has shown, perhaps under an alias."""
        real = (copy.document_id for copy, shown in self._copies.items() if shown.document_id == document_id)
        return next(real, document_id)

    def _is_masked(self, copy: Copy) -> bool:
        return copy.labels.sensitivity in self.masked

    def _echo(self, copy: Copy, text: str | None) -> str | None:
        return self.personal_data(copy).mask_echo(text) if text and self._is_masked(copy) else text

    def _shown(self, copy: Copy) -> Copy:
        if self._is_masked(copy) and copy not in self._copies:
            self._copies[copy] = _mask_copy(copy, self.personal_data(copy))
        return self._copies.get(copy, copy)

    def _mask(self, held: Held) -> Held:
        copy = self._shown(held.copy)
        chunk = _mask_chunk(held.chunk, self.personal_data(copy), copy)
        return Held(chunk, copy, held.ordinal, masked=True)


@lru_cache(maxsize=4096)
def _personal_data(engine: Database, version: str) -> PersonalData:
    """A version's text never changes, so this is never stale."""
    text, title, location = text_and_names(engine, version)
    return PersonalData(text, title, PurePath(location).stem)


def _mask_copy(copy: Copy, data: PersonalData) -> Copy:
    file, labels = PurePath(copy.location), copy.labels
    stem = data.mask_echo(file.stem)
    # An id made from a file's name repeats the name, in a spelling that the patterns may not know.
    from_name = stem != file.stem and slug(file.stem) in copy.document_id
    telling = from_name or (copy.kind == "passage" and mask(copy.document_id) != copy.document_id)
    document_id = _ALIAS + copy.version if telling else copy.document_id
    return replace(
        copy,
        document_id=document_id,
        title=data.mask_echo(copy.title.replace(copy.document_id, document_id)),
        location=stem + file.suffix,
        labels=replace(labels, tags=tuple(map(mask, labels.tags)), tema=labels.tema and mask(labels.tema)),
    )


def _mask_chunk(chunk: Chunk, data: PersonalData, copy: Copy) -> Chunk:
    def renamed(chunk_id: str | None) -> str | None:
        return chunk_id and chunk_id.replace(chunk.document_id, copy.document_id, 1)

    structure = chunk.structure
    return replace(
        chunk,
        document_id=copy.document_id,
        parent_id=renamed(chunk.parent_id),
        structure=replace(structure, block=renamed(structure.block), clause_id=renamed(structure.clause_id)),
        text=data.mask_part(chunk.text, chunk.start),
        context=data.mask_echo(chunk.context.replace(chunk.document_id, copy.document_id)),
        section=chunk.section and data.mask_echo(chunk.section),
        heading=chunk.heading and data.mask_echo(chunk.heading),
        notes=[replace(note, text=data.mask_echo(note.text)) for note in chunk.notes],
        flags=[data.mask_echo(flag) for flag in chunk.flags],
        speaker_label=_anonymous(chunk.speaker_label, copy),
    )


def _anonymous(speaker: str | None, copy: Copy) -> str | None:
    """Still tells the voices of one recording apart."""
    if speaker is None or _NAMELESS_SPEAKER.fullmatch(speaker):
        return speaker
    return f"spk_{int(digest(copy.sha256, speaker, length=4), 16)}"


Search = Callable[[Library, str, Trace], list[Hit]]


def search_masked(search: Search, library: MaskedLibrary, clear: View, query: str, trace: Trace) -> list[Hit]:
    """Masked documents are ranked without the query's words that match hidden text; others, with them."""
    trial = Trace()
    hits = search(library, query, trial)
    hidden = _hidden_terms(library, hits)
    words = mask(query).split()
    harmless = [word for word in words if MASK not in word and hidden.isdisjoint(terms(word))]
    if words == query.split() and hidden.isdisjoint(terms(query)):
        trace.stages += trial.stages
        return hits

    hits = search(Library(library.engine, replace(library.view, only=clear.sensitivities)), query, trace)
    if terms(" ".join(harmless)):
        levels = tuple(level for level in library.view.sensitivities if level not in clear.sensitivities)
        only_masked = MaskedLibrary(library.engine, replace(library.view, only=levels), levels)
        hits += search(only_masked, " ".join(harmless), trace)
    return sorted(hits, key=lambda hit: -hit.score)


def _hidden_terms(library: MaskedLibrary, hits: list[Hit]) -> set[str]:
    """A word that a masked hit also shows is ordinary vocabulary, like the "Brasil" of "Avenida Brasil"."""
    masked = [hit.held for hit in hits if hit.held.masked]
    hidden = {term for held in masked for term in library.personal_data(held.copy).terms}
    return hidden and hidden - {term for held in masked for term in terms(held.search_text)}
