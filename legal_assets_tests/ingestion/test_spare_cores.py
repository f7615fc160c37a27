import psutil

from legal_assets.core.held import text_hash
from legal_assets.ingestion.spare_cores import embedding_ahead
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.source_log import SourceLog
from legal_assets_tests.homes import hold_text
from legal_assets_tests.servers import wait_until
from legal_assets_tests.toy_acts import act


def embedders():
    return [one for one in psutil.Process().children() if embedding_ahead.__module__ in one.cmdline()]


def test_a_published_batch_is_embedded_by_a_process_that_ends_with_the_ingestion(home):
    hold_text(home, "lei.txt", act("O balão é azul."))
    catalogue, vectors = Catalogue(home.engine), IndexSet.current(home).vectors
    hashes = {text_hash(one.chunk) for one in catalogue.held_in(catalogue.served())}
    assert not vectors.stored(hashes)

    with embedding_ahead(home) as embed:
        embed(*SourceLog(home.engine).unfinished_batches())
        wait_until(lambda: vectors.stored(hashes).keys() == hashes, "the vectors")
        [process] = embedders()
    assert not process.is_running()


def test_its_death_does_not_stop_the_ingestion(home):
    with embedding_ahead(home) as embed:
        [process] = embedders()
        process.kill()
        wait_until(lambda: process.status() == psutil.STATUS_ZOMBIE, "its end")
        embed("a batch")
    assert not process.is_running()
