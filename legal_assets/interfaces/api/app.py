"""Putting the routes, the gate and the viewer together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from legal_assets.interfaces.api import briefs, evidence, operations, queries
from legal_assets.interfaces.api.errors import RESPONSES, handle_errors
from legal_assets.interfaces.api.gate import Gate, SecurityHeaders
from legal_assets.interfaces.api.queue import Queue
from legal_assets.interfaces.api.uploads import routes as uploads
from legal_assets.interfaces.api.uploads.tasks import Worker
from legal_assets.query.corpus import Corpus, HasReader

_VIEWER = Path(__file__).parents[1] / "viewer"


def create_app(corpus: HasReader) -> FastAPI:
    home = corpus.reader.home

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with app.state.worker:
            yield

    app = FastAPI(
        title="legal-assets",
        summary="Exact, attributed citations from Brazilian legal material.",
        version=version("legal-assets"),
        lifespan=lifespan,
        responses=RESPONSES,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.corpus = Corpus(corpus.reader)
    app.state.worker = Worker(home)
    app.state.queue = Queue(home.settings.server.max_waiting)
    for group in (queries, briefs, evidence, operations, uploads):
        app.include_router(group.router)

    @app.get("/", include_in_schema=False)
    async def viewer() -> FileResponse:
        return FileResponse(_VIEWER / "index.html")

    app.mount("/static", StaticFiles(directory=_VIEWER))
    handle_errors(app)
    app.add_middleware(Gate, home=home)
    app.add_middleware(SecurityHeaders)
    return app
