"""Giving a recording's speakers their names."""

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.storage.catalogue import Catalogue, count_revision
from legal_assets.storage.database import upsert
from legal_assets.storage.home import Home
from legal_assets.storage.tables import speaker_names


def name_speaker(home: Home, project: str, document_id: str, label: str, name: str) -> None:
    """The name belongs to this transcript: another may number the speakers differently."""
    if not (name.strip() and name.isprintable()):
        raise UsageError("name: must be printable text")
    catalogue = Catalogue(home.engine)
    copy = catalogue.active([(project, document_id)]).get((project, document_id))
    if copy is None:
        raise NotFoundError(f"project {project!r} holds no document {document_id!r}")
    labels = sorted({held.chunk.speaker_label for held in catalogue.held(copy) if held.chunk.speaker_label})
    if label not in labels:
        raise NotFoundError(f"{document_id} has no speaker {label!r}; it has {', '.join(labels) or 'none'}")
    with home.engine.begin() as connection:
        upsert(
            connection,
            speaker_names,
            [{"version": copy.version, "speaker_label": label, "name": name.strip()}],
        )
        count_revision(connection)
