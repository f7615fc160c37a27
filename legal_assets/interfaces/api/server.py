"""Listening, for the HTTP API and for MCP over HTTP."""

import logging
import socket
import threading
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from legal_assets.core.errors import LegalAssetsError, UsageError
from legal_assets.interfaces.api.gate import is_loopback
from legal_assets.query.corpus import Corpus
from legal_assets.storage.home import Home
from legal_assets.storage.tokens import Tokens

log = logging.getLogger(__name__)


def check_address(home: Home, host: str) -> None:
    if not is_loopback(host) and all(token.revoked_at for token in Tokens(home.engine).all()):
        raise UsageError(
            f"host: {host!r} can be reached from other machines, and there is no token yet. "
            "Make one with `legal-assets token create`"
        )


def listen(app: ASGIApp, corpus: Corpus, host: str, port: int, path: str = "/") -> None:
    """Returns when the process is told to stop."""
    check_address(corpus.reader.home, host)
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        raise LegalAssetsError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    # Connections inherit it. Without it each reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    log.info("Serving on http://%s:%d%s", f"[{host}]" if is_ipv6 else host, listener.getsockname()[1], path)
    warm_up(corpus)
    # No access log: a URL can hold what a user typed.
    config = uvicorn.Config(
        app, access_log=False, log_level="warning", server_header=False, timeout_graceful_shutdown=10
    )
    with listener, suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def warm_up(corpus: Corpus) -> None:
    """Loads the models and indexes in the background, so that the first caller need not wait for them."""

    def search() -> None:
        try:
            corpus.search("prazo do contrato")
        except LegalAssetsError as error:
            log.error("%s", error)

    threading.Thread(target=search, name="warm-up").start()
