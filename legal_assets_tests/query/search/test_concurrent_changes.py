import shutil

import pytest

from legal_assets.core.errors import UnavailableError
from legal_assets.query.reader import Reader
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.indexes.ledger import Ledger
from legal_assets.storage.library import Library
from legal_assets_tests.homes import hold_text, lexical_home


class Interrupted(Library):
    """Lets a writer in between the index's answer and the reading of its rows, once."""

    def __init__(self, engine, writer):
        super().__init__(engine)
        self._writers = [writer]

    def by_keys(self, keys):
        if self._writers:
            self._writers.pop()()
        return super().by_keys(keys)


@pytest.fixture
def reader(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", "LEI Nº 99.104, DE 1º DE JUNHO DE 2016\n\nArt. 1º O prazo é de dez dias.")
    return Reader(home)


def test_a_copy_replaced_during_a_search_is_seen_whole(reader):
    amended = (
        "LEI Nº 99.104, DE 1º DE JUNHO DE 2016\n\n"
        "Art. 1º O prazo é de vinte dias. (Redação dada pela Lei nº 99.105, de 2018)"
    )
    reader.library = Interrupted(reader.home.engine, lambda: hold_text(reader.home, "compilada.txt", amended))
    [hit] = reader.search("prazo")
    assert "vinte" in hit.held.chunk.text


def test_a_search_goes_on_when_its_index_is_rebuilt_and_dropped(reader):
    home, ledger = reader.home, Ledger(reader.home.engine)

    def rebuild():
        old, new = IndexSet.current(home), IndexSet(home, ledger.add_generation(home.settings))
        new.fill(new.lexical, Library(home.engine).copies())
        ledger.switch_to(new.generation)
        old.lexical.drop()

    reader.library = Interrupted(home.engine, rebuild)
    assert len(reader.search("prazo")) == len(reader.search("prazo")) == 1


def test_a_deleted_index_is_an_error_and_not_an_empty_answer(reader):
    assert reader.search("prazo")
    shutil.rmtree(reader.home.path / "indexes")
    for one in (reader, Reader(reader.home)):
        with pytest.raises(UnavailableError, match="reindex"):
            one.search("prazo")
