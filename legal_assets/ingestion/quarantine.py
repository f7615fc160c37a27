"""One bad file fails alone: its cause is recorded and the rest of its batch goes on."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from legal_assets.core.errors import InputError, LegalAssetsError
from legal_assets.core.held import Source
from legal_assets.storage.source_log import Problem

log = logging.getLogger(__name__)


class Quarantine:
    """Collects the problems of one stage."""

    def __init__(self, stage: str) -> None:
        self.stage = stage
        self.problems: list[Problem] = []

    def add(self, source: Source, cause: str, document_id: str | None = None, *, retry: bool = False) -> None:
        self.problems.append(Problem(source.id, self.stage, cause, document_id, retry))

    @contextmanager
    def guarding(self, source: Source, document_id: str | None = None) -> Iterator[None]:
        try:
            yield
        except LegalAssetsError as error:
            self.add(source, str(error), document_id, retry=not isinstance(error, InputError))
        except Exception as error:
            # Third-party parsers raise anything at all on damaged files.
            log.debug("%s failed on %s", self.stage, source.name, exc_info=True)
            self.add(source, f"{type(error).__name__} in {self.stage}: {error}", document_id, retry=True)
