from itertools import count

import pytest

from legal_assets.query.corpus import Corpus
from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home


@pytest.fixture
def holding(tmp_path):
    homes = count()

    def corpus_of(*texts):
        home = lexical_home(tmp_path / f"home{next(homes)}")
        for number, text in enumerate(texts):
            hold_text(home, f"{number}.{'html' if text.startswith('<') else 'txt'}", text)
        return Corpus(Reader(home))

    return corpus_of
