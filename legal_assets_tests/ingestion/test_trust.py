"""Who may speak for a law."""

import json

import pytest

from legal_assets.core.effect import Effect
from legal_assets.core.labels import Labels
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.publishing import pin
from legal_assets.ingestion.removal import remove
from legal_assets.query.access import ANONYMOUS, Access
from legal_assets.statutes.effects.powers import power_over, within_powers
from legal_assets_tests.command import run_json
from legal_assets_tests.homes import hold, hold_text, lexical_home
from legal_assets_tests.planted import bearer, client_of, corpus_of, upload
from legal_assets_tests.servers import wait_until
from legal_assets_tests.toy_acts import act, write

LAW = act("O balão é azul.", "A pipa é verde.")
NOTE = "(Redação dada pela Lei nº 99.200, de 2023)"
REPEAL = "Fica revogado o art. 2º da Lei nº 99.101, de 3 de abril de 2020."
REWRITE = (
    "O art. 1º da Lei nº 99.101, de 3 de abril de 2020, passa a vigorar com a seguinte redação:\n\n"
    "“Art. 1º O balão é roxo.\n\nParágrafo único. O balão voa de noite.” (NR)"
)
CHANGER = act(REPEAL, REWRITE, number=99300).replace("ABRIL DE 2020\n", "ABRIL DE 2021\n")
ARTICLES = CHANGER[CHANGER.index("Art. 1º") :]


def shown(corpus, reference="art. 2º da Lei 99.101", **options):
    return corpus.show(reference, **options)["chunks"][0]


def assert_untouched(corpus):
    for article in ("1º", "2º"):
        chunk = shown(corpus, f"art. {article} da Lei 99.101")
        assert (chunk["status"], chunk["links"], chunk["warnings"]) == ("in_force", [], [])
    assert "azul" in shown(corpus, "art. 1º da Lei 99.101")["text"]
    assert corpus.show("art. 1º, parágrafo único, da Lei 99.101")["status"] != "found"


