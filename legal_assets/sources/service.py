"""HTTP to one public service: timeouts, retries with backoff, a rate limit and conditional requests."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from io import BytesIO
from pathlib import Path
from time import monotonic, sleep
from typing import Any, BinaryIO, Self

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from legal_assets.core.errors import NotFoundError, UnavailableError
from legal_assets.settings.ingesting import SourceSettings

_PASSING_FAULTS = {408, 429, 500, 502, 503, 504}
_LONGEST_WAIT_S = 300
# A service that is down must not cost every retry again for each of a year's acts.
_FAILURES_TO_GIVE_UP = 3
_LARGEST_JSON = 64 * 2**20
_LARGEST_FILE = 4 * 2**30


class UnexpectedReplyError(UnavailableError):
    """The service answered with something other than what was asked for."""


@dataclass(frozen=True, slots=True)
class Validators:
    """What lets a server answer "not modified"."""

    etag: str | None = None
    last_modified: str | None = None


class Service:
    def __init__(self, name: str, base_url: str, requests_a_second: float, settings: SourceSettings) -> None:
        self.name = name
        self._base_url = base_url.rstrip("/")
        self._interval_s = 1 / requests_a_second
        self._next_request = 0.0
        self._failures_in_a_row = 0
        self._client = httpx.Client(
            headers={"User-Agent": settings.user_agent}, timeout=settings.timeout_s, follow_redirects=True
        )
        self._backoff = wait_exponential(settings.first_backoff_s, max=_LONGEST_WAIT_S)
        self._retrying = Retrying(
            retry=retry_if_exception(_may_pass),
            stop=stop_after_attempt(settings.attempts),
            wait=self._wait,
            sleep=sleep,
            reraise=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def url(self, path: str) -> str:
        return f"{self._base_url}/{path}"

    def on_this_host(self, link: str) -> str:
        """A link in a reply is followed on the configured host alone, wherever it points."""
        return str(httpx.URL(self._base_url).copy_with(raw_path=httpx.URL(link).raw_path))

    def json(self, path: str, **parameters: str | int) -> Any:
        url, body = str(httpx.URL(self.url(path), params=parameters)), BytesIO()
        self._get(url, {"Accept": "application/json"}, body, _LARGEST_JSON)
        try:
            return json.loads(body.getvalue())
        except ValueError as error:
            raise UnexpectedReplyError(f"{self.name} sent no JSON for {url}: a block page?") from error

    def download(self, url: str, target: Path, known: Validators | None = None) -> Validators | None:
        """None when the server says that the `known` copy is still current."""
        conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified} if known else {}
        with target.open("wb") as file:
            reply = self._get(
                url, {name: value for name, value in conditions.items() if value}, file, _LARGEST_FILE
            )
        if reply.status_code == httpx.codes.NOT_MODIFIED:
            return None
        return Validators(reply.headers.get("ETag"), reply.headers.get("Last-Modified"))

    def _get(self, url: str, headers: Mapping[str, str], sink: BinaryIO, limit: int) -> httpx.Response:
        if self._failures_in_a_row >= _FAILURES_TO_GIVE_UP:
            raise UnavailableError(f"{self.name} was not asked for {url}, having failed time after time")
        try:
            reply = self._retrying(self._attempt, url, headers, sink, limit)
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            self._failures_in_a_row = self._failures_in_a_row + 1 if status in _PASSING_FAULTS else 0
            failure = NotFoundError if status == httpx.codes.NOT_FOUND else UnavailableError
            raise failure(f"{self.name} answered HTTP {status} for {url}") from error
        except httpx.HTTPError as error:
            self._failures_in_a_row += 1
            raise UnavailableError(f"{self.name} cannot be reached at {url}: {error!r}") from error
        self._failures_in_a_row = 0
        return reply

    def _attempt(self, url: str, headers: Mapping[str, str], sink: BinaryIO, limit: int) -> httpx.Response:
        sleep(max(0, self._next_request - monotonic()))
        self._next_request = monotonic() + self._interval_s
        sink.seek(0)
        sink.truncate()
        with self._client.stream("GET", url, headers=headers) as reply:
            if reply.status_code != httpx.codes.NOT_MODIFIED:
                reply.raise_for_status()
            for part in reply.iter_bytes():
                if sink.tell() + len(part) > limit:
                    raise UnexpectedReplyError(f"{self.name} sent more than {limit >> 20} MB for {url}")
                sink.write(part)
        return reply

    def _wait(self, state: RetryCallState) -> float:
        return max(self._backoff(state), _retry_after(state.outcome.exception() if state.outcome else None))


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        # Asked to stay away for long, give up: the next sync tries again.
        return error.response.status_code in _PASSING_FAULTS and _retry_after(error) <= _LONGEST_WAIT_S
    return isinstance(error, httpx.TransportError)


def _retry_after(error: BaseException | None) -> float:
    """The header gives seconds or a date."""
    asked = error.response.headers.get("Retry-After", "") if isinstance(error, httpx.HTTPStatusError) else ""
    try:
        return (
            float(asked)
            if asked.isdecimal()
            else (parsedate_to_datetime(asked) - datetime.now(UTC)).total_seconds()
        )
    except (TypeError, ValueError):
        return 0


def listed(value: Any) -> list[Any]:
    """These services write one result as an object, and none as an empty string."""
    return value if isinstance(value, list) else [value] if value else []
