"""Running each step on a Celery worker."""

import logging
import threading
import time
from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import dagster as dg

from legal_assets.core.errors import UsageError
from legal_assets.defs.instance import leasing
from legal_assets.settings.ingesting import ClusterSettings

if TYPE_CHECKING:
    from celery import Celery

log = logging.getLogger(__name__)

# Celery's name for Dagster's ordinary queue is fixed by dagster-celery.
QUEUES = {"cpu": "dagster", "gpu": "gpu"}


def executor(settings: ClusterSettings) -> dg.ExecutorDefinition:
    if settings.broker_url is None:
        # A process a step would spend longer on imports than most steps take.
        return dg.in_process_executor
    url = _broker_url(settings)
    from dagster._core.execution.retries import RetryMode
    from dagster_celery.executor import CeleryExecutor

    class LeasingExecutor(CeleryExecutor):
        def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
            with leasing(plan_context.instance, plan_context.run_id, settings.worker_timeout_s):
                yield from super().execute(plan_context, execution_plan)

    @dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
    def celery(_context: dg.InitExecutorContext) -> dg.Executor:
        return LeasingExecutor(RetryMode.ENABLED, url, url, config_source=_celery_options(settings))

    return celery


def run_worker(settings: ClusterSettings, queues: list[str], name: str) -> None:
    url = _broker_url(settings)
    from celery.signals import worker_ready
    from dagster_celery.make_app import make_app
    from dagster_celery.tasks import create_task

    app = make_app({"broker": url, "backend": url, "config_source": _celery_options(settings)})
    create_task(app)
    leases = threading.Thread(target=_tend_leases, args=(app, settings.worker_timeout_s), daemon=True)
    worker_ready.connect(lambda **_: leases.start(), weak=False)
    listened = ",".join(QUEUES[queue] for queue in queues)
    app.worker_main(
        [
            "worker",
            "--concurrency=1",
            f"--queues={listened}",
            f"--hostname={name}@%h",
            "--loglevel=INFO",
            "--without-mingle",
            "--without-gossip",
        ]
    )


def _broker_url(settings: ClusterSettings) -> str:
    if settings.broker_url is None:
        raise UsageError("set cluster.broker_url to a Redis URL, such as redis://127.0.0.1:6379/0")
    if find_spec("dagster_celery") is None:
        raise UsageError(
            "cluster.broker_url is set, but the package was installed without its `cluster` extra"
        )
    return settings.broker_url.get_secret_value()


def _celery_options(settings: ClusterSettings) -> dict[str, Any]:
    return {
        # A step stays in Redis until it ends, so another worker can take it over. Every step can be repeated.
        "task_acks_late": True,
        "worker_prefetch_multiplier": 1,
        "broker_transport_options": {"visibility_timeout": settings.worker_timeout_s, "max_retries": 3},
    }


def _tend_leases(app: "Celery", timeout_s: int) -> None:
    """Keeps this worker's steps from being handed on, and hands on those of silent workers.

    Celery alone has one fixed timeout, which would have to outlast the longest step: hours, for a hearing.
    """
    from celery.worker.state import reserved_requests
    from kombu.exceptions import OperationalError
    from redis import RedisError

    while True:
        try:
            with app.connection_for_write() as connection:
                channel = connection.default_channel
                for request in list(reserved_requests):
                    channel.client.zadd(
                        channel.unacked_index_key, {request.message.delivery_tag: time.time()}, xx=True
                    )
                channel.qos.restore_visible(interval=1)
        except (RedisError, OperationalError) as error:
            log.warning("Cannot renew this worker's steps: %s", error)
        time.sleep(timeout_s / 4)
