"""What a sync fetches without being given its name."""

from datetime import date

import pytest

from legal_assets.ingestion.removal import remove
from legal_assets.ingestion.sync import laws
from legal_assets.ingestion.sync.laws import STARTER, fetch_laws, fetch_missing, fetch_starter
from legal_assets.query.corpus import Corpus
from legal_assets.query.reader import Reader
from legal_assets.sources.planalto import paths_of
from legal_assets_tests.command import run_json
from legal_assets_tests.homes import hold_sources, hold_text, lexical_home
from legal_assets_tests.toy_acts import act, found_texts, write

LIST = "/senado/legislacao/lista"
TODAY = date.today()
MONTHS = "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro".split()
MP = "MP-9901-2020"
AMENDS = (
    "O art. 1º da Lei nº 99.101, de 3 de abril de 2020, passa a vigorar com a seguinte redação:\n\n"
    "“Art. 1º O balão é rosa.” (NR)"
)


@pytest.fixture
def home(services, tmp_path):
    services.play(LIST, {"ListaDocumento": {"documentos": ""}})
    return lexical_home(tmp_path / "home", sources=services.settings())


def synced(home, fetch=fetch_laws, **arguments):
    """The names of the pages that came, and the warnings."""
    fetched = fetch(home, **arguments)
    assert fetched.intake.rejected == []
    hold_sources(home, fetched.intake.sources)
    return [source.location.rpartition("/")[2] for source in fetched.intake.sources], fetched.warnings


def provisional(note=""):
    text = act("A pipa é livre.", number=9901).replace("LEI Nº", "MEDIDA PROVISÓRIA Nº")
    return text.replace("Dispõe", f"{note}\n\nDispõe") if note else text


def record(services, number, vides=""):
    row = {"id": number, "numero": str(number), "anoassinatura": "2020"}
    services.play(LIST, {"ListaDocumento": {"documentos": {"documento": row}}})
    services.play(f"{LIST}?tipo=LEI&ano={TODAY.year}", {"ListaDocumento": {"documentos": ""}})
    services.play(f"{LIST}?tipo=LEI&ano={TODAY.year - 1}", {"ListaDocumento": {"documentos": ""}})
    details = {"identificacao": {}, "vides": vides and {"vide": vides}}
    services.play(
        f"/senado/legislacao/{number}", {"DetalheDocumento": {"documentos": {"documento": details}}}
    )


def later(comment, name, day):
    return {
        "comentario": comment,
        "nomeNormaPosterior": name,
        "datAssinatura": f"{day:%d/%m/%Y}",
        "itens": "",
    }


@pytest.mark.parametrize(
    ("note", "pages", "reason"),
    [
        ("Vigência encerrada", ["mpv9901.htm"], "perdeu a eficácia"),
        (
            "Convertida na Lei nº 99.102, de 2020",
            ["mpv9901.htm", "l99102.htm"],
            "convertida na Lei nº 99.102",
        ),
    ],
)
def test_a_medida_provisoria_is_followed_until_its_page_says_how_it_ended(
    services, home, note, pages, reason
):
    address = services.publish(MP, provisional())
    services.publish("LEI-99102-2020", act("A pipa é livre.", number=99102))
    synced(home, laws=[MP])
    assert synced(home)[0] == []
    services.publish(MP, provisional(note))
    assert synced(home)[0] == pages
    assert synced(home)[0] == []
    assert len(services.requests[address]) == 3
    [article] = Corpus(Reader(home)).show(f"{MP}#ART-1").chunks
    assert reason in " ".join(article.warnings)


@pytest.mark.parametrize(("day", "requests"), [(TODAY, 3), (date(2020, 7, 1), 1)])
def test_the_senados_word_brings_the_law_and_the_page_is_given_a_month(services, home, day, requests):
    address = services.publish(MP, provisional())
    services.publish("LEI-99102-2020", act("A pipa é livre.", number=99102))
    record(services, 9901, later("Declaração de Conversão em Lei", "Lei nº 99.102 de 01/07/2020", day))
    assert "does not show yet what the Senado records" in synced(home, laws=[MP])[1][0]
    assert [synced(home)[0], synced(home)[0]] == [["l99102.htm"], []]
    assert len(services.requests[address]) == requests


