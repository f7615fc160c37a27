"""From the services' replies to batches, and once all the way to search."""

from datetime import UTC, date, datetime, timedelta

import dagster as dg
import pytest

from legal_assets.core.errors import UsageError
from legal_assets.defs.instance import open_instance
from legal_assets.defs.jobs import sync_laws
from legal_assets.defs.launch import finish_sync
from legal_assets.ingestion.sync.checks import stale_sources
from legal_assets.ingestion.sync.delivery import fetch_decisions
from legal_assets.ingestion.sync.laws import fetch_laws, resolve_act, years_to_list
from legal_assets.settings import Settings
from legal_assets.settings.ingesting import SourceSettings
from legal_assets.sources.planalto import paths_of
from legal_assets.sources.senado import Senado
from legal_assets.sources.service import UnexpectedReplyError
from legal_assets.sources.stj import Stj
from legal_assets.sources.texts import Planalto
from legal_assets.storage.home import Home
from legal_assets_tests.defs.runs import latest_run
from legal_assets_tests.homes import lexical_home
from legal_assets_tests.shared import shared_path
from legal_assets_tests.sources.services import BLOCK_PAGE, Reply, page
from legal_assets_tests.toy_acts import act, found_texts

LIST = "/senado/legislacao/lista"
PAGE = "/planalto/_ato2019-2022/2020/lei/l99101.htm"
URN = "urn:lex:br:federal:lei:2020-04-03;99101"

EMPTY_MONTH = (
    '[\r\n{"id": "", "ementa": "", "Obs": "Sem lançamentos para o mês de junho/2026"}\r\n}\r\n]'.encode()
)


def recorded(name):
    return shared_path(f"corpus/services/{name}").read_bytes()


def list_the_invented_act(services, edivs=""):
    row = {"id": "7", "numero": "99101", "anoassinatura": "2020"}
    services.play(LIST, {"ListaDocumento": {"documentos": {"documento": row}}})
    record = {"identificacao": {"urlDocumento": f"https://example.invalid/?urn={URN}"}, "edivs": edivs}
    services.play("/senado/legislacao/7", {"DetalheDocumento": {"documentos": {"documento": [record]}}})


def causes(fetched):
    return " ".join(f"{rejected.name}: {rejected.cause}" for rejected in fetched.intake.rejected)


def test_the_senados_recorded_replies(services):
    services.play(LIST, recorded("senado_legislacao_lista_lei_2024.json"))
    services.play("/senado/legislacao/40035256", recorded("senado_legislacao_detalhe_40035256.json"))
    with Senado(SourceSettings(**services.settings())) as senado:
        listed = senado.acts_of("LEI", 2024)
        details = senado.details(listed[-1])
    assert [listing.act_id for listing in listed] == ["LEI-15080-2024", "LEI-15081-2024", "LEI-15082-2024"]
    assert details.urn == "urn:lex:br:federal:lei:2024-12-30;15082"
    assert details.changes == {"LEI-9478-1997": ["ART-68-G"]}
    assert (details.amended_by, details.ending) == ((), None), "a veto message is neither"


def test_one_act_by_its_nickname_from_the_recorded_page_with_the_senado_down(services, tmp_path):
    services.play(LIST, Reply(status=503))
    services.play("/planalto/_ato2015-2018/2018/lei/l13709.htm", recorded("planalto_l13709.html"))
    fetched = fetch_laws(lexical_home(tmp_path, sources=services.settings()), laws=["LGPD"])
    assert [source.location.rpartition("/")[2] for source in fetched.intake.sources] == ["l13709.htm"]
    assert "HTTP 503" in fetched.warnings[0]


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("14133/2021", "_ato2019-2022/2021/lei/l14133.htm"),
        ("Lei nº 11.079, de 2004", "_ato2004-2006/2004/lei/l11079.htm"),
        ("cdc", "leis/l8078compilado.htm"),
        ("LC 214/2025", "leis/lcp/lcp214.htm"),
        ("Código Penal", "decreto-lei/del2848compilado.htm"),
        ("cf-1988", "constituicao/constituicao.htm"),
    ],
)
def test_where_the_planalto_keeps_an_act(typed, path):
    with Planalto(SourceSettings(planalto_url="base")) as planalto:
        assert planalto.urls(resolve_act(typed))[0] == f"base/{path}"