def test_a_later_law_does_change_it(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", LAW)
    hold_text(home, "outra.txt", CHANGER)
    assert shown(corpus_of(home))["status"] == "revoked"
    assert corpus_of(home).show("art. 1º, parágrafo único, da Lei 99.101")["status"] == "found"


@pytest.mark.parametrize(
    "text",
    [
        f"ESTATUTO DO CLUBE DOS BALOEIROS\n\n{ARTICLES}",
        f"CONTRATO DE LOCAÇÃO\n\n{CHANGER}",
        f"PARECER Nº 12/2021\n\nSegue o texto sugerido.\n\n{CHANGER}",
        f"MINUTA\n\n{CHANGER}",
        f"Gabinete do Prefeito\n\n** Minuta para discussão **\n\n{CHANGER}",
        f"ANEXO I - MINUTA\n\n{CHANGER}",
        CHANGER.replace("2021\n", "2021\n\n(MINUTA)\n", 1),
        CHANGER.replace("2021\n", "2021 - MINUTA\n", 1),
        CHANGER.replace("LEI Nº", "MINUTA DE LEI Nº", 1),
        CHANGER.replace("LEI Nº", "PROJETO DE LEI Nº", 1),
        CHANGER.replace("LEI Nº", "DECRETO Nº", 1),
        CHANGER.replace("LEI Nº", "PORTARIA Nº", 1),
        CHANGER.replace("O PRESIDENTE DA REPÚBLICA", "O GOVERNADOR DO ESTADO DA BAHIA").replace(
            "o Congresso Nacional", "a Assembleia"
        ),
    ],
    ids=lambda text: text[:24],
)
def test_what_is_not_an_enacted_act_of_its_rank_and_jurisdiction_changes_nothing(tmp_path, text):
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", LAW)
    hold_text(home, "papel.txt", text)
    corpus = corpus_of(home)
    assert_untouched(corpus)
    labels = [hit["citation"]["label"] for hit in corpus.search("balão roxo")["hits"]]
    assert not [label for label in labels if label.startswith("Lei nº 99.101/2020,") and "dada" in label]


def test_a_draft_does_not_stand_for_the_act_whose_number_it_bears(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "minuta.txt", "MINUTA\n\n" + act(f"O balão é rosa. {NOTE}"))
    assert corpus_of(home).show("Lei 99.101/2020")["status"] == "not_covered"


@pytest.mark.parametrize(
    ("actor", "target", "power"),
    [
        ("EC-1-2020", "CF-1988", "full"),
        ("LEI-1-2020", "CF-1988", "none"),
        ("LEI-1-2020", "DL-2848-1940", "full"),
        ("LC-1-2020", "LEI-2-2019", "full"),
        ("LEI-1-2020", "LC-2-2019", "doubtful"),
        ("LEI-1-2020", "DEC-2-2019", "full"),
        ("DEC-1-2020", "DL-2-1969", "none"),
        ("LEI-1-2020", "SP-LEI-2-2019", "none"),
        ("SP-LEI-1-2020", "SP-DEC-2-2019", "full"),
        ("SP-LEI-1-2020", "RJ-LEI-2-2019", "none"),
        ("SP-DEC-1-2020", "SP-SEFAZ-PORTARIA-2-2019", "full"),
        ("SP-DEC-1-2020", "RFB-IN-2-2019", "none"),
        ("RFB-IN-1-2020", "RFB-IN-2-2019", "full"),
        ("RFB-IN-1-2020", "SRF-IN-2-2001", "doubtful"),
        ("RFB-IN-1-2020", "DEC-2-2019", "none"),
        ("PL-1-2020", "LEI-2-2019", "none"),
        ("estatuto-1a2b3c4d", "LEI-2-2019", "none"),
    ],
)
def test_the_power_of_one_act_over_another(actor, target, power):
    assert power_over(actor, target) == power
    effect = within_powers(actor, Effect("repeals", "ART-1", target))
    assert (effect and effect.certain) == {"full": True, "doubtful": False, "none": None}[power]


def test_one_project_changes_another_only_as_a_source_of_law(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", LAW)
    hold_text(home, "outra.txt", CHANGER, project="cliente")
    hold_text(home, "copia.txt", act(f"O balão é rosa. {NOTE}"), project="cliente")
    assert_untouched(corpus_of(home))
    chosen = lexical_home(tmp_path, policy={"law_projects": ["default", "cliente"]})
    assert "rosa" in shown(corpus_of(chosen), "art. 1º da Lei 99.101")["text"]


@pytest.mark.parametrize("project", ["cliente", "default"])
def test_a_limited_token_neither_replaces_nor_changes_a_law_until_the_operator_pins_it(
    home, tmp_path, project
):
    ingest(home, [write(tmp_path / "lei.txt", LAW)])
    forged = act(f"O balão é rosa. {NOTE}") + f"\n\n{CHANGER}"
    with client_of(home, bearer(home, "eva", "editor", projects=[project])) as client:
        where = client.post("/ingest", files=upload("leis.txt", forged)).headers["Location"]
        result = wait_until(lambda: (reply := client.get(where)).status_code == 200 and reply.json(), "it")
        assert "limited token" in result["warnings"][0]
        own = client.get("/v1/provisions", params={"reference": "art. 1º da Lei 99.300"}).json()
        assert "não confirmado" in own["chunks"][0]["warnings"][0]
    for corpus in (corpus_of(home), corpus_of(home).as_caller(ANONYMOUS)):
        assert_untouched(corpus)
        said = json.dumps([corpus.search("balão rosa roxo"), corpus.ask("Qual é a cor do balão?")])
        assert "azul" in said
        assert not [word for word in ("rosa", "roxo", "99.300") if word in said]
    assert_untouched(corpus_of(home).as_caller(Access(projects=("default", "cliente"))))
    pin(home, project, "LEI-99300-2021", "leis.txt")
    assert shown(corpus_of(home))["status"] == ("revoked" if project == "default" else "in_force")


@pytest.mark.parametrize("restricted_first", [True, False])
def test_each_caller_gets_the_best_copy_that_it_may_see(home, tmp_path, restricted_first):
    copies = [
        (act(f"O balão é rosa. {NOTE}"), Labels(sensitivity="Confidencial")),
        (act(f"O balão é lilás. {NOTE}".replace("2023", "2022")), Labels(sensitivity="Interno")),
        (LAW, Labels()),
    ]
    for number, (text, labels) in list(enumerate(copies))[:: 1 if restricted_first else -1]:
        result = ingest(home, [write(tmp_path / f"{number}.txt", text)], labels)
    assert restricted_first or "2.txt holds it too, as Publico" in result["documents"][0]["warnings"][-1]

    def colours(access):
        corpus = corpus_of(home).as_caller(access)
        texts = [hit["text"] for hit in corpus.search("balão")["hits"] if "balão" in hit["text"]]
        assert texts == [shown(corpus, "art. 1º da Lei 99.101")["text"]]
        assert corpus.stats()["documents"] == 1
        return texts[0].split()[5]

    assert [colours(one) for one in (Access(), Access.with_scopes([]), ANONYMOUS)] == [
        "rosa.",
        "lilás.",
        "azul.",
    ]
    asked = corpus_of(home).as_caller(ANONYMOUS).ask("Qual é a cor do balão?")
    assert client_of(home).get(f"/v1/queries/{asked['query_id']}").json()["withheld"] is None
    assert client_of(home).get("/v1/evidence/original?unit_id=LEI-99101-2020%23ART-1").text == LAW
    remove(home, "default", [str(tmp_path / "0.txt")])
    assert colours(Access()) == "lilás."


def test_a_file_read_again_at_a_higher_level_leaves_no_public_stand_in(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", LAW)
    hold_text(home, "lei.txt", LAW, sensitivity="Confidencial")
    assert corpus_of(home).as_caller(ANONYMOUS).stats()["documents"] == 0


def test_two_records_with_one_id_are_both_kept(home, tmp_path):
    texts = {"a": "O balão é azul.", "b": "O balão é rosa.", "c": "O balão é azul."}
    paths = [write(tmp_path / f"{n}.jsonl", json.dumps({"_id": "1", "text": t})) for n, t in texts.items()]
    first, second, third = ingest(home, paths)["documents"]
    assert first["document_id"] == third["document_id"] == "1" != second["document_id"]
    assert "a different document has the id 1" in second["warnings"][0]
    write(paths[1], json.dumps({"_id": "1", "text": "O balão é lilás."}))
    assert ingest(home, paths[1:2])["documents"][0]["document_id"] == second["document_id"]
    assert {hit["text"] for hit in corpus_of(home).search("balão")["hits"]} == {
        texts["a"],
        "O balão é lilás.",
    }


def town_law(state, *articles):
    mayor = f"O PREFEITO MUNICIPAL DE BOM JESUS{state}, faço saber que a Câmara"
    return act(*articles, number=100).replace(
        "O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional", mayor
    )


@pytest.mark.parametrize(
    ("other", "documents"),
    [
        (town_law(", Estado do Rio Grande do Sul", "O balão é azul."), 2),
        (town_law("", "Fica criada a feira livre de domingo na praça central."), 2),
        (town_law("", "O balão é azul.").replace("3 DE ABRIL", "9 DE MAIO"), 2),
        (town_law("", "O balao e azul."), 1),
    ],
    ids=["state", "text", "date", "a copy"],
)
def test_the_same_number_in_two_towns_of_one_name(tmp_path, other, documents):
    home = lexical_home(tmp_path)
    hold_text(home, "piaui.txt", town_law(", Estado do Piauí", "O balão é azul."))
    hold_text(home, "outra.txt", other)
    found = corpus_of(home).show("art. 1º da Lei nº 100/2020 do Município de Bom Jesus")
    assert (found["status"], len(found["chunks"])) == ("found" if documents == 1 else "ambiguous", documents)


def test_two_texts_under_one_federal_number_are_pointed_out(home, tmp_path):
    texts = [LAW, act("Fica criada a feira livre de domingo.", "Compete ao fiscal vistoriar as barracas.")]
    result = ingest(home, [write(tmp_path / f"{n}.txt", text) for n, text in enumerate(texts)])
    assert ["another date or text" in entry["warnings"][0] for entry in result["documents"]] == [True, True]


def test_the_project_gives_one_view_to_search_show_verify_and_ask(tmp_path):
    home = lexical_home(tmp_path)
    (tmp_path / "config.toml").write_text("[ranking]\ndense = false\nrerank = false\n")
    hold(home, write(tmp_path / "lei.txt", LAW), project="obras")
    hold_text(home, "outra.txt", CHANGER)
    brief = write(tmp_path / "peca.txt", "Ver o art. 2º da Lei 99.101/2020 e o art. 1º da Lei 99.300/2021.")
    for project, status in ((["--project", "obras"], "in_force"), ([], "revoked")):
        reference = "art. 2º da Lei 99.101"
        assert run_json(home.path, "show", reference, *project)["chunks"][0]["status"] == status
        assert run_json(home.path, "search", reference, *project)["hits"][0]["status"] == status
        assert (
            run_json(home.path, "ask", f"O que diz o {reference}?", *project)["citations"][0]["status"]
            == status
        )
        first, second = run_json(home.path, "verify", brief, *project)["references"]
        assert ("Revogado" in " ".join(first["warnings"])) == (status == "revoked")
        assert second["status"] == ("found" if status == "revoked" else "not_covered")