def test_a_held_act_is_fetched_again_until_its_page_shows_a_new_amendment(services, home):
    address = services.publish("LEI-99101-2020", act("O balão é azul."))
    synced(home, laws=["99101/2020"])
    signed = f"{TODAY.day} de {MONTHS[TODAY.month - 1]} de {TODAY.year}"
    text = act(AMENDS, number=99102).replace("3 DE ABRIL DE 2020", signed.upper())
    services.publish(
        f"LEI-99102-{TODAY.year}", text.replace("Brasília, 3 de abril de 2020", f"Brasília, {signed}")
    )
    row = {"id": "2", "numero": "99102", "anoassinatura": str(TODAY.year)}
    services.play(LIST, {"ListaDocumento": {"documentos": {"documento": row}}})

    assert synced(home)[0] == ["l99102.htm"]
    services.publish(
        "LEI-99101-2020", act(f"O balão é rosa. (Redação dada pela Lei nº 99.102, de {TODAY.year})")
    )
    assert [synced(home)[0], synced(home)[0]] == [["l99101.htm"], []]
    assert len(services.requests[address]) == 3


def test_a_text_with_no_note_of_the_amendments_that_the_senado_lists_is_warned_of(services, home):
    services.publish("LEI-99101-2020", act("O balão é azul."))
    record(services, 99101, later("Declaração de Alteração Permanente", "Lei nº 99.102 de 01/07/2020", TODAY))
    [warning] = synced(home, laws=["99101/2020"])[1]
    assert "shows no amendment, though the Senado lists LEI-99102-2020" in warning


def test_every_starter_act_has_an_address():
    assert [one for one in STARTER if not paths_of(one)] == ["CF-1988"]


def test_the_starter_resumes_and_is_watched_until_it_is_removed(services, home, monkeypatch):
    ids = [f"LEI-{number}-2020" for number in (99101, 99102, 99103)]
    monkeypatch.setattr(laws, "STARTER", ids)
    addresses = [services.publish(one, act("O balão é azul.", number=int(one[4:9]))) for one in ids]

    def interrupt(task, done, total):
        if (done, total) == (2, 3):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch_starter(home, interrupt)
    assert synced(home, fetch_starter)[0] == ["l99103.htm"]
    assert [len(services.requests[address]) for address in addresses] == [1, 1, 1]

    remove(home, "default", [ids[2]])
    synced(home)
    assert [len(services.requests[address]) for address in addresses] == [2, 2, 1]


def test_missing_acts_come_most_cited_first_and_an_absent_one_gives_way(services, home):
    for number, cited in enumerate([(99555, 99101, 99102), (99555, 99101), (99555,)], start=99201):
        articles = [f"Aplica-se a Lei nº {one}, de 2020." for one in cited]
        hold_text(home, f"{number}.txt", act(*articles, "Aplica-se a Lei nº 99.201, de 2020.", number=number))
    for number in (99101, 99102):
        services.publish(f"LEI-{number}-2020", act("O balão é azul.", number=number))
    pages, [warning] = synced(home, fetch_missing, limit=2)
    assert (pages, warning.partition(":")[0]) == (["l99101.htm"], "LEI-99555-2020")
    assert synced(home, fetch_missing, limit=1) == (["l99102.htm"], [])
    assert synced(home, fetch_missing) == ([], [])


def test_the_command_finishes_what_an_interrupted_one_fetched(services, home):
    hold_text(home, "altera.txt", act(AMENDS, number=99102))
    address = services.publish("LEI-99101-2020", act("O balão é azul."))
    urls = (f'{name} = "{value}"' for name, value in services.settings().items() if name.endswith("_url"))
    write(home.path / "config.toml", "\n".join(["[sources]", *urls]))
    assert fetch_missing(home).intake.batches
    [document] = run_json(home.path, "sync", "--missing")["documents"]
    assert (document["document_id"], len(services.requests[address])) == ("LEI-99101-2020", 1)
    assert any("O balão é" in text for text in found_texts(home, "balão"))
