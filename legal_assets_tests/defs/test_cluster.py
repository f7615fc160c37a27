"""Redis, PostgreSQL, a Milvus server by URI and two workers, all real."""

import subprocess
import sys
from contextlib import ExitStack

import dagster as dg

from legal_assets import LegalQueryResource
from legal_assets.core.labels import Labels
from legal_assets.defs.automation import unfinished_batches_sensor
from legal_assets.defs.instance import LEASE_TAG, dagster_home, open_instance
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.backup import backup
from legal_assets.ingestion.doctor import diagnose
from legal_assets.ingestion.intake import take_in
from legal_assets.ingestion.removal import remove
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog
from legal_assets_tests import servers
from legal_assets_tests.command import COMMAND, SAMPLE
from legal_assets_tests.defs.runs import latest_report
from legal_assets_tests.toy_acts import act, found_texts, write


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


# As the UI's launcher does it: with none of the tags that `ingest` adds.
LAUNCH = """
import sys
import dagster as dg
from legal_assets.defs.instance import open_instance
from legal_assets.storage.home import Home

home, batch = sys.argv[1:]
job = dg.build_reconstructable_job("legal_assets.defs.build", "build_ingest_job", (home,))
with open_instance(Home(home)) as instance:
    instance.add_dynamic_partitions("batches", [batch])
    sys.exit(not dg.execute_job(job, instance, tags={"dagster/partition": batch}).success)
"""


def test_the_tick_after_a_launcher_is_killed_finishes_its_batch(tmp_path):
    with ExitStack() as stack:
        cluster = shared_home(stack, tmp_path)
        instance = stack.enter_context(open_instance(cluster))
        stack.enter_context(servers.running(*COMMAND, "worker", "--home", cluster.path))
        [batch] = take_in(cluster, [write(tmp_path / "lei.txt", act("O balão é azul."))], Labels()).batches
        launch = [sys.executable, "-c", LAUNCH, cluster.path]

        def tick():
            context = dg.build_sensor_context(instance=instance, resources={"home": cluster})
            return unfinished_batches_sensor(context)

        with servers.running(*launch, batch, stderr=subprocess.DEVNULL):
            servers.wait_until(lambda: workers_of(instance, "parsed_spans"), "a step on a worker")
            [run] = instance.get_runs()
            servers.wait_until(
                lambda: instance.get_runs()[0].tags[LEASE_TAG] > run.tags[LEASE_TAG], "a renewal"
            )
            assert not tick().run_requests

        [request] = tick().run_requests
        assert instance.get_run_by_id(run.run_id).is_failure
        subprocess.run([*launch, request.partition_key], check=True, capture_output=True)
        assert SourceLog(cluster.engine).unfinished_batches() == []
        assert found_texts(cluster, "balão")[0] == "Art. 1º O balão é azul."
        assert latest_report(cluster)["documents"] == 1
