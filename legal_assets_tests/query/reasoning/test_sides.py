"""With no known winner, a passage must still land on the side that it supports."""

from legal_assets.query import reasoning
from legal_assets.query.reader import Reader
from legal_assets_tests.decisions import acordao, hold_decisions
from legal_assets_tests.homes import lexical_home

FOR = "A jurisprudência entende que é nula a revista da mochila feita sem fundada suspeita do policial."
DENIES = "A jurisprudência entende que a revista da mochila em aeroporto internacional não enseja nulidade."
REFUSED = "A jurisprudência entende que a revista nula da mochila se convalida pela confissão posterior."
BARS = "2. Súmula 7/STJ. 3. Súmula 182/STJ. 4. Agravo não conhecido."


def test_neither_a_denial_in_other_words_nor_a_refused_habeas_corpus_is_a_step(tmp_path):
    home = lexical_home(tmp_path)
    decisions = [
        acordao(1, ementa=f"PENAL. 1. {FOR}"),
        acordao(2, ementa=f"PENAL. 1. {DENIES}"),
        acordao(3, siglaClasse="AgRg no HC", ementa=f"PENAL. 1. {REFUSED} {BARS}"),
    ]
    hold_decisions(home, decisions)
    chain = reasoning.get_optimal_argument(Reader(home), "", "É nula a revista da mochila?")
    assert [step.supporting_decisions[0].quote for step in chain.argument_steps] == [FOR]
    assert DENIES in [counter.decisions[0].quote for counter in chain.counter_arguments]
