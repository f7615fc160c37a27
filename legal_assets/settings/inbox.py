"""The `[inbox]` table."""

from pydantic import Field

from legal_assets.core.chunk import Sensitivity
from legal_assets.core.labels import DEFAULT_PROJECT
from legal_assets.settings.section import Section


class InboxSettings(Section):
    """The folder that the sensor watches, and the labels of what is dropped there."""

    # A relative path is inside the home folder.
    folder: str = "inbox"
    settle_s: float = Field(20, ge=0)
    project: str = DEFAULT_PROJECT
    sensitivity: Sensitivity = "Publico"
