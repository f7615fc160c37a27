"""`legal-assets ui`, with its daemon, as an operator uses it in Chromium."""

import json
import re
import subprocess
import sys

import dagster as dg
import pytest
from playwright.sync_api import expect

from legal_assets.core.labels import Labels
from legal_assets.defs.instance import open_instance
from legal_assets.defs.launch import finish, ingest
from legal_assets.ingestion.inbox import inbox_folder
from legal_assets.ingestion.intake import take_in
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.source_log import SourceLog
from legal_assets_tests.command import COMMAND, SAMPLE
from legal_assets_tests.servers import free_port, running, stop_lite, wait_until
from legal_assets_tests.sources.services import playing
from legal_assets_tests.toy_acts import act, write

JOBS = "/locations/legal_assets.definitions/jobs"
PATIENT = {"timeout": 180_000}
EARLIER_RELEASE = """
import sys
from legal_assets.defs.partitions import BY_BATCH
BY_BATCH["code_version"] = "0.0.1"
from legal_assets.interfaces.cli import main
sys.exit(main())
"""


@pytest.fixture(scope="module")
def services():
    with playing() as server:
        yield server


@pytest.fixture(scope="module")
def home(tmp_path_factory, services):
    """Four batches: an earlier release's, a broken file's, and an act before and after a change."""
    folder = tmp_path_factory.mktemp("operator")
    sources = (f"sources.{name} = {json.dumps(value)}" for name, value in services.settings().items())
    write(folder / "home" / "config.toml", "\n".join(["inbox.settle_s = 0", *sources]))
    home = Home(folder / "home")
    earlier = [sys.executable, "-c", EARLIER_RELEASE, "ingest", SAMPLE, "--home", home.path]
    subprocess.run(earlier, check=True, capture_output=True)
    ingest(home, [write(folder / "cortado.pdf", "%PDF-1.4 cortado")])
    for name, colour in (("antes", "azul"), ("depois", "rosa")):
        path = write(folder / "lei.txt", act(f"O balão é {colour}.", "Aplica-se a Lei nº 99.555, de 2019."))
        finish(home, take_in(home, [path], Labels(), batch=name))
    yield home
    stop_lite(home)


@pytest.fixture(scope="module")
def site(home):
    port = free_port()
    with running(*COMMAND, "ui", "--port", port, "--home", home.path, port=port) as ui:
        yield f"http://127.0.0.1:{port}"
        # So that Dagster ends the processes that it started.
        ui.terminate()
        ui.wait(120)


@pytest.fixture
def instance(home):
    with open_instance(home) as opened:
        yield opened


@pytest.fixture
def page(site, browser):
    with browser.new_context(base_url=site, viewport={"width": 1400, "height": 1000}) as context:
        context.set_default_timeout(PATIENT["timeout"])
        context.route(lambda url: not url.startswith(site), lambda route: route.abort())
        yield context.new_page()


def shows(page, *texts):
    for text in texts:
        expect(page.locator("body")).to_contain_text(text, use_inner_text=True, **PATIENT)


def row(*cells):
    return re.compile(r"\s+".join(map(re.escape, cells)))


def launch(page, instance, job, op, partition=None, **config):
    """From the job's launchpad. Gives the run once it has ended, with its page open."""
    page.goto(f"{JOBS}/{job}/playground")
    if partition:
        page.get_by_placeholder("Partition").click()
        page.get_by_role("menuitem", name=partition).click()
        shows(page, f"partition: {partition}")
    page.locator(".CodeMirror").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(json.dumps({"ops": {op: {"config": config}}} if config else {}))
    expect(page.get_by_text("Missing required config")).to_have_count(0, **PATIENT)
    page.get_by_role("button", name="Launch Run").click()
    page.wait_for_url("**/runs/*")
    run_id = page.url.rpartition("/")[2]
    wait_until(lambda: instance.get_run_by_id(run_id).is_finished, f"the run of {job}", 600)
    return instance.get_run_by_id(run_id)


def held(home):
    return {copy.document_id: copy for copy in Catalogue(home.engine).active().values()}


