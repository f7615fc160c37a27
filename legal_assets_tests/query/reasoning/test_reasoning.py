import pytest

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.query import reasoning
from legal_assets.query.access import Access
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.rates import Tally, trend_of
from legal_assets.query.reasoning.results import Period
from legal_assets_tests.decisions import (
    FATOS,
    NOT_PRESUMED,
    PERGUNTA,
    acordao,
    flight_cases,
    hold_decisions,
    sentenca,
)
from legal_assets_tests.homes import hold_text, lexical_home

CDC = "LEI Nº 8.078, DE 11 DE SETEMBRO DE 1990\nArt. 14. O fornecedor de serviços responde por danos."
TAX = "A dissolução irregular da empresa autoriza o redirecionamento da execução fiscal"


@pytest.fixture(scope="module")
def owner(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("home"))
    hold_decisions(home, flight_cases())
    hold_text(home, "cdc.txt", CDC)
    secret = "O voo cancelado do passageiro Segredo constitui fortuito interno e enseja dano moral."
    for number, level in ((20, "Confidencial"), (21, "Interno")):
        hold_decisions(
            home,
            [sentenca(number, secret, "JULGO PROCEDENTE o pedido.")],
            f"{level}.jsonl",
            sensitivity=level,
        )
    hold_decisions(
        home, [acordao(5, ministroRelator="CORA SIGILO")], "judge.jsonl", sensitivity="Confidencial"
    )
    return Reader(home)


@pytest.fixture(scope="module")
def reader(owner):
    return owner.with_access(Access(scopes=frozenset()))


@pytest.fixture(scope="module")
def chain(reader):
    return reasoning.compose_legal_argument(reader, FATOS, PERGUNTA)


def test_steps_are_verified_and_name_their_provision(chain):
    [step] = chain.argument_steps
    assert (step.criterion, step.verified) == ("Dano moral", True) and step.fact in FATOS
    assert step.dispositivo == "Código de Defesa do Consumidor, art. 14"


def test_a_rate_is_that_of_the_decisions_listed_for_it(reader, chain):
    for step in chain.argument_steps:
        counted = reasoning.counted_decisions(reader, step.criterion_id)
        assert (
            (step.wins, step.n, step.success_rate)
            == (counted.wins, len(counted.decisions), 1.0)
            == (6, 6, 1.0)
        )
    refused = reasoning.counted_decisions(reader, "dano moral não configurado")
    assert (refused.wins, refused.n, refused.success_rate) == (0, 2, None)


def test_a_higher_courts_contrary_thesis_comes_first_marked_as_second_hand(chain):
    counter = chain.counter_arguments[0]
    assert (counter.decisions[0].quote, counter.higher_court) == (NOT_PRESUMED, True)
    assert (counter.decisions[0].second_hand, counter.decisions[0].verified, counter.verified) == (
        True,
        False,
        False,
    )
    assert (counter.divergence_score, counter.dissenting_ministers) == (0.25, [])
    assert chain.overall_strength < 0.5


def test_every_claim_has_a_node_and_a_verbatim_quote(reader, chain):
    claims = len(chain.argument_steps) + len(chain.counter_arguments) + len(chain.temporal_strength) + 1
    assert [entry.claim_index for entry in chain.provenance] == list(range(claims))
    for entry in chain.provenance:
        assert reasoning.get_node(reader, entry.graph_node_id).type == entry.graph_node_type
        assert entry.quote in reasoning.get_node(reader, entry.source_node_id).text


def test_every_edge_leads_to_a_node_that_opens(reader, chain):
    for start in (chain.anchor_decision.node_id, "decision:STJ-RESP-900002-20200310"):
        for edge in reasoning.get_node(reader, start).edges:
            assert reasoning.get_node(reader, edge.node_id).edges
    assert "fornecedor de serviços" in reasoning.get_node(reader, "provision:LEI-8078-1990#ART-14").text


def test_a_judge_with_only_second_hand_ementas_gets_no_rate(reader):
    argument = reasoning.get_optimal_argument_by_ministro(
        reader, FATOS, PERGUNTA, "min. ana prado", "3a Turma"
    )
    assert [decision.processo for decision in argument.second_hand_decisions] == ["REsp 900.001/MG"]
    assert (argument.argument_steps, argument.minister_delta.delta) == ([], None)
    assert any("insuficiente para uma taxa" in note for note in argument.coverage.notes)


def test_a_subject_that_is_not_held_gets_no_argument(reader):
    argument = reasoning.get_optimal_argument(reader, "Plantei soja", "Cabe patente de semente transgênica?")
    assert (argument.argument_steps, argument.anchor_decision, argument.overall_strength) == ([], None, None)
    assert argument.coverage.notes[0].startswith("Não encontrei")


def test_an_empty_home_says_so(tmp_path):
    assert (
        reasoning.compose_legal_argument(Reader(lexical_home(tmp_path)), FATOS, PERGUNTA).coverage.decisions
        == 0
    )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda r: reasoning.get_ministro_profile(r, "Bruno Telles"),
            NotFoundError,
            "Sugestões: Bruno Teles",
        ),
        (
            lambda r: reasoning.search_jurisprudence(r, "voo", turma="9a Turma"),
            NotFoundError,
            "Terceira Turma",
        ),
        (lambda r: reasoning.get_ministro_profile(r, "Reis"), UsageError, "mais de um"),
        (lambda r: reasoning.compose_legal_argument(r, " ", ""), UsageError, "empty"),
        (lambda r: reasoning.search_jurisprudence(r, "voo", k=0), UsageError, "k:"),
        (lambda r: reasoning.find_similar_cases(r), UsageError, "either"),
        (lambda r: reasoning.get_temporal_evolution(r, "usucapião"), NotFoundError, "criterion"),
        (lambda r: reasoning.get_node(r, "provision:LEI-8078-1990#ART-999"), NotFoundError, "no node"),
    ],
)
def test_wrong_input_names_its_cause(reader, call, error, message):
    with pytest.raises(error, match=message):
        call(reader)


