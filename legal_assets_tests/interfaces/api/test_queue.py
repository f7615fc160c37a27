from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from threading import Event

import httpx
import pytest

from legal_assets.core.work import usable_cores
from legal_assets.interfaces.api.app import create_app
from legal_assets.interfaces.api.uploads.tasks import Worker
from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import LAW, bearer, corpus_of, serving


@pytest.mark.parametrize("uploading", [False, True])
def test_a_full_queue_refuses_with_a_time_to_retry_and_holds_up_no_cheap_route(
    tmp_path, monkeypatch, uploading
):
    home = lexical_home(tmp_path, server={"max_waiting": 1})
    hold_text(home, "lei.txt", LAW)
    may_end, search = Event(), Reader.search

    def held_up(*arguments, **options):
        may_end.wait(60)
        return search(*arguments, **options)

    monkeypatch.setattr(Reader, "search", held_up)
    ingesting = Event()

    def ingest_slowly(worker, task):
        ingesting.set()
        may_end.wait(60)
        worker._tasks.fail(task, "not ingested")

    monkeypatch.setattr(Worker, "_attempt", ingest_slowly)
    admitted = (max(usable_cores() // 2, 1) if uploading else usable_cores()) + 1
    with serving(create_app(corpus_of(home))) as url, ThreadPoolExecutor(admitted + 1) as callers:
        if uploading:
            httpx.post(
                f"{url}/ingest", files={"file": ("lei.txt", LAW)}, headers=bearer(home, "ana", "editor")
            )
            assert ingesting.wait(30)
        sent = [
            callers.submit(httpx.post, f"{url}/v1/search", json={"query": "quiosque"}, timeout=90)
            for _ in range(admitted + 1)
        ]
        [refused], waiting = wait(sent, return_when=FIRST_COMPLETED)
        listed = httpx.get(f"{url}/v1/documents")
        may_end.set()
        assert [one.result().status_code for one in waiting] == [200] * admitted
    assert listed.status_code == 200
    assert (refused.result().status_code, refused.result().headers["Retry-After"]) == (503, "2")
    assert "server.max_waiting" in refused.result().text
