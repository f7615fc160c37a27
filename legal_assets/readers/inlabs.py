"""The Diário Oficial da União as the Imprensa Nacional's INLABS gives it: XML around each act's HTML."""

from html import escape

from lxml import etree

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Reading
from legal_assets.portuguese.folding import fold
from legal_assets.readers.html import read_html
from legal_assets.readers.lexml import parse_xml

# In the order of the printed page. `Texto` mostly repeats them, and sometimes does not.
_HEADINGS = ("Titulo", "SubTitulo", "Identifica", "Data", "Ementa")


def read_inlabs(markup: str) -> Reading:
    articles = list(parse_xml(markup).iter("article"))
    lines = [line for article in articles for line in _lines(article)]
    if not lines:
        raise InputError("this INLABS file has no text in its <Texto>")
    pictures = sum(_markup(article, "Texto").count("<img") for article in articles)
    # "Ministério da Fazenda/Banco Central do Brasil": the body that published it comes last.
    bodies = articles[0].get("artCategory", "").split("/") if len(articles) == 1 else []
    return Reading(
        lines,
        letterhead="\n".join(["Diário Oficial da União", *bodies]),
        skipped=[f"{pictures} picture(s) in the text were not read"] if pictures else [],
    )


def _lines(article: etree._Element) -> list[Line]:
    text = read_html(_markup(article, "Texto"), whole=True).lines
    opening = " ".join(fold(line.text) for line in text[: 2 * len(_HEADINGS)])
    stated = [line for name in _HEADINGS for line in read_html(_markup(article, name), whole=True).lines]
    printed = [fold(line.text) in opening for line in stated]
    missing = [line for line, is_there in zip(stated, printed, strict=True) if not is_there]
    # An ementa that the text lacks goes under the epigraph that it has.
    at = int(bool(text and stated) and fold(text[0].text) == fold(stated[0].text))
    return [*text[:at], *missing, *text[at:]]


def _markup(article: etree._Element, name: str) -> str:
    """As CDATA, escaped, or as elements of the XML itself."""
    field = article.find(f".//{name}")
    if field is None:
        return ""
    inner = "".join(etree.tostring(child, encoding="unicode") for child in field)
    return escape(field.text or "") + inner if inner else field.text or ""