@pytest.mark.parametrize(
    ("act_id", "path"),
    [
        ("LEI-10826-2003", "leis/2003/l10.826.htm"),
        ("DEC-4340-2002", "decreto/2002/d4340.htm"),
        ("LEI-187-1936", "leis/1930-1949/l187.htm"),
        ("DL-9882-1946", "decreto-lei/1937-1946/del9882.htm"),
        ("MP-2164-41-2001", "mpv/2164-41.htm"),
        ("MP-239-2005", "_ato2004-2006/2005/mpv/239.htm"),
        ("LEI-8112-1990", "leis/l8112cons.htm"),
    ],
)
def test_the_planaltos_less_usual_addresses_are_tried(act_id, path):
    assert path in paths_of(act_id)


def test_what_names_no_act_is_refused():
    with pytest.raises(UsageError, match="14133/2021"):
        resolve_act("a lei nova")


def test_last_years_list_is_read_until_march():
    assert [years_to_list(date(2021, month, 1)) for month in (2, 3)] == [[2020, 2021], [2021]]


@pytest.mark.parametrize("reply", [BLOCK_PAGE, {"erro": "manutenção"}, []])
def test_a_list_that_is_not_one_is_never_nothing_new(services, tmp_path, reply):
    services.play(LIST, reply)
    assert "list of LEI" in causes(fetch_laws(lexical_home(tmp_path, sources=services.settings())))


@pytest.mark.parametrize(
    ("known_urn", "versions", "taken"),
    [
        (URN, ["Original", "Intermediate", "Current"], "Current"),
        (URN, ["Original", "Intermediate"], "Original"),
        (URN, ["Intermediate"], None),
        ("urn:stub", ["Current"], None),
    ],
)
def test_normas_stands_in_for_the_planalto(services, tmp_path, known_urn, versions, taken):
    list_the_invented_act(services)
    encodings = [{"version": v, "contentUrl": f"https://example.invalid/api/binario/{v}"} for v in versions]
    services.play("/normas/api/public/normas", {"legislationIdentifier": known_urn, "encoding": encodings})
    for version in versions:
        services.play(f"/api/public/binario/{version}", page(act("O balão é azul.")))
    fetched = fetch_laws(lexical_home(tmp_path, sources=services.settings()))
    assert [source.location.rpartition("/")[2] for source in fetched.intake.sources] == [taken] * bool(taken)
    assert ("LEI-99101-2020" in causes(fetched)) == (taken is None)
    assert ["may lack amendments" in warning for warning in fetched.warnings] == [True] * bool(taken)


def test_an_erratum_is_refused(services, tmp_path):
    erratum = shared_path("corpus/laws/html/lei_8078_1990_senado_errata_only.html").read_bytes()
    services.play("/planalto/leis/l8078compilado.htm", erratum)
    fetched = fetch_laws(lexical_home(tmp_path, sources=services.settings()), laws=["CDC"])
    assert "erratum" in causes(fetched)
    assert not fetched.intake.batches


