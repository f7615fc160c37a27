import pytest

from legal_assets.query.verify import verify


def only(library, text):
    [entry] = verify(library, text)["references"]
    assert entry["text"] == text[entry["start"] : entry["end"]]
    return entry


@pytest.mark.parametrize(
    ("cited", "status", "warning"),
    [
        ("art. 2º, II, da Lei 9.000/95", "found", None),
        ("art. 4º da Lei 9.000/95", "found", "vetado"),
        ("art. 5º da Lei 9.000/95", "found", "Revogado pela Lei nº 13.000/2014, art. 2º, I"),
        ("art. 6º da Lei 9.000/95", "found", "a partir de 1º de janeiro de 2090"),
        ("arts. 5º a 7º da Lei 9.000/95", "found", "revogado: art. 5º"),
        ("art. 3º-A da Lei 9.000/95", "found", "transcrito em Lei nº 11.000/2004"),
        ("art. 99 da Lei 9.000/95", "not_found", "não tem art. 99"),
        ("arts. 5º a 99 da Lei 9.000/95", "not_found", "não tem art. 99"),
        ("art. 2º, XL, da Lei 9.000/95", "not_found", "não tem art. 2º, XL"),
        ("Lei 9.000/96", "mismatch", "Lei nº 9.000/1995"),
        ("Lei nº 9.000, de 17 de março de 1995", "mismatch", "16/03/1995"),
        ("processo 0715337-39.2014.8.01.0001", "mismatch", "dígitos verificadores"),
        ("art. 1º", "ambiguous", "de que norma"),
        # The corpus cannot say.
        ("art. 2º, III, da Lei 9.000/95", "not_covered", "publicação original"),
        ("art. 7º-A da Lei 9.000/95", "not_covered", "publicação original"),
        ("art. 4º, I, da Lei 9.000/95", "not_covered", "foi vetado"),
        ("art. 99 da Lei 7.000/82", "not_covered", "só um trecho"),
        ("art. 99 da Lei Estadual 9.000/95", "not_covered", None),
        ("art. 9.999 do Código Penal", "not_covered", None),
        ("art. 1º da Lei 1.111/50", "not_covered", "Revogado pela Lei nº 13.000/2014"),
        ("REsp 1.234.567/SP", "not_covered", None),
        ("Súmula 9.999/STJ", "not_covered", None),
    ],
)
def test_status_and_warning(library, cited, status, warning):
    entry = only(library, f"Invoca-se o {cited}, como se vê.")
    assert entry["status"] == status
    assert warning in " ".join(entry["warnings"]) if warning else entry["warnings"] == []


def test_an_act_held_only_in_quotations_never_lacks_a_provision(holding):
    assert only(holding("first"), "o art. 99 da Lei 9.000/95")["status"] == "not_covered"


def test_a_provision_is_not_called_missing_from_an_act_that_was_only_inferred(library):
    text = "Pela Lei 9.000/95, vale o art. 99 do mesmo diploma."
    assert verify(library, text)["references"][-1]["status"] == "ambiguous"


def test_a_quotation_may_begin_with_the_article_o(library):
    assert only(library, "O art. 40 da Lei 7.000/82 diz: “O mercado abre às seis horas”.")["warnings"] == [
        "Dispositivo revogado.",
        "Revogado pela Lei nº 13.000/2014, art. 2º, III.",
    ]


def test_each_provision_of_a_list_has_its_own_entry(library):
    result = verify(library, "os arts. 1º e 99 da Lei 9.000/95")
    assert [(one["target"], one["status"]) for one in result["references"]] == [
        ("LEI-9000-1995#ART-1", "found"),
        ("LEI-9000-1995#ART-99", "not_found"),
    ]
    assert result["summary"] == {"found": 1, "not_found": 1, "warned": 1}


def test_an_empty_home_lists_every_reference(holding):
    entries = verify(holding(), "O art. 14 do CDC, a LGPD, o art. 3º, o REsp 1.234/SP e a Súmula 7.")[
        "references"
    ]
    assert [one["kind"] for one in entries] == ["provision", "act", "provision", "decision", "sumula"]
    assert {one["status"] for one in entries} == {"not_covered"}


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("O {} dispõe: “manter limpa a banca durante todo o horário da feira”.", None),
        ("O {} dispõe: “São deveres do feirante: I - MANTER LIMPA a banca (...) da feira” (grifei).", None),
        ("Diz o {}:\nArt. 2º São deveres do feirante: I - manter limpa a banca [...]", None),
        ("Violou o {} ao dizer ao fiscal “não vou varrer coisa nenhuma hoje”.", None),
        ("Vale o {}. A testemunha afirmou: “não vi ninguém varrer a banca”.", None),
        (
            "O {} dispõe: “manter limpa a rua durante todo o horário da feira”.",
            "“limpa a banca durante todo”",
        ),
        (
            '"Manter limpa a banca durante metade do horário da feira" ({}).',
            "onde se lê “banca durante metade do",
        ),
        ("O {} dispõe: “o feirante responde em dobro por qualquer dano”.", "não encontrei essas palavras"),
        (
            "Com o {}, recorre-se do acórdão local, assim ementado: “APELAÇÃO. FEIRA LIVRE. MULTA”.",
            None,
        ),
        ("O {} manda: “afixar os preços em local visível”.", "essas palavras são de art. 2º, II"),
    ],
)
def test_quotations(library, text, warning):
    entry = only(library, text.format("art. 2º, I, da Lei 9.000/95"))
    assert entry["status"] == "found"
    assert warning in " ".join(entry["warnings"]) if warning else entry["warnings"] == []


def test_a_quotation_of_the_latest_wording_is_right_though_the_copy_is_old(library):
    entry = only(library, "O art. 3º da Lei 9.000/95 diz: “O prazo da licença é de cinco anos”.")
    assert not any("citação" in warning for warning in entry["warnings"])
    entry = only(library, "O art. 3º da Lei 9.000/95 diz: “O prazo da licença é de um ano”.")
    assert "reproduz uma redação anterior" in entry["warnings"][-1]
