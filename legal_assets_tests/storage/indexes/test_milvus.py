from pymilvus import DataType, MilvusClient

from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.filters import Condition
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.indexes.lite_server import lite_server
from legal_assets_tests.command import SAMPLE
from legal_assets_tests.homes import hold, hold_text

AWKWARD = ['a" or project != "', "d'água", "barra\\", "100% _ç_"]


def test_the_collection_its_filters_and_awkward_values(home):
    hold(home, SAMPLE)
    for number, value in enumerate(AWKWARD):
        hold_text(home, f"{number}.txt", "Uma nota curta.", project=value, tags=(value, "x"))
    indexes = IndexSet.current(home)
    indexes.fill(indexes.milvus, Catalogue(home.engine).active().values())
    vector = indexes.embedder.queries(["nota"])

    def count(field, *values):
        return len(indexes.milvus.search(vector, [Condition(field, values)], 100)[0])

    assert [(count("project", value), count("tags", value)) for value in AWKWARD] == [(1, 1)] * len(AWKWARD)
    assert count("project", "a\x00\n") == count("project") == 0
    assert count("is_external_material", True) == 5

    client = MilvusClient(lite_server(home.path).uri())
    fields = {field["name"]: field for field in client.describe_collection("leis_v4")["fields"]}
    lengths = {
        name: field["params"]["max_length"] for name, field in fields.items() if name.startswith("origin_")
    }
    assert lengths == {
        "origin_type": 16,
        "origin_reference": 128,
        "origin_reference_name": 128,
        "origin_confidence": 8,
        "origin_reason": 256,
        "origin_provision": 256,
    }
    assert fields["is_external_material"]["type"] == DataType.BOOL
    assert "is_external_material" in client.list_indexes("leis_v4")
    [row] = client.query("leis_v4", 'origin_provision == "ART-3"', ["page", "bbox", "article"])
    assert (row["page"], len(row["bbox"]), row["article"]) == (1, 4, "4")
