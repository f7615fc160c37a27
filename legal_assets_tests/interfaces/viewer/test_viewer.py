"""The viewer, used as a lawyer would."""

import io

import docx
import numpy
from PIL import Image
from playwright.sync_api import expect

from legal_assets.query.access import create_token
from legal_assets.storage.tokens import Tokens


def consult(page, typed):
    page.get_by_label("Faça uma pergunta").fill(typed)
    page.keyboard.press("Enter")
    result = page.locator("#consult-result")
    expect(result).to_have_attribute("aria-busy", "false")
    return result


def open_source(page, label):
    page.get_by_role("button", name=label).first.click()
    return page.locator("#source")


def copied(page, within, button):
    page.evaluate("navigator.clipboard.writeText('')")
    within.get_by_role("button", name=button).first.click()
    expect(page.locator("#toast")).to_have_text("Copiado.")
    return page.evaluate("navigator.clipboard.readText()")


def test_an_answer_opens_at_its_page_and_can_be_copied(page):
    result = consult(page, "Quais são os deveres do jangadeiro?")
    expect(result.locator(".badge")).to_have_text(["Em vigor", "Texto próprio"])
    assert copied(page, result, "Copiar citação") == (
        "“Art. 1º São deveres do jangadeiro:\nI - usar colete;\nII - levar apito.” "
        "(Lei nº 99.301/2010, art. 1º)"
    )
    source = open_source(page, "Lei nº 99.301/2010, art. 1º")
    expect(source.get_by_alt_text("Página 1 do original")).not_to_have_js_property("naturalWidth", 0)
    source.get_by_role("button", name="Próxima").click()
    expect(page.locator("#toast")).to_have_text("Esta é a última página.")
    with page.expect_download() as download:
        source.get_by_role("button", name="Baixar o original").click()
    assert download.value.suggested_filename == "lei.pdf"


def test_status_origin_and_silence_are_shown(page):
    expect(consult(page, "Até quando o farol fica aceso?")).to_contain_text("Texto de outra norma")
    revoked = consult(page, "É proibida a vela de lona?")
    expect(revoked).to_contain_text("Este texto não vale como regra")
    expect(revoked.locator("blockquote")).to_have_count(0)
    typed = consult(page, "art. 2º da Lei 99.301")
    expect(typed.locator("blockquote.void")).to_have_text("Art. 2º É proibida a vela de lona.")
    assert "(revogado)" in copied(page, typed, "Copiar citação")
    expect(consult(page, "art. 40 da Lei 99.301")).to_contain_text("não tem art. 40")
    silent = consult(page, "Qual o preço do colete?")
    expect(silent).to_contain_text("Não encontrei")
    silent.get_by_text("Ver os trechos mais próximos").click()
    expect(silent).to_contain_text("I - usar colete;")


def test_a_recording_plays_from_the_cited_second(page):
    consult(page, "Quando começa a regata?")
    source = open_source(page, "00:00:02-00:00:04")
    expect(source).to_contain_text("A partir de 00:00:02 · Falante 1")
    expect(page.locator("body")).not_to_contain_text("spk_")
    expect(source.locator("audio")).to_have_js_property("ended", True)
    # The recording is four seconds long.
    assert round(source.locator("audio").evaluate("player => player.duration")) == 2


def test_markup_in_a_document_stays_text(page):
    result = consult(page, "Que modelo o estaleiro mandou?")
    source = open_source(page, "estaleiro")
    for shown in (result, source):
        expect(shown.locator("blockquote")).to_contain_text('<img src="x"> e <b>negrito</b> & <script>')
        expect(shown.locator("blockquote :is(img, b, script)")).to_have_count(0)


def test_a_brief_is_checked(page):
    page.get_by_role("tab", name="Conferir peça").click()
    brief = "😀 <i>Ver</i>\no art. 1º, II, da Lei 99.301, o art. 2º da Lei 99.301 e o art. 40 da Lei 99.301."
    page.get_by_label("Cole a peça").fill(brief)
    page.keyboard.press("Control+Enter")
    result = page.locator("#check-result")
    expect(result.locator("article .badge")).to_have_text(["Não existe", "Revogado", "Localizada"])
    assert result.locator(".brief").text_content() == brief
    expect(result.locator(".mark.good")).to_have_text("art. 1º, II, da Lei 99.301")
    expect(open_source(page, "art. 1º, II")).to_contain_text("II - levar apito.")


