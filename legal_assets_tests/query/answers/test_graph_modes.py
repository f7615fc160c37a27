"""`local` adds the hits' neighbours, and `global` answers from communities of decisions."""

import pytest

from legal_assets.query.access import ANONYMOUS
from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import LAW, hold_decisions

BROAD = "Como os tribunais tratam o dano moral por atraso do aluguel de quiosque?"


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("graph"))
    hold_text(home, "lei.txt", LAW)
    hold_decisions(home, "público", 7001, "Publico")
    hold_decisions(home, "Pitangueira", 7021, "Confidencial")
    return Reader(home)


def stage(reply, name):
    [found] = [one for one in reply.trace if one.stage == name]
    return found


def test_local_adds_a_decision_that_applies_the_provision(ask, reader):
    question = "O aluguel vence no quinto dia útil?"
    assert [citation.kind for citation in ask(question, reader).citations] == ["act"]
    reply = ask(question, reader, mode="local")
    assert [citation.kind for citation in reply.citations[:2]] == ["act", "decision"]
    assert reply.citations[1].unit_id in stage(reply, "local").unit_ids
    assert "Fonte ligada" in reply.claims[1].text


def test_global_quotes_central_members_and_names_their_communities(ask, reader):
    reply = ask(BROAD, reader, mode="global")
    assert stage(reply, "global").community_ids
    assert {citation.kind for citation in reply.citations} == {"decision"}
    assert {citation.unit_id for citation in reply.citations} <= set(stage(reply, "global").unit_ids)


def test_global_without_decisions_still_answers(ask):
    reply = ask("Quais são os deveres do feirante?", mode="global")
    assert (stage(reply, "global").community_ids, reply.citations[0].kind) == ([], "act")


@pytest.mark.parametrize("mode", ["local", "global"])
def test_the_graph_keeps_the_policy_the_filters_and_the_silence(ask, reader, mode):
    public = ask(BROAD, reader.with_access(ANONYMOUS), mode=mode)
    assert "1907021" not in public.model_dump_json()
    assert "pitangueira" not in public.model_dump_json().lower()
    assert not ask(BROAD, reader, mode=mode, project_id="outro").citations
    assert not ask("Qual a capital da Austrália?", reader, mode=mode).citations
