from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from legal_assets.core.errors import NotFoundError, UnavailableError
from legal_assets.settings.ingesting import SourceSettings
from legal_assets.sources.service import Service
from legal_assets_tests.sources.services import BLOCK_PAGE, Reply


@pytest.fixture
def client(services):
    with Service("the service", services.url, 1e6, SourceSettings(attempts=3, timeout_s=1)) as service:
        yield service


@pytest.mark.parametrize(
    "fault", [Reply(status=503), Reply(status=429), Reply([0] * 99, cut_short=True), Reply([], delay_s=1.2)]
)
def test_a_passing_fault_is_retried(services, client, fault):
    services.play("/a", fault, ["ok"])
    assert client.json("a") == ["ok"]
    assert "legal-assets" in services.requests["/a"][0]["User-Agent"]


def test_waits_grow_and_follow_retry_after(services, client, waits):
    in_a_minute = format_datetime(datetime.now(UTC) + timedelta(seconds=90), usegmt=True)
    services.play("/a", Reply(status=503), Reply(status=503), [])
    services.play(
        "/b", *(Reply(status=429, headers={"Retry-After": when}) for when in ("7", in_a_minute)), []
    )
    client.json("a")
    client.json("b")
    *exact, until_date = (wait for wait in waits if wait > 0.1)
    assert exact == [1, 2, 7]
    assert 7 < until_date <= 90


def test_requests_are_spaced_out(services, waits):
    services.play("/a", [])
    with Service("the service", services.url, 1 / 600, SourceSettings()) as slow:
        slow.json("a")
        slow.json("a")
    assert waits[0] == 0
    assert 500 < waits[1] <= 600


@pytest.mark.parametrize(
    ("reply", "error", "cause", "requests"),
    [
        (Reply(BLOCK_PAGE), UnavailableError, "block page", 1),
        (Reply(status=403), UnavailableError, "HTTP 403", 1),
        (Reply(status=404), NotFoundError, "HTTP 404", 1),
        (Reply(status=503), UnavailableError, "HTTP 503", 3),
        (Reply(status=429, headers={"Retry-After": "86400"}), UnavailableError, "HTTP 429", 1),
    ],
)
def test_a_lasting_fault_is_named(services, client, reply, error, cause, requests):
    services.play("/a", reply)
    with pytest.raises(error, match=cause):
        client.json("a")
    assert len(services.requests["/a"]) == requests


def test_a_service_that_stays_down_is_left_alone(services, client):
    services.play("/a", Reply(status=503))
    for _ in range(10):
        with pytest.raises(UnavailableError):
            client.json("a")
    assert len(services.requests["/a"]) == 9


def test_a_link_to_another_host_is_followed_on_the_configured_one(services, client):
    assert client.on_this_host("https://example.invalid/x/y.json?z=1") == f"{services.url}/x/y.json?z=1"
