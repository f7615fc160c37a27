from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import dagster as dg
import pytest
import yaml

import legal_assets.defs

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def defs():
    [location] = yaml.safe_load((ROOT / "workspace.yaml").read_text())["load_from"]
    module = location["python_module"]
    loaded = getattr(import_module(module["module_name"]), module["attribute"])
    dg.Definitions.validate_loadable(loaded)
    return loaded


def test_the_asset_graph(defs):
    graph = {
        spec.key.path[-1]: sorted(dep.asset_key.path[-1] for dep in spec.deps)
        for spec in defs.resolve_all_asset_specs()
    }
    assert graph == {
        "source_documents": [],
        "corpus_report": ["published_documents"],
        "ocr_units": ["source_documents"],
        "asr_units": ["source_documents"],
        "court_decisions": ["source_documents"],
        "parsed_spans": ["ocr_units", "source_documents"],
        "materialized_chunks": ["asr_units", "court_decisions", "parsed_spans"],
        "origin_classified_chunks": ["materialized_chunks"],
        "catalogued_documents": ["origin_classified_chunks"],
        "embeddings": ["catalogued_documents", "published_documents"],
        "dense_index": ["embeddings"],
        "milvus_collection": ["catalogued_documents", "dense_index", "embeddings"],
        "lexical_index": ["catalogued_documents"],
        "knowledge_graph": ["catalogued_documents"],
        "provision_timelines": ["catalogued_documents"],
        "published_documents": [
            "catalogued_documents",
            "knowledge_graph",
            "lexical_index",
            "provision_timelines",
        ],
    }


def test_only_the_model_steps_go_to_the_gpu_pool_and_queue(defs):
    placed = {a.op.name: (a.op.pool, a.op.tags["dagster-celery/queue"]) for a in defs.assets if a.op.pool}
    assert placed == dict.fromkeys(["ocr_units", "asr_units", "embeddings"], ("gpu", "gpu"))


def test_every_asset_has_the_packages_version(defs):
    assert {spec.code_version for spec in defs.resolve_all_asset_specs()} == {version("legal-assets")}


def test_no_check_stops_a_whole_batch(defs):
    assert not [spec.name for asset in defs.assets for spec in asset.check_specs if spec.blocking]


def test_schedules_run_in_sao_paulo_time(defs):
    assert {s.name: s.execution_timezone for s in defs.schedules} == dict.fromkeys(
        ["daily_laws", "monthly_decisions"], "America/Sao_Paulo"
    )


def test_a_checkout_and_an_installed_package_configure_dagster_alike():
    packaged = Path(legal_assets.defs.__file__).with_name("dagster.yaml").read_text()
    assert packaged == (ROOT / "dagster_home" / "dagster.yaml").read_text()
    assert yaml.safe_load(packaged)["telemetry"] == {"enabled": False}