def test_a_reference_with_an_invented_or_unchecked_quotation_is_never_green(page):
    page.get_by_role("tab", name="Conferir peça").click()
    page.get_by_label("Cole a peça").fill(
        "Nos termos do art. 1º, II, da Lei 99.301, “ninguém precisa levar coisa alguma”. "
        "O art. 1º da Lei 99.301 dispõe: “levar apito”. O art. 3º da Lei 1.234/50 diz: “é livre a pesca”."
    )
    page.keyboard.press("Control+Enter")
    result = page.locator("#check-result")
    expect(result.locator("blockquote .badge")).to_have_text(
        ["Texto diferente", "Texto não conferido", "Texto conferido"]
    )
    expect(result.locator(".mark.bad")).to_have_text(
        ["art. 1º, II, da Lei 99.301", "ninguém precisa levar coisa alguma"]
    )
    expect(result.locator(".mark.good").last).to_have_text("levar apito")


def test_each_claim_of_an_argument_opens_its_decision(page):
    page.get_by_role("tab", name="Argumentar").click()
    page.get_by_label("Conte os fatos").fill("O aluguel do quiosque atrasou.")
    page.get_by_label("Questão jurídica").fill("Cabe dano moral pelo atraso do aluguel?")
    page.keyboard.press("Enter")
    authority = page.locator("#argue-result article").first
    expect(authority).to_contain_text("Não vincula: acórdão do STJ", timeout=120_000)
    quote = authority.locator("blockquote").first.text_content()
    expect(open_source(page, "STJ, REsp").locator("mark")).to_have_text(quote)
    base = page.locator("#argue-result details", has_text="Decisões sobre o assunto")
    base.locator("summary").click()
    expect(base.locator(".listed")).to_have_count(int(base.locator("summary").text_content().split()[-1]))
    with page.expect_download() as download:
        page.get_by_role("button", name="Baixar em DOCX").click()
    assert any(quote in one.text for one in docx.Document(download.value.path()).paragraphs)
    page.get_by_label("Relator").fill("Fulana de Tals Beltrana")
    page.keyboard.press("Enter")
    expect(page.locator("#argue-result [role=alert]")).to_contain_text("Fulano de Tal", ignore_case=True)


def test_a_token_opens_restricted_material_until_signing_out(page, harbour):
    question = "Quem é o fiador da marina?"
    expect(consult(page, question)).to_contain_text("Não encontrei")
    page.get_by_role("button", name="Entrar").click()
    page.get_by_label("Token de acesso").fill("errado")
    page.keyboard.press("Enter")
    expect(page.locator("#access-error")).to_have_text("Token errado ou revogado.")
    page.get_by_label("Token de acesso").fill(create_token(harbour, "ana", ["admin"]))
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    expect(consult(page, question).get_by_alt_text("Prévia do original")).to_be_visible()
    expect(open_source(page, "vistoria").get_by_alt_text("Página 1 do original")).to_be_visible()
    with page.expect_event("load"):
        page.get_by_role("button", name="Sair").click()
    expect(consult(page, question)).to_contain_text("Não encontrei")


def test_the_keyboard_alone_on_a_narrow_screen(page):
    page.set_viewport_size({"width": 340, "height": 700})
    expect(page.locator("#question")).to_be_focused()
    page.keyboard.type("art. 3º da Lei 99.301\n")
    link = page.locator("#consult-result button.link").first
    expect(link).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#source:modal")).to_contain_text("O farol fica aceso")
    page.keyboard.press("Escape")
    expect(link).to_be_focused()
    page.keyboard.press("/")
    expect(page.locator("#question")).to_be_focused()
    page.get_by_role("tab", name="Consultar").press("ArrowLeft")
    expect(page.get_by_label("Conte os fatos")).to_be_visible()


def test_a_day_gives_that_days_law_and_the_timeline_marks_the_changed_words(page):
    page.get_by_label("Lei vigente em").fill("01/06/2012")
    result = consult(page, "art. 2º da Lei 99.301")
    expect(result.locator(".badge").first).to_have_text("Em vigor")
    source = open_source(page, "Lei nº 99.301/2010, art. 2º (redação vigente até 04/03/2015)")
    expect(source.locator(".badge").first).to_have_text("Em vigor")

    result = consult(page, "art. 1º, I, da Lei 99.301")
    result.get_by_text("Linha do tempo").click()
    expect(result.locator(".timeline ins")).to_have_text(["boia;"])
    expect(result.locator(".timeline del")).to_have_text(["colete;"])

    page.get_by_label("Lei vigente em").fill("31/02/2012")
    expect(consult(page, "art. 2º da Lei 99.301")).to_contain_text("“31/02/2012” não é uma data")


