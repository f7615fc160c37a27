"""Every quotation that a brief gives to a reference ends as confirmed, different or not checked."""

import random

import pytest

from legal_assets.core.errors import UsageError
from legal_assets.query.verify import verify
from legal_assets.query.verify.check import MOST_CITED, MOST_RANGES
from legal_assets.storage.library import Library
from legal_assets_tests.decisions import acordao, hold_decisions, sentenca
from legal_assets_tests.homes import hold_text, lexical_home

CAPUT = (
    "O fornecedor de serviços responde, independentemente da existência de culpa, pela reparação dos danos "
    "causados aos consumidores por defeitos relativos à prestação dos serviços."
)
WITHDRAWAL = "O consumidor pode desistir do contrato em 7 dias, sem a multa de R$ 100.000,00 do § 1º."
FILLER = [f"Art. {number}. Texto de enchimento.\n" for number in range(1, 49)]
LAW = f"""LEI Nº 8.078, DE 11 DE SETEMBRO DE 1990
Dispõe sobre a proteção do consumidor e dá outras providências.
{"".join(FILLER[:13])}Art. 14. {CAPUT}
§ 1º O serviço não é considerado defeituoso pela adoção de novas técnicas.
§ 2º O fornecedor só fica isento quando provar:
I - que o defeito inexiste;
II - a culpa exclusiva do consumidor ou de terceiro.
{"".join(FILLER[14:])}Art. 49. {WITHDRAWAL}
Art. 50. Esta Lei entra em vigor na data de sua publicação.
"""
HOLDING = "A fiança prestada sem a anuência do cônjuge é ineficaz por inteiro, apesar da boa-fé do credor."
EMENTA = f"CIVIL. LOCAÇÃO. FIANÇA SEM OUTORGA. INEFICÁCIA TOTAL.\n1. {HOLDING}\n2. Recurso provido."
SUMULA = "A simples devolução indevida de cheque caracteriza dano moral."
REASONING = "A manutenção da aeronave constitui fortuito interno, risco próprio da companhia aérea."
TRIAL = "processo 0000001-11.2024.8.26.0100"
TRUE = "responde, independentemente da existência de culpa"
INVENTED = "o fornecedor nunca responde por defeito do serviço"
ART = "art. 14 do CDC"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("home"))
    hold_text(home, "cdc.txt", LAW)
    decisions = [
        acordao(900001, ementa=EMENTA),
        acordao(900002, ementa=EMENTA, _secondHand=True),
        acordao(900003, ementa=EMENTA, siglaClasse="AgInt no REsp"),
        sentenca(1, REASONING, "JULGO PROCEDENTE o pedido."),
    ]
    hold_decisions(home, decisions)
    hold_decisions(home, [{"numero": 388, "enunciado": SUMULA, "tribunal": "STJ"}], "sumulas.jsonl")
    return Library(home.engine)


def checked(library, text):
    """Each quotation's status, in the text's order, once what every reply promises is asserted."""
    result, statuses = verify(library, text), {}
    for entry in result["references"]:
        for one in entry["quotations"]:
            assert one["text"] == text[one["start"] : one["end"]]
            assert (one["reason"] in entry["warnings"]) == (one["status"] != "confirmed")
            assert statuses.setdefault(one["start"], one["status"]) == one["status"]
    found = [statuses[start] for start in sorted(statuses)]
    for status in ("confirmed", "different", "not_checked"):
        assert result["summary"].get(f"quotations_{status}", 0) == found.count(status)
    return found


