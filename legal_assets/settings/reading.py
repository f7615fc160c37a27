"""The `[reading]` table."""

from typing import Literal

from pydantic import PositiveInt

from legal_assets.settings.section import Section


class ReadingSettings(Section):
    """How files are opened, and the limits on them."""

    # "layout" is Docling's standard pipeline, which downloads its layout and table models.
    pdf_pipeline: Literal["native", "layout"] = "native"

    max_file_mb: PositiveInt = 500
    max_recording_mb: PositiveInt = 8_000
    max_pages: PositiveInt = 5_000
    # These four count an archive together with the archives inside it.
    max_archive_mb: PositiveInt = 20_000
    max_archive_ratio: PositiveInt = 200
    max_archive_members: PositiveInt = 200_000
    max_archive_depth: PositiveInt = 5
