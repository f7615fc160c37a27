"""Thumbnails and waveforms for citations, as data URIs."""

import logging
from base64 import b64encode
from functools import lru_cache
from pathlib import Path

from legal_assets.core.errors import InputError
from legal_assets.core.held import Held
from legal_assets.core.located import Region
from legal_assets.query.answers.model import AskParams
from legal_assets.query.citations import AvCitation, Citation, ImageCitation
from legal_assets.readers import previews
from legal_assets.storage.home import Home

_log = logging.getLogger(__name__)
# Originals are stored under their content's hash, so an entry never goes stale.
_CACHED = 256


def add_preview(home: Home, citation: Citation, held: Held, params: AskParams) -> bool:
    """Whether one was added. A picture of masked text would show what the mask hides."""
    if held.masked:
        return False
    original = home.original(held.copy.sha256)
    try:
        if isinstance(citation, ImageCitation) and params.include_thumbnails:
            citation.thumbnail = _thumbnail(original, held.chunk.regions[0])
            return True
        if isinstance(citation, AvCitation) and params.waveform_snippets:
            citation.waveform = _waveform(original, citation.start_s, citation.end_s)
            return True
    except (InputError, OSError) as error:
        _log.warning("no preview of %s: %s", citation.unit_id, error)
    return False


def forget() -> None:
    """Empties this process's cache of pictures."""
    _thumbnail.cache_clear()
    _waveform.cache_clear()


@lru_cache(maxsize=_CACHED)
def _thumbnail(original: Path, region: Region) -> str:
    return f"data:image/jpeg;base64,{b64encode(previews.thumbnail(original, region)).decode()}"


@lru_cache(maxsize=_CACHED)
def _waveform(original: Path, start_s: float, end_s: float) -> str:
    return f"data:image/png;base64,{b64encode(previews.waveform(original, start_s, end_s)).decode()}"