@pytest.mark.parametrize(
    "sentence",
    [
        "Nos termos do {ref}, “{words}”.",
        'Nos termos do {ref}, "{words}" (grifo nosso).',
        "Segundo o {ref}, «{words}».",
        "O {ref} prevê que ‘{words}’.",
        "O {ref} prevê que '{words}'.",
        'O {ref} é claro ao dizer que “{words}".',
        "O {ref} dispõe: “[...] {words} (...)” (destacamos).",
        "O {ref}, que a ré diz desconhecer, estabelece que “{words} (g.n.)”.",
        "“{words}” ({ref}).",
        "“{words}.” (grifei) ({ref})",
        "“{words}”, diz o {ref}.",
        "“{words}”, nos exatos termos do {ref}.",
        "Que “{words}” é o que estabelece o {ref}.",
        "Incide o {ref}, in verbis: {Words}.",
        "Incide o {ref}, in verbis\n\n{Words}.\n\nLogo, procede o pedido.",
        "Dispõe o {ref}:\r\n\r\n{Words}.\r\nLogo, procede o pedido.",
        "Incide o {ref}. Vejamos:\n“{words}”",
        "Incide o {ref}. Diz o dispositivo: “{words}”.",
        "Nos termos do\n{ref}, que rege o caso e\nprevê que “{words}”.",
        "Não se esqueça: “{ref}: {Words}”.",
    ],
)
@pytest.mark.parametrize(
    ("ref", "true"), [(ART, TRUE), ("CDC", TRUE), ("Súmula 388/STJ", SUMULA[:-1]), (TRIAL, REASONING[:-1])]
)
def test_each_way_of_quoting_confirms_true_words_and_catches_invented_ones(library, sentence, ref, true):
    for words, status in ((true, "confirmed"), (INVENTED, "different")):
        assert checked(library, sentence.format(ref=ref, words=words, Words=words.capitalize())) == [status]


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        (f"O {ART} diz “{TRUE}” e “{INVENTED}”.", "confirmed different"),
        (f"O {ART} diz “{TRUE}”. E acrescenta: “{INVENTED}”.", "confirmed different"),
        (f"“{INVENTED}” e “{TRUE}” ({ART}).", "different confirmed"),
        (f"O {ART} diz “{TRUE}”, e a Súmula 388/STJ diz “{SUMULA}”", "confirmed confirmed"),
        (f"O {ART} diz “{SUMULA[:-1]}”; segundo o art. 49 do CDC, “{TRUE}”.", "different different"),
        (f"O {ART}, aplicado no REsp 900.001, dispõe que “{TRUE}”.", "confirmed"),
        (f"Os arts. 14 e 49 do CDC dispõem: “{TRUE} [...] pode desistir do contrato”.", "confirmed"),
        (
            f"Dizem o {ART} e art. 49 do CDC:\nArt. 14. {CAPUT}\nArt. 49. {WITHDRAWAL}",
            "confirmed confirmed",
        ),
        (f"O {ART} é cristalino:\nArt. 14. {CAPUT}\n§ 1º O serviço é sempre defeituoso.", "different"),
        (f"Diz o {ART}: “§ 2º O fornecedor só fica isento quando provar: (...) II - a culpa”.", "confirmed"),
        # A number, a "não", or the order.
        ("O art. 49 do CDC dá o prazo de “7 dias”.", "confirmed"),
        ("O art. 49 do CDC dá o prazo de “30 dias”.", "different"),
        ("O art. 49 do CDC dá o prazo de “trinta dias”.", "different"),
        ("O art. 49 do CDC afasta a “multa de R$ 100”.", "different"),
        ("O art. 49 do CDC afasta a “multa de R$ 100.000”.", "confirmed"),
        ("O art. 49 do CDC afasta “a multa de R$ 100.000,00 do\n§ 2º deste artigo”.", "different"),
        (f"Pelo {ART}, o fornecedor “não responde”.", "different"),
        (f"Diz o {ART}: “O fornecedor de serviços [não] responde”.", "different"),
        (f"Diz o {ART}: “O fornecedor de serviços [a ré] responde”.", "confirmed"),
        (f"Pelo {ART}, o serviço “é considerado defeituoso pela adoção de novas técnicas”.", "different"),
        (f"Pelo {ART}, o serviço não “é considerado defeituoso pela adoção de novas técnicas”.", "confirmed"),
        (f"Diz o {ART}: “O serviço (...) é considerado defeituoso”.", "different"),
        (f"Diz o {ART}: “pela reparação dos danos [...] O fornecedor de serviços responde”.", "different"),
        # Decisions.
        (f"No REsp 900.001, o STJ decidiu que “{HOLDING}”", "confirmed"),
        (f"No REsp 900.001, o STJ decidiu que “{HOLDING.replace('ineficaz', 'eficaz')}”", "different"),
        (f"“{HOLDING}” (STJ, 3ª Turma, REsp 900.001, Rel. Min. Ana Prado Lima).", "confirmed"),
        (f"Nesse sentido: “{HOLDING} (REsp 900.001, j. 10/03/2020)”", "confirmed"),
        (
            f"Nesse sentido:\n\n{EMENTA}\n(STJ, REsp 900.001, Rel. Min. Ana Lima)\n\nProcede.",
            "confirmed",
        ),
        (f"Nesse sentido:\n{EMENTA.replace('provido', 'negado')} (REsp 900.001)", "different"),
        (f"Veja:\n{EMENTA} (REsp 900.001)\n\n{EMENTA} (REsp 900.004)", "confirmed not_checked"),
        # Terms, nicknames and other speakers.
        (f"O chamado “Pacote Anticrime” não alterou o {ART}.", ""),
        (f"O {ART} não traz o conceito de “consumidor” nem o de “fortuito interno”.", ""),
        ("A Lei 8.078/90 (“Código de Defesa do Consumidor” ou “Lei 8.078”) rege o caso.", ""),
        (f"O {ART} veda o “venire contra factum proprium”.", ""),
        (f"Contra o {ART}, a cláusula 5ª prevê que “a empresa fica livre de indenizar”.", ""),
        (f"Sobre o {ART}, ensina Fulano que “todo risco criado gera um dever”.", ""),
        (f"Com base no {ART}, requer:\na) a citação da ré;\nb) a condenação.", ""),
        (f"Pelo {ART}, a caixa d'água e o copo d’água de 20\" são produtos.", ""),
    ],
)
def test_what_is_a_quotation_and_whose(library, text, statuses):
    assert checked(library, text) == statuses.split()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"No REsp 900.001, o STJ decidiu que “{INVENTED}”.", "só tem a ementa"),
        (f"No REsp 900.002, o STJ decidiu que “{HOLDING}”", "segunda mão"),
        (f"No REsp 900.003, o STJ decidiu que “{HOLDING}”", "outra decisão do mesmo processo"),
        (f"No REsp 900.004, o STJ decidiu que “{HOLDING}”", "não tem o texto"),
        (f"O art. 927 do Código Civil dispõe: “{INVENTED}”.", "não tem o texto"),
        (f"A Súmula 388 dispõe: “{SUMULA}”", "ambígua"),
        (f"O {ART} dispõe: “{INVENTED}. Logo, procede.", "não se fecham"),
        (f"Viola o {ART} a placa com os dizeres “aqui ninguém devolve dinheiro algum”.", "outra fonte"),
        (f"O {ART} é cristalino:\nNinguém jamais indeniza coisa alguma.", "outra fonte"),
    ],
)
def test_what_cannot_be_checked_says_why(library, text, reason):
    assert checked(library, text) == ["not_checked"]
    assert reason in verify(library, text)["references"][0]["quotations"][0]["reason"]