def test_every_quoted_line_is_highlighted_on_the_page(page):
    expect(consult(page, "Qual a pena por furar casco alheio?")).to_contain_text("Pena - detenção")
    with page.expect_response(lambda reply: "/evidence/page" in reply.url) as fetched:
        open_source(page, "Lei nº 99.304/2011, art. 1º")
    url = fetched.value.url

    def marked_rows(url):
        pixels = numpy.asarray(Image.open(io.BytesIO(page.request.get(url).body())), dtype=int)
        return ((pixels[..., 0] - pixels[..., 2] > 60).sum(axis=1) > 50).sum()

    assert marked_rows(url) > 1.5 * marked_rows(url.partition("&also")[0]) > 0


def test_a_revoked_token_takes_its_text_off_the_screen_and_leaves_the_brief(page, harbour):
    page.get_by_role("tab", name="Conferir peça").click()
    page.get_by_label("Cole a peça").fill("Minha peça, pela metade")
    page.get_by_role("tab", name="Consultar").click()
    page.get_by_role("button", name="Entrar").click()
    page.get_by_label("Token de acesso").fill(create_token(harbour, "bia", ["admin"]))
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    expect(consult(page, "Quem é o fiador da marina?")).to_contain_text("529.982.247-25")
    Tokens(harbour.engine).revoke("bia")
    with page.expect_event("load"):
        page.get_by_role("button", name="vistoria").first.click()
    expect(page.get_by_role("alert")).to_contain_text("O token deixou de ser aceito")
    assert "529.982" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")
    page.get_by_role("tab", name="Conferir peça").click()
    expect(page.get_by_label("Cole a peça")).to_have_value("Minha peça, pela metade")


def test_a_dropped_brief_comes_back_with_comments(page, tmp_path):
    brief = docx.Document()
    brief.add_paragraph("Ver o art. 1º da Lei 99.301, o art. 40 da Lei 99.301 e o art. 41 da Lei 99.301.")
    brief.save(tmp_path / "inicial.docx")
    dropped = page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "inicial.docx"));
            return transfer;
        }""",
        list((tmp_path / "inicial.docx").read_bytes()),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    result = page.locator("#check-result")
    expect(result.locator("article")).to_have_count(3)
    page.reload()
    page.get_by_role("button", name="Conferir citações").click()
    result.get_by_role("button", name="Não existe: 2").click()
    expect(result.locator("article")).to_have_count(2)
    with page.expect_download() as download:
        result.get_by_role("button", name="Baixar a peça comentada").click()
    assert download.value.suggested_filename == "inicial-conferida.docx"
    assert len(docx.Document(download.value.path()).comments) == 2

    page.locator("#brief-file").set_input_files(
        {"name": "a.ps", "mimeType": "application/postscript", "buffer": b"%!PS-Adobe-3.0"}
    )
    expect(result).to_have_text(
        "Não consigo ler esse tipo de arquivo. Envie a peça em DOCX, ODT, RTF, PDF ou TXT."
    )


def test_an_act_is_read_through_and_each_provision_has_an_address(page, site):
    holdings = page.locator("#holdings")
    holdings.click()
    result = page.locator("#read-result")
    expect(holdings).to_contain_text("documentos")
    expect(result.locator(".listed")).to_have_count(int(holdings.text_content().split()[0]))
    result.get_by_role("link", name="Lei nº 99.304/2011").click()
    result.get_by_text("Sumário").click()
    expect(result.get_by_role("navigation")).to_contain_text("DOS CRIMES")
    result.get_by_role("link", name="art. 1º, II, da Lei").click()
    expect(result.locator(".current")).to_contain_text("II - levar apito.")
    assert page.url == f"{site}/#/ler/LEI-99301-2010/ART-1/INC-II"
    expect(result.locator(".void")).to_contain_text("Revogado pela Lei nº 99.302/2015")
    expect(result.locator(".quoted")).to_contain_text("pertence à Lei nº 99.300/2009")
    citing = result.locator("details", has_text="Citado por").first
    citing.locator("summary").click()
    expect(citing).to_contain_text("Lei nº 99.304/2011, art. 2º")
    expect(citing.locator(".listed")).to_have_count(int(citing.locator("summary").text_content().split()[2]))
    page.go_back()
    expect(result.locator(".title")).to_have_text("Lei nº 99.304/2011")

    page.goto("about:blank")
    page.goto(f"{site}/#/ler/LEI-99301-2010/ART-2?em=01/06/2012")
    expect(result.locator(".current:not(.void)")).to_contain_text("É proibida a vela de lona.")
    page.get_by_label("Abra uma norma").fill("Lei 1.234/50")
    page.keyboard.press("Enter")
    expect(result).to_contain_text("Não encontrei essa norma no acervo.")
