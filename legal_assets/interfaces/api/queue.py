"""Requests that run a model take turns, so that the others, and uploads, never wait behind them."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import Depends, Request
from starlette.exceptions import HTTPException

from legal_assets.core.work import usable_cores

_RETRY_AFTER_S = 2


class Queue:
    """One request for each core at a time, in order of arrival. More would only share the same cores."""

    def __init__(self, most_waiting: int) -> None:
        self.most_waiting = most_waiting
        self.turns = asyncio.Semaphore(usable_cores())
        # An upload that is being ingested is left half of the cores.
        self.turns_beside_an_upload = asyncio.Semaphore(max(usable_cores() // 2, 1))
        self.waiting = 0


async def _take_a_turn(request: Request) -> AsyncIterator[None]:
    queue: Queue = request.app.state.queue
    turns = queue.turns_beside_an_upload if request.app.state.worker.is_busy else queue.turns
    if turns.locked() and queue.waiting >= queue.most_waiting:
        detail = f"busy: {queue.waiting} requests are already waiting (server.max_waiting)"
        raise HTTPException(503, detail, {"Retry-After": str(_RETRY_AFTER_S)})
    queue.waiting += 1
    try:
        await turns.acquire()
    finally:
        queue.waiting -= 1
    try:
        yield
    finally:
        turns.release()


# The turn ends when the reply is ready, however slowly the caller then reads it.
IN_TURN = Depends(_take_a_turn, scope="function")