@pytest.mark.parametrize(
    ("decision", "quote", "status"),
    [
        ("REsp 900.002", TAX.replace(" ", "\n "), "verified"),
        ("STJ-RESP-900002-20200310", f"“{TAX}”", "verified"),
        ("REsp 900.002", TAX.replace("autoriza", "não autoriza"), "quote_not_found"),
        ("REsp 900.002", "regular da empresa autoriza", "quote_not_found"),
        ("REsp 900.002", " ", "quote_not_found"),
        ("REsp 900.002, Rel. Min. Ana Prado Lima", TAX, "mismatch"),
        ("AgInt no REsp 900.002", TAX, "mismatch"),
        ("REsp 900.001/MG", NOT_PRESUMED, "second_hand"),
        ("REsp 900.001/SP", NOT_PRESUMED, "mismatch"),
        ("REsp 123.456/SP", TAX, "not_held"),
    ],
)
def test_verification(reader, decision, quote, status):
    [checked] = reasoning.verify_legal_claims(
        reader, [reasoning.LegalClaim(decision=decision, quote=quote)]
    ).claims
    assert (checked.status, checked.verified) == (status, status == "verified")


def test_hidden_and_masked_decisions_are_in_no_count_quote_or_suggestion(owner, reader, chain):
    assert reasoning.counted_decisions(owner, "fortuito interno").n == 8
    assert reasoning.counted_decisions(reader, "fortuito interno").n == 6
    assert "Segredo" not in chain.model_dump_json()
    assert reasoning.get_node(owner, "decision:TJSP-00000201120248260100-20241105").text
    with pytest.raises(NotFoundError):
        reasoning.get_node(reader, "decision:TJSP-00000201120248260100-20241105")
    with pytest.raises(NotFoundError) as unknown:
        reasoning.get_ministro_profile(reader, "Cora Sigila")
    assert "Sigilo" not in str(unknown.value)


def test_a_dissenter_is_named_with_the_decision_that_shows_it(reader):
    [dissent] = reasoning.get_divergencias(reader, TAX).divergences[0].dissents
    assert (dissent.ministro, dissent.kind) == ("Ana Prado Lima", "voto_vencido")
    assert "vencida a Sra. Ministra Ana Prado Lima" in dissent.decision.quote
    profile = reasoning.get_ministro_profile(reader, "ANA PRADO LIMA")
    assert ([d.processo for d in profile.outvoted_in], profile.n) == (["REsp 900.002"], 0)


def test_a_criterion_that_goes_both_ways_is_shown_with_each_sides_decisions(reader):
    split = next(
        x for x in reasoning.get_divergencias(reader, PERGUNTA).divergences if x.criterion == "Dano moral"
    )
    assert (split.divergence_score, split.n) == (0.25, 8)
    assert [{one.winner for one in side} for side in (split.for_claimant, split.against_claimant)] == [
        {"autor"},
        {"reu"},
    ]


def test_search_and_similar_cases(reader):
    found = reasoning.search_jurisprudence(reader, PERGUNTA, tribunal="stj").decisions
    assert [(decision.processo, decision.verified) for decision in found] == [("REsp 900.001/MG", False)]
    similar = reasoning.find_similar_cases(reader, decision="0000001-11.2024.8.26.0100").similar_cases
    assert [case.winner for case in similar] == ["autor"] * 5
    assert "Fortuito interno" in similar[0].shared and all(
        "0000001-" not in case.processo for case in similar
    )


def test_graph_modes(reader):
    [cdc] = reader.library.documents(["LEI-8078-1990"])
    article = reader.library.provision(cdc, "ART-14")
    applying = reasoning.local_neighbours(reader, article)
    assert applying and all("art. 14" in held.chunk.text for held in applying)
    assert article[0].key in [held.key for held in reasoning.local_neighbours(reader, applying)]
    (community, members), *_ = reasoning.global_evidence(reader, PERGUNTA)
    assert members and all("voo" in held.chunk.text.lower() for held in members)
    assert reasoning.get_node(reader, f"community:{community}").edge_count >= len(members)


def test_the_wilson_interval_and_the_smallest_sample():
    assert Tally(8, 10).rate.interval == (0.4902, 0.9433)
    assert (Tally(4, 4).rate.success_rate, Tally(4, 5).rate.success_rate) == (None, 0.8)


@pytest.mark.parametrize(
    ("counts", "trend"),
    [
        ([(2, 40), (10, 40), (20, 40)], "growing"),
        ([(20, 40), (20, 100), (20, 400)], "declining"),
        ([(5, 20), (10, 40), (50, 200)], "stable"),
        ([(2, 40), (30, 40)], "insufficient_data"),
        ([(2, 40), (30, 40), (9, 9)], "insufficient_data"),
        ([(0, 40), (1, 40), (5, 40)], "insufficient_data"),
    ],
)
def test_a_trend_is_in_the_share_and_needs_enough_periods(counts, trend):
    periods = [
        Period(year=2020 + i, with_criterion=k, decisions=n, share=k / n) for i, (k, n) in enumerate(counts)
    ]
    assert trend_of(periods) == trend
