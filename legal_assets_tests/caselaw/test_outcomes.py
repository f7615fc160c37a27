import pytest

from legal_assets_tests.decisions import acordao, read_one, sentenca

THESIS = "1. A jurisprudência desta Corte entende que a fiança exige a anuência do cônjuge do fiador."


def decided(**fields):
    return read_one(acordao(**fields)).chunks[0].decision


@pytest.mark.parametrize(
    ("classe", "decisao", "outcome"),
    [
        ("REsp", "por unanimidade, dar provimento ao recurso especial", "provido"),
        ("REsp", "POR UNANIMIDADE, NEGAR-LHE PROVIMENTO", "desprovido"),
        ("REsp", "conheceu em parte do recurso e, nessa parte, deu-lhe provimento", "parcialmente_provido"),
        ("REsp", "conhecer em parte do recurso e, nessa parte, negar-lhe provimento", "desprovido"),
        ("AREsp", "conhecer do agravo para não conhecer do recurso especial", "nao_conhecido"),
        (
            "AgInt no AREsp",
            "dar provimento ao agravo interno para negar provimento ao recurso especial",
            "provido",
        ),
        ("REsp", "negar provimento ao recurso de A e dar provimento ao recurso de B", "outro"),
        ("REsp", "após o voto-vista negando provimento, por maioria, dar provimento ao recurso", "provido"),
        ("REsp", "dar provimento ao recurso, julgando prejudicado o agravo", "provido"),
        ("EDcl no REsp", "rejeitar os embargos de declaração", "outro"),
        ("MS", "denegar a segurança", "outro"),
        ("ProAfR no REsp", "afetar o processo ao rito dos recursos repetitivos", "outro"),
    ],
)
def test_the_outermost_appeal_gives_the_outcome(classe, decisao, outcome):
    assert decided(siglaClasse=classe, decisao=decisao, ementa="CIVIL. FIANÇA.").outcome == outcome


@pytest.mark.parametrize(
    ("ementa", "outcome"),
    [
        ("CIVIL. FIANÇA. RECURSO CONHECIDO E NÃO PROVIDO. DECISÃO UNÂNIME.", "desprovido"),
        (
            "CIVIL. 1. O tribunal deu provimento à apelação. 2. Recurso a que se nega provimento.",
            "desprovido",
        ),
        (
            "PENAL. 1. Agravo provido. Tese de julgamento: 1. O recurso não conhecido nada suspende.",
            "provido",
        ),
        ("CIVIL. FIANÇA. 1. A fiança exige a anuência do cônjuge.", None),
    ],
)
def test_an_ementa_alone_is_read_by_its_closing_words(ementa, outcome):
    assert decided(ementa=ementa).outcome == outcome


def test_embargos_filed_under_the_appeals_class_are_no_appeal():
    ementa = "EMBARGOS DE DECLARAÇÃO. TRIBUTÁRIO. 1. Nada há a sanar. 2. Embargos de declaração desprovidos."
    decision = decided(tribunal="TRF2", siglaClasse="Apelação", ementa=ementa)
    assert (decision.outcome, decision.merits) == ("outro", False)


def test_the_acordao_prevails_over_an_ementa_that_disagrees_and_says_so():
    ementa = f"CIVIL. {THESIS} 2. Recurso da autora provido."
    document = read_one(acordao(ementa=ementa, decisao="por unanimidade, negar provimento ao recurso"))
    assert (document.chunks[0].decision.outcome, document.chunks[0].decision.winner) == ("desprovido", None)
    assert "resultados diferentes" in document.info.details["warnings"][0]


@pytest.mark.parametrize(
    ("body", "merits"),
    [
        (
            "1. Rever a conclusão exige reexame de provas, vedado pela Súmula 7/STJ. 2. Agravo desprovido.",
            False,
        ),
        ("1. O acórdão segue a orientação do STJ. Incide a Súmula 83/STJ. 2. Recurso não conhecido.", True),
        (
            "1. A parte não impugnou a incidência da Súmula 83/STJ. Súmula 182/STJ. 2. Agravo não conhecido.",
            False,
        ),
        (f"{THESIS} 2. Quanto ao valor, incide a Súmula 7/STJ. 3. Recurso desprovido.", True),
        ("1. Houve omissão. 2. Recurso provido para determinar o retorno dos autos à origem.", False),
    ],
)
def test_merits(body, merits):
    assert decided(ementa=f"CIVIL. {body}").merits is merits


@pytest.mark.parametrize(
    ("classe", "header", "closing", "winner"),
    [
        ("REsp", "CIVIL.", "Recurso especial da ré provido.", "reu"),
        ("REsp", "CIVIL.", "Recurso especial da ré desprovido.", "autor"),
        ("REsp", "CIVIL.", "Recurso especial da ré parcialmente provido.", None),
        ("REsp", "CIVIL.", "Recurso especial provido.", None),
        ("REsp", "PREVIDENCIÁRIO. APOSENTADORIA.", "Recurso especial do INSS provido.", "reu"),
        ("REsp", "TRIBUTÁRIO. EXECUÇÃO FISCAL.", "Recurso especial da Fazenda provido.", "autor"),
        ("REsp", "CIVIL. DANO MORAL NÃO CONFIGURADO.", "Recurso especial provido.", "reu"),
        ("RMS", "ADMINISTRATIVO.", "Recurso ordinário provido.", "autor"),
        ("HC", "PENAL.", "Ordem concedida.", "defesa"),
        ("AgRg no HC", "PENAL.", "Agravo regimental desprovido.", "acusacao"),
        ("AgRg no HC", "PENAL.", "Agravo desprovido; habeas corpus não conhecido.", "acusacao"),
        ("AgRg no HC", "PENAL.", "Agravo desprovido, mantida a que não concedeu a ordem.", "acusacao"),
        ("AgRg no HC", "PENAL. Decisão que deixou de conceder a ordem.", "Agravo desprovido.", "acusacao"),
        ("AgRg no HC", "PENAL.", "Agravo regimental do Ministério Público desprovido.", "defesa"),
        (
            "AgInt no REsp",
            "SERVIDOR.",
            "Agravo interno da União provido, para negar provimento ao recurso especial.",
            "reu",
        ),
    ],
)
def test_the_winner_depends_on_who_appealed(classe, header, closing, winner):
    assert decided(siglaClasse=classe, ementa=f"{header} {THESIS} 2. {closing}").winner == winner


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ("JULGO PROCEDENTE o pedido e JULGO EXTINTO o processo.", ("procedente", True, "autor")),
        ("julgo procedente em parte a ação.", ("parcialmente_procedente", True, "autor")),
        ("JULGO IMPROCEDENTE o pedido e procedente o pedido contraposto.", ("improcedente", True, "reu")),
        ("HOMOLOGO o acordo e JULGO EXTINTO o feito, com resolução do mérito.", ("outro", False, None)),
    ],
)
def test_a_trial_ruling_is_not_confused_with_one_it_quotes(ruling, expected):
    quoting = "Nesse sentido:\n“Ação julgada improcedente. Recurso provido.” (TJSP, Rel. A, j. 1/2/2020)"
    decision = read_one(sentenca(1, quoting, ruling)).chunks[0].decision
    assert (decision.outcome, decision.merits, decision.winner) == expected
