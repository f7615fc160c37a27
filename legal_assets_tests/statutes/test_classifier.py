import pytest
from pydantic import ValidationError

from legal_assets.core.errors import UsageError
from legal_assets.settings.ingesting import OriginSettings
from legal_assets.statutes import OriginClassifier, OriginRule, classify_chunk_origins, origin_stats
from legal_assets_tests.statutes.invented import act

BODY = """Art. 1º Aplica-se o Código Penal.
Art. 2º O Código Penal passa a vigorar acrescido do seguinte artigo:
“Art. 999. Montar banca sem licença.”"""


@pytest.mark.parametrize(
    ("text", "rule", "reference", "confidence"),
    [
        ("Art. 337-E do Código Penal", "codigo_penal_art337", "DL-2848-1940", "high"),
        ("Decreto-Lei nº 2.848 (Código Penal)", "codigo_penal_mention_dl", "DL-2848-1940", "high"),
        ("o CODIGO PENAL", "codigo_penal_mention_name", "DL-2848-1940", "medium"),
        ("Lei 13105", "cpc_lei", "LEI-13105-2015", "high"),
        ("Código de Processo Civil", "cpc_mention", "LEI-13105-2015", "medium"),
        ("Lei n.º 8.987", "lei_8987", "LEI-8987-1995", "medium"),
        ("Lei no 8.666/93", "lei_8666", "LEI-8666-1993", "medium"),
        ("Lei nº 10.520.", "lei_10520", "LEI-10520-2002", "medium"),
        ("Lei Federal nº 12.462", "lei_12462", "LEI-12462-2011", "medium"),
        ("Lei 11.079", "lei_11079", "LEI-11079-2004", "medium"),
    ],
)
def test_bare_text_is_judged_by_keyword(text, rule, reference, confidence):
    chunk = OriginClassifier().classify({"text": text})
    assert (chunk["origin_type"], chunk["is_external_material"]) == ("external", True)
    found = (chunk["origin_reason"], chunk["origin_reference"], chunk["origin_confidence"])
    assert found == (f"rule:{rule}", reference, confidence)


@pytest.mark.parametrize(
    "text", ["", None, "Art. 337 - A pena", "Lei 86.660", "Decreto-Lei 8.666", "Código Penal Militar"]
)
def test_bare_text_with_no_keyword_is_self(text):
    chunk = OriginClassifier().classify({"text": text})
    assert (chunk["origin_type"], chunk["origin_reference"]) == ("self", None)


def test_a_parsed_chunk_is_judged_by_its_structure():
    chunks = act(BODY).chunks
    classified, stats = classify_chunk_origins([chunk.to_dict() for chunk in chunks])
    assert classified == [chunk.to_dict() for chunk in chunks]
    assert stats == origin_stats(chunks)
    assert stats == {
        "total": 7,
        "self": 6,
        "external": 1,
        "external_refs": {"DL-2848-1940": 1},
        "rules_triggered": {"rule:clause_and_quotes": 1},
    }


def test_mentions_are_external_when_asked_but_never_an_acts_mention_of_itself():
    classifier = OriginClassifier.from_settings(OriginSettings(mentions_are_external=True))
    mention = act(BODY).chunks[3].to_dict()
    assert classifier.classify(mention)["origin_reason"] == "rule:codigo_penal_mention_name"
    assert classifier.classify({**mention, "document_id": "DL-2848-1940"})["origin_type"] == "self"


def test_configured_rules_join_the_built_in_ones_by_priority():
    rule = {
        "name": "feira",
        "pattern": "feira",
        "origin_reference": "X",
        "origin_reference_name": "Feiras",
        "priority": 4,
    }
    classifier = OriginClassifier.from_settings(OriginSettings(rules=[rule]))
    assert classifier.classify({"text": "feira e Lei 8.666"})["origin_reference"] == "X"
    assert classifier.classify({"text": "feira e Código Penal"})["origin_reference"] == "DL-2848-1940"


def test_a_broken_pattern_is_refused_by_name():
    with pytest.raises(UsageError, match="quebrada"):
        OriginClassifier([OriginRule("quebrada", "(", "X", "X")])
    with pytest.raises(ValidationError, match="regular expression"):
        OriginSettings(
            rules=[{"name": "a", "pattern": "(", "origin_reference": "X", "origin_reference_name": "X"}]
        )