def test_an_act_is_ingested_watched_and_never_replaced_by_a_fault(services, home):
    home = Home(
        home.path, Settings(ranking={"rerank": False}, sources=services.settings(watch=["99101/2020"]))
    )
    clause = "O art. 2º da Lei nº 99.001/2020 passa a vigorar com a seguinte redação:\n\n“Art. 2º Novo.”"
    items = {"item": [{"comentario": "Alteração", "dispositivo": f"Art. {n}, caput"} for n in (2, 9)]}
    ediv = {
        "comentario": "Declaração de Alteração Permanente",
        "nomeNormaAnterior": "Lei nº 99.001 de 10/01/2020",
        "itens": items,
    }
    list_the_invented_act(services, {"ediv": ediv})
    text = act("O balão é azul.", clause)

    def sync(reply):
        services.play(PAGE, reply)
        fetched = fetch_laws(home)
        return fetched, finish_sync(home, fetched.intake)

    services.play(PAGE, Reply(page(text), headers={"ETag": '"1"'}))
    assert fetch_laws(home).intake.batches, "fetched, and interrupted before its run"
    assert sync(Reply(page(text), headers={"ETag": '"1"'}))[1]["success"]
    missed = latest_run(home).offending("origin_classified_chunks.amendments_match_senado")
    assert [row["article"] for row in missed] == ["ART-9"]

    for same in (Reply(page(text), headers={"ETag": '"1"'}), page(text, "visitas = 2")):
        fetched, result = sync(same)
        assert (fetched.unchanged, result["documents"]) == (["LEI-99101-2020"], [])
    assert services.requests[PAGE][-1]["If-None-Match"] == '"1"'

    for fault, cause in [(BLOCK_PAGE, "block page"), (page(act("Outra.", number=99555)), "wrong act")]:
        [entry] = sync(fault)[1]["documents"]
        assert cause in entry["error"]
    assert found_texts(home, "balão")[0] == "Art. 1º O balão é azul."

    assert sync(page(text.replace("azul", "rosa")))[1]["success"]
    assert found_texts(home, "balão")[0] == "Art. 1º O balão é rosa."
    assert stale_sources(home) == []
    later = datetime.now(UTC) + timedelta(days=8)
    assert [row["source"] for row in stale_sources(home, later)] == ["list:senado", "LEI-99101-2020"]


def test_the_scheduled_job_fails_visibly_and_keeps_what_it_could_fetch(services, tmp_path):
    home = lexical_home(tmp_path, sources=services.settings(watch=["CDC"]))
    list_the_invented_act(services)
    services.play(PAGE, page(act("O balão é azul.")))
    with open_instance(home) as instance, pytest.raises(dg.Failure, match="LEI-8078-1990"):
        sync_laws.execute_in_process(instance=instance, resources={"home": home})
    assert len(list((home.path / "originals").glob("*/*"))) == 1


def test_the_stjs_files_are_fetched_once(services, tmp_path, waits):
    home = lexical_home(tmp_path, sources=services.settings(stj_datasets=["secao"]))
    names = {"tudo.zip": "ZIP", "20260531.json": "JSON", "20260630.json": "JSON", "20260731.json": "JSON"}
    files = [
        {"name": name, "format": kind, "url": f"https://example.invalid/d/{name}"}
        for name, kind in names.items()
    ]
    services.play("/stj/api/3/action/package_show", {"result": {"resources": files}})
    services.play("/d/20260531.json", recorded("stj_espelho_terceira_secao_2026_05.json"))
    services.play("/d/20260630.json", EMPTY_MONTH)
    services.play("/d/20260731.json", BLOCK_PAGE, [])

    first, second = fetch_decisions(home), fetch_decisions(home)
    assert [source.location.rpartition("/")[2] for source in first.intake.sources] == ["20260531.json"]
    assert "20260731.json: the STJ sent no JSON" in causes(first)
    assert (second.intake.sources, second.intake.rejected) == ([], [])
    assert [len(services.requests[f"/d/{name}"]) for name in names] == [0, 1, 1, 2]
    assert max(waits) > 9


@pytest.mark.parametrize(
    "content",
    [b'[{"id": "1", "ementa": "PROCESSO CIV', EMPTY_MONTH.replace(b'"ementa": ""', b'"ementa": "DANO."')],
)
def test_a_damaged_month_is_not_taken_for_an_empty_one(services, tmp_path, content):
    services.play("/d", content)
    with Stj(SourceSettings(**services.settings())) as stj, pytest.raises(UnexpectedReplyError):
        stj.download_decisions(f"{services.url}/d", tmp_path / "month")
