"""What every request passes before any route: host, token, rate and size. And every reply's headers."""

import math
import time
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from legal_assets.core.errors import LegalAssetsError
from legal_assets.interfaces.api.errors import problem, response_for
from legal_assets.query.access import ANONYMOUS, Access, NotSignedInError, sign_in
from legal_assets.query.corpus import Corpus
from legal_assets.storage.database import DatabaseDownError
from legal_assets.storage.home import Home

UPLOAD_PATH = "/ingest"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Gate:
    """Leaves the caller in `request.state.access`."""

    def __init__(self, app: ASGIApp, home: Home) -> None:
        self._app = app
        self._home = home
        self._settings = home.settings.server
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            receive = await self._admit(request, receive)
        except HTTPException as refusal:
            app: ASGIApp = problem(refusal.status_code, refusal.detail, dict(refusal.headers or {}))
        except (LegalAssetsError, DatabaseDownError) as error:
            app = response_for(error)
        else:
            app = self._app
        return await app(scope, receive, send)

    async def _admit(self, request: Request, receive: Receive) -> Receive:
        self._check_site(request)
        access = ANONYMOUS
        try:
            access = request.state.access = await self._caller(request)
        finally:
            # A wrong token counts too, against its address.
            self._count(request, access)
        if request.url.path != UPLOAD_PATH:
            return self._limited(request, receive, "max_body_mb")
        # Before the body is read: the framework would store the whole upload and only then ask who sent it.
        if request.method == "POST":
            access.require("ingest")
        return self._limited(request, receive, "max_upload_mb")

    def _check_site(self, request: Request) -> None:
        """A page on another site can reach this server by pointing its own name here, or by a form."""
        host = request.headers.get("host", "")
        name = _host_name(host)
        if not (_is_address(name) or name in ("localhost", *map(str.lower, self._settings.allowed_hosts))):
            raise HTTPException(400, "Host: not a name of this server; add it to server.allowed_hosts")
        origin = request.headers.get("origin", "").partition("://")[2]
        is_ours = origin == host or _host_name(origin) in map(str.lower, self._settings.allowed_hosts)
        if "origin" in request.headers and not is_ours:
            raise HTTPException(403, "Origin: pages of other sites may not call this server")

    async def _caller(self, request: Request) -> Access:
        header = request.headers.get("authorization")
        if header is None:
            return ANONYMOUS
        scheme, _, secret = header.partition(" ")
        if scheme.lower() != "bearer":
            raise NotSignedInError("Authorization: use the form `Bearer TOKEN`")
        return await run_in_threadpool(sign_in, self._home, secret.strip())

    def _count(self, request: Request, access: Access) -> None:
        address = request.client.host if request.client else ""
        setting = "local_requests_per_minute" if is_loopback(address) else "requests_per_minute"
        limit = RateLimitItemPerMinute(getattr(self._settings, setting))
        caller = access.caller if access.token else address
        if not self._limiter.hit(limit, caller):
            wait = math.ceil(self._limiter.get_window_stats(limit, caller).reset_time - time.time())
            detail = f"over the limit of {limit.amount} requests a minute (server.{setting})"
            raise HTTPException(429, detail, {"Retry-After": str(max(1, wait))})

    def _limited(self, request: Request, receive: Receive, setting: str) -> Receive:
        megabytes = getattr(self._settings, setting)
        too_large = HTTPException(413, f"body: over the limit of {megabytes} MB (server.{setting})")
        room = megabytes * 2**20
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > room:
            raise too_large

        async def counting() -> Message:
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room < 0:
                raise too_large
            return message

        return counting


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    """Only a name can be pointed somewhere else."""
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# Swagger UI comes from a CDN and starts from an inline script.
_DOCS_PATH, _DOCS_POLICY = "/docs", "frame-ancestors 'none'"


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _DOCS_POLICY if scope["path"] == _DOCS_PATH else _POLICY
                MutableHeaders(scope=message).update({**_HEADERS, "Content-Security-Policy": policy})
            await send(message)

        await self._app(scope, receive, send_with_headers)


# It puts the scheme in the OpenAPI document. The gate is what checks the token.
_BEARER = HTTPBearer(auto_error=False, description="Optional: without one, only public material is seen.")


async def _corpus(request: Request, _token: Annotated[object, Depends(_BEARER)]) -> Corpus:
    return request.app.state.corpus.as_caller(request.state.access)


Caller = Annotated[Corpus, Depends(_corpus)]
