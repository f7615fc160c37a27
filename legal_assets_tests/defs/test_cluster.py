"""Redis, PostgreSQL, a Milvus server by URI and two workers, all real."""

import subprocess
from contextlib import ExitStack

import dagster as dg

from legal_assets import LegalQueryResource
from legal_assets.defs.instance import dagster_home, open_instance
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.backup import backup
from legal_assets.ingestion.doctor import diagnose
from legal_assets.ingestion.removal import remove
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets_tests import servers
from legal_assets_tests.command import COMMAND, SAMPLE
from legal_assets_tests.toy_acts import write


def shared_home(stack, folder):
    database, broker = (
        stack.enter_context(servers.postgresql_server()),
        stack.enter_context(servers.redis_server()),
    )
    port = servers.free_port()
    stack.enter_context(servers.milvus_server(folder / "milvus", port))
    write(
        folder / "shared" / "config.toml",
        f"""
        ranking.rerank = false
        storage = {{ database_url = "{database}", milvus_uri = "http://127.0.0.1:{port}" }}
        cluster = {{ broker_url = "{broker}", worker_timeout_s = 4 }}
        """,
    )
    home = Home(folder / "shared")
    with (dagster_home(home) / "dagster.yaml").open("a") as config:
        config.write(f"storage:\n  postgres:\n    postgres_url: {database.replace(':', '+psycopg2:', 1)}\n")
    return home


def workers_of(instance, step):
    return [
        entry.dagster_event.engine_event_data.metadata["Celery worker"].value.split("@")[0]
        for run in instance.get_runs()
        for entry in instance.all_logs(run.run_id, of_type=dg.DagsterEventType.ENGINE_EVENT)
        if entry.step_key == step and "Celery worker" in entry.dagster_event.engine_event_data.metadata
    ]


def everything(home):
    catalogue = Catalogue(home.engine)
    documents = {copy.version: catalogue.document(copy) for copy in catalogue.active().values()}
    hits = LegalQueryResource(home=str(home.path)).search("multa por soltar pipa com linha cortante", 5)[
        "hits"
    ]
    return documents, [(hit["chunk_id"], hit["status"], round(hit["score"], 3)) for hit in hits]


def test_a_worker_killed_mid_run_leaves_the_same_result_as_one_machine(home, tmp_path):
    with ExitStack() as stack:
        cluster = shared_home(stack, tmp_path)
        at_home = ["--home", cluster.path]
        instance = stack.enter_context(open_instance(cluster))
        workers = {
            name: stack.enter_context(servers.running(*COMMAND, "worker", "--name", name, *at_home))
            for name in ("one", "two")
        }
        command = stack.enter_context(
            servers.running(*COMMAND, "ingest", SAMPLE, *at_home, stdout=subprocess.DEVNULL)
        )

        [victim] = servers.wait_until(lambda: workers_of(instance, "embeddings"), "the embeddings step")
        servers.kill_group(workers.pop(victim))

        assert command.wait(300) == 0
        assert workers_of(instance, "embeddings") == [victim, *workers]
        ingest(home, [SAMPLE])
        assert everything(cluster) == everything(home)
        assert [d for d in diagnose(cluster) if not d.ok] == []

        backup(cluster, tmp_path / "backup")
        assert remove(cluster, "default", ["LEI-99002-2021"]).removed == ["LEI-99002-2021"]
        assert len(Catalogue(cluster.engine).active()) == 2
