"""Which sources are cited, within the limits, and what each citation carries."""

from base64 import b64decode
from dataclasses import replace

import pytest
from pydantic import ValidationError

from legal_assets.query.access import Access
from legal_assets.query.answers import AskRequest
from legal_assets.query.answers.claims import caveats
from legal_assets.query.answers.extracts import Extract
from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import hold_recording, hold_scan

QUESTION = "Quando vence o aluguel do quiosque?"
PREVIEWS = {"include_thumbnails": True, "waveform_snippets": True}
TOWNS = "Ilhéus Paraty Olinda Búzios Itacaré Guarujá Ubatuba Maragogi Caraíva Torres".split()


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("kiosks"))
    for day, town in enumerate(TOWNS, start=1):
        hold_text(home, f"{town}.txt", f"Em {town}, o aluguel do quiosque vence no dia {day}.")
    hold_text(home, "copia.txt", "Em Ilhéus, o aluguel do quiosque vence no dia 1.")
    hold_scan(home, "O aluguel do quiosque vence no dia 20, diz o CPF 529.982.247-25.", "Interno")
    hold_recording(home, ["Bom dia.", "Combinamos que o aluguel do quiosque vence no dia 20."], "Interno")
    return Reader(home)


@pytest.mark.parametrize(
    ("params", "counts"),
    [
        ({}, (3, 1, 1)),
        ({"max_citations_per_media": 1}, (1, 1, 1)),
        ({"max_citations_total": 3}, (1, 1, 1)),
        ({"max_citations_total": 50, "max_citations_per_media": 50}, (6, 1, 1)),
    ],
)
def test_one_answer_cites_every_media_within_the_limits(ask, reader, params, counts):
    reply = ask(QUESTION, reader, params=params)
    types = [citation.type for citation in reply.citations]
    assert tuple(map(types.count, ("document", "image", "av"))) == counts
    assert len(reply.answer.splitlines()) <= 8
    assert reply.answer.count("Em Ilhéus") <= 1


def test_the_short_style_has_no_quotes(ask, reader):
    short, detailed = (ask(QUESTION, reader, params={"citation_style": s}) for s in ("curto", "detalhado"))
    assert short.answer == detailed.answer
    assert all(citation.quote is None for citation in short.citations)
    assert all(citation.quote for citation in detailed.citations)


def test_previews_come_only_when_asked_for(ask, reader):
    assert "base64" not in ask(QUESTION, reader).model_dump_json()
    by_type = {citation.type: citation for citation in ask(QUESTION, reader, params=PREVIEWS).citations}
    assert b64decode(by_type["image"].thumbnail.removeprefix("data:image/jpeg;base64,"))[:2] == b"\xff\xd8"
    assert b64decode(by_type["av"].waveform.removeprefix("data:image/png;base64,"))[:4] == b"\x89PNG"
    assert by_type["av"].time_range == "00:00:02-00:00:04"


def test_masked_material_has_no_preview_even_once_cached(ask, reader):
    ask(QUESTION, reader, params=PREVIEWS)
    reply = ask(QUESTION, reader.with_access(Access(frozenset())), params=PREVIEWS)
    assert {"image", "av"} <= {citation.type for citation in reply.citations}
    assert "mascarados" in reply.answer
    assert "base64" not in reply.model_dump_json()
    assert "529.982" not in reply.model_dump_json()


def test_a_missing_original_costs_only_its_preview(ask, tmp_path):
    home = lexical_home(tmp_path)
    hold_scan(home, "O aluguel do quiosque vence no dia 20.", "Publico")
    [copy] = Reader(home).library.copies()
    home.original(copy.sha256).unlink()
    [citation] = ask(QUESTION, Reader(home), params=PREVIEWS).citations
    assert citation.thumbnail is None


def test_a_doubtful_amount_is_said(reader):
    [scan] = [held for held in reader.library.chunks() if held.chunk.media == "image"]
    scan.chunk = replace(scan.chunk, flags=["doubtful_amount: R$ 6OO,00"])
    assert caveats(Extract(scan, [scan])) == ["Leitura por OCR duvidosa de R$ 6OO,00: confira na imagem."]


def test_asking_again_gives_the_same_answer(ask, reader):
    first, again = (ask(QUESTION, one, params=PREVIEWS) for one in (reader, Reader(reader.home)))
    timeless = {"trace": {"__all__": {"ms"}}}
    assert first.model_dump(exclude=timeless) == again.model_dump(exclude=timeless)
    [selection] = [stage for stage in first.trace if stage.stage == "selection"]
    assert selection.unit_ids == [citation.unit_id for citation in first.citations]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"question": "  "}, "question"),
        ({"question": "a\0"}, "question"),
        ({"mode": "hybrid"}, "mode"),
        ({"filters": {"sector": "obras"}}, "sector"),
        ({"params": {"max_citations_total": 0}}, "max_citations_total"),
        ({"params": {"external_weight": 1.5}}, "external_weight"),
    ],
)
def test_a_bad_request_names_its_field(fields, named):
    with pytest.raises(ValidationError) as error:
        AskRequest(**{"question": QUESTION, **fields})
    assert error.value.errors()[0]["loc"][-1] == named