def test_the_report_shows_the_whole_corpus_and_plots_it(page):
    page.goto("/assets/corpus_report")
    shows(page, row("act", "sample", "3"), row("LEI-99002-2021", "LEI-99001-2020", "5"))
    shows(page, "cortado.pdf", "the PDF is truncated", row("LEI-99555-2019", "Lei nº 99.555/2019", "1"))
    page.get_by_text("Plots").click()
    shows(page, "external for LEI-99001-2020")
    expect(page.locator("canvas").first).to_be_visible()


def test_a_clean_batch_does_not_hide_an_earlier_ones_quarantine(page):
    page.goto("/assets/parsed_spans?view=checks")
    page.get_by_role("tab", name="Partitions").nth(1).click()
    shows(page, "Failed (1)")


def test_a_reingestion_shows_the_wording_before_and_after(page):
    page.goto("/assets/published_documents?view=partitions&partition=depois")
    shows(page, row("changed", "ART-1", "Art. 1º O balão é azul.", "Art. 1º O balão é rosa."))


def test_only_what_an_earlier_release_made_is_unsynced(page, instance):
    [earlier] = (key for key in instance.get_dynamic_partitions("batches") if key.startswith("sample"))
    page.goto(f"/assets/parsed_spans?view=partitions&partition={earlier}")
    shows(page, "Unsynced")
    with page.expect_response(lambda reply: "staleStatus" in (reply.request.post_data or "")) as asked:
        page.goto("/assets/parsed_spans?view=partitions&partition=depois")
    assert '"FRESH"' in asked.value.text()


def test_labels_are_applied_or_refused_with_the_reason(page, instance, home):
    assert launch(page, instance, "ingest", "source_documents", "depois", tema="feiras").is_success
    assert held(home)["LEI-99101-2020"].labels.tema == "feiras"
    assert launch(page, instance, "ingest", "source_documents", "depois", project="outro").is_failure
    shows(page, "no label was changed")


def test_a_broken_docx_in_the_inbox_fails_a_check_until_it_is_removed(page, home):
    def verdict_is(word):
        page.goto("/assets/corpus_report?view=checks&checkDetail=inbox_was_read")
        shows(page, "Evaluation result")
        return row("Evaluation result", word).search(page.inner_text("body"))

    path = write(inbox_folder(home) / "contrato.docx", "PK\x03\x04cortado")
    wait_until(lambda: verdict_is("Failed"), "the failed check", 600)
    shows(page, "contrato.docx")
    path.unlink()
    wait_until(lambda: verdict_is("Passed"), "the check to pass", 600)


def test_one_act_is_fetched_and_the_indexes_are_rebuilt_by_jobs(page, instance, home, services):
    services.publish("LEI-99102-2020", act("A pipa é verde.", number=99102))
    assert launch(page, instance, "sync_act", "fetch_named_act", act="99102/2020").is_success
    wait_until(lambda: not SourceLog(home.engine).unfinished_batches(), "the sensor's run", 600)
    assert "LEI-99102-2020" in held(home)
    assert launch(page, instance, "reindex", "rebuild_indexes").is_success
    assert IndexSet.current(home).generation.number == 2


def test_a_job_removes_a_document_and_a_backfill_goes_over_its_empty_batches(page, instance, home):
    assert launch(page, instance, "remove_documents", "remove_named", names=["LEI-99101-2020"]).is_success
    page.goto(f"{JOBS}/ingest")
    page.get_by_role("button", name="Materialize all").click()
    page.get_by_text("Select a partition or create one").click()
    for batch in ("antes", "depois"):
        page.get_by_role("dialog").get_by_text(batch, exact=True).filter(visible=True).last.click()
    page.get_by_text("Launch runs to materialize").click()
    page.get_by_role("button", name="Launch backfill").click()

    [backfill] = wait_until(instance.get_backfills, "the backfill")
    wait_until(lambda: instance.get_backfills()[0].status.name != "REQUESTED", "its runs", 900)
    runs = instance.get_runs(dg.RunsFilter.for_backfill(backfill.backfill_id))
    assert {run.tags["dagster/partition"]: run.is_success for run in runs} == {"antes": True, "depois": True}
    assert "LEI-99101-2020" not in held(home)