def test_of_a_list_the_provision_that_has_the_words_takes_the_quotation(library):
    entries = verify(library, "Os arts. 14 e 49 do CDC dizem: “pode desistir do contrato”.")["references"]
    assert [len(entry["quotations"]) for entry in entries] == [0, 1]


def excerpts(seed):
    """A sentence that awaits its words, and a run of the cited text's own."""
    chance = random.Random(seed)
    texts = {ART: CAPUT, "art. 49 do CDC": WITHDRAWAL, "Súmula 388/STJ": SUMULA, "REsp 900.001": HOLDING}
    for _ in range(60):
        reference, text = chance.choice(list(texts.items()))
        words = text.split()
        start = chance.randrange(len(words) - 4)
        quoted = "{}".join(chance.choice(["“”", '""', "«»", "‘’", "''"]))
        forms = [f"Diz o {reference}: {quoted}.", f"Entende-se que {quoted} ({reference})."]
        yield chance, chance.choice(forms), words[start : chance.randint(start + 4, len(words))]


@pytest.mark.parametrize("seed", range(3))
def test_a_true_excerpt_is_always_confirmed(library, seed):
    for chance, sentence, words in excerpts(seed):
        if chance.random() < 0.5:
            words[chance.randrange(1, len(words) - 1)] = chance.choice(["[...]", "(...)", "…"])
        text = sentence.format(chance.choice([" ", "\n", "  "]).join(words))
        assert checked(library, text) == ["confirmed"], text


@pytest.mark.parametrize("seed", range(3))
def test_an_excerpt_with_one_word_changed_is_never_confirmed(library, seed):
    for chance, sentence, words in excerpts(seed):
        at = chance.randrange(len(words))
        words[at] = chance.choice(["sempre", "31", f"não {words[at]}", f"in{words[at]}"])
        text = sentence.format(" ".join(words))
        assert checked(library, text) in (["different"], ["not_checked"]), text


def test_a_repeated_citation_costs_no_more_queries_than_one(library, monkeypatch):
    queries, rows = [], library._rows
    monkeypatch.setattr(library, "_rows", lambda query: queries.append(query) or rows(query))
    verify(library, f"O {ART} diz “{INVENTED}”. ")
    once = len(queries)
    verify(library, f"O {ART} diz “{INVENTED}”. " * 50)
    assert len(queries) == 2 * once


@pytest.mark.parametrize(
    ("cited", "limit"), [("REsp {}/SP; ", MOST_CITED), ("arts. 1º a {} do CDC; ", MOST_RANGES)]
)
def test_too_many_different_citations_are_refused_before_any_look_up(cited, limit):
    with pytest.raises(UsageError, match=f"limits are {MOST_CITED} and {MOST_RANGES}"):
        verify(None, "".join(cited.format(100 + number) for number in range(limit + 1)))
