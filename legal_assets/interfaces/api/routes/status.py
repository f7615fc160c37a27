"""What is held, and whether it can be searched."""

from typing import Any

from fastapi import APIRouter, Response

from legal_assets.interfaces.api.bodies import Label
from legal_assets.interfaces.api.callers import Corpus
from legal_assets.query.health import Health, health

router = APIRouter(tags=["status"])


@router.get("/stats")
def stats(corpus: Corpus, project: Label | None = None) -> dict[str, Any]:
    """Counts of what the caller may see."""
    return corpus.stats(project)


@router.get("/health", responses={503: {"description": "Something is down", "model": Health}})
def check_health(corpus: Corpus, response: Response) -> Health:
    """The state of the catalogue and of each index."""
    found = health(corpus.reader)
    if found.status != "ok":
        response.status_code = 503
    return found
