"""The viewer in headless Chromium, over a real server. Any script error or CSP violation fails the test."""

import pytest

from legal_assets.interfaces.api.app import create_app
from legal_assets_tests.homes import hold, hold_text, lexical_home
from legal_assets_tests.planted import corpus_of, hold_decisions, hold_recording, hold_scan, pdf, serving

LAW = [
    "LEI Nº 99.301, DE 10 DE JANEIRO DE 2010",
    "O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:",
    "Art. 1º São deveres do jangadeiro:",
    "I - usar colete;",
    "II - levar apito.",
    "Art. 2º É proibida a vela de lona.",
    "Art. 3º A Lei nº 99.300, de 5 de maio de 2009, passa a vigorar acrescida do seguinte art. 7º-A:",
    "“Art. 7º-A. O farol fica aceso até o amanhecer.”",
    "Art. 4º Esta Lei entra em vigor na data de sua publicação.",
    "Brasília, 10 de janeiro de 2010.",
]
REPEAL = """LEI Nº 99.302, DE 5 DE MARÇO DE 2015

Art. 1º Fica revogado o art. 2º da Lei nº 99.301, de 10 de janeiro de 2010.

Art. 2º Esta Lei entra em vigor na data de sua publicação.
"""
FUTURE = """LEI Nº 99.303, DE 5 DE MARÇO DE 2016

Art. 1º O art. 1º da Lei nº 99.301, de 2010, passa a vigorar com a seguinte redação:
“Art. 1º ..........
I - usar boia;
..........” (NR)

Art. 2º Esta Lei entra em vigor em 1º de janeiro de 2090.
"""
CRIMES = [
    "LEI Nº 99.304, DE 10 DE JANEIRO DE 2011",
    "O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:",
    "CAPÍTULO I",
    "DOS CRIMES",
    "Art. 1º Furar casco alheio:",
    "Pena - detenção, de um a dois anos.",
    "Art. 2º Quem descumpre o art. 1º, II, da Lei nº 99.301, de 2010, responde como no art. 1º desta Lei.",
    "Art. 3º Esta Lei entra em vigor na data de sua publicação.",
]
MARKUP = 'O estaleiro mandou o modelo <img src="x"> e <b>negrito</b> & <script>document.title = "x"</script>.'


@pytest.fixture(scope="session")
def harbour(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("harbour"))
    hold(home, pdf(home, "lei.pdf", LAW), pdf(home, "crimes.pdf", CRIMES))
    hold_text(home, "revogacao.txt", REPEAL)
    hold_text(home, "futura.txt", FUTURE)
    hold_text(home, "estaleiro.txt", MARKUP)
    hold_recording(home, ["Bom dia a todos.", "A regata começa no sábado."], "Publico")
    hold_scan(home, "O fiador da marina tem o CPF 529.982.247-25.", "Interno")
    hold_decisions(home, "público", 7001, "Publico")
    return home


@pytest.fixture(scope="module")
def site(harbour):
    with serving(create_app(corpus_of(harbour))) as url:
        yield url


@pytest.fixture
def page(browser, site):
    problems = []
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(viewport={"width": 1300, "height": 800}, permissions=permissions) as context:
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and problems.append(said.text))
        page.on(
            "request", lambda sent: site in sent.url or sent.url[:5] == "data:" or problems.append(sent.url)
        )
        page.goto(site)
        yield page
    assert problems == []
