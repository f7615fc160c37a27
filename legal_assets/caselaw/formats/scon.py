"""Saved result pages of the STJ's search (SCON): pairs of `.docTitulo` and `.docTexto`."""

import re

from legal_assets.caselaw.formats.rows import Row, Rows
from legal_assets.caselaw.prose import flat
from legal_assets.core.text import one_line
from legal_assets.readers.html.nesting import parse_html

SCON_MARK = re.compile(rb"""class=["']?docTitulo""")

# A title is followed by its help text, so only its first words count. Longer ones come first.
_TITLES = (
    (re.compile(r"processo"), "numero"),
    (re.compile(r"relator\S* (?:p/|para)"), "relator_acordao"),
    (re.compile(r"relator"), "relator"),
    (re.compile(r"orgao julgador"), "orgao"),
    (re.compile(r"data do julgamento"), "date"),
    (re.compile(r"data da publicacao"), "published"),
    (re.compile(r"ementa"), "ementa"),
    (re.compile(r"acordao\b"), "decisao"),
    (re.compile(r"decisao\b"), "full_text"),
    (re.compile(r"tese juridica"), "tese"),
    (re.compile(r"referencia legislativa"), "legislation"),
    (re.compile(r"jurisprudencia citada"), "precedents"),
)
_REGISTRO = re.compile(r"\d{4}/\d{7}-\d")
_BREAKS = re.compile(r"<br\s*/?>|</p>|</pre>", re.IGNORECASE)


def scon_rows(html: str) -> Rows:
    page = parse_html(_BREAKS.sub(lambda tag: f"{tag[0]}\n", html))
    rows: list[Row] = []
    field = None
    for node in page.css(".docTitulo, .docTexto"):
        text = node.text()
        if "docTitulo" in (node.attributes.get("class") or ""):
            field = next((name for title, name in _TITLES if title.match(flat(one_line(text)))), None)
        elif field == "numero":
            registro = _REGISTRO.search(text)
            rows.append({"tribunal": "STJ", "numero": one_line(text), "registro": registro and registro[0]})
            field = None
        elif field and rows:
            rows[-1][field] = f"{rows[-1].get(field, '')}\n{text}"
    return ((f"result {number}", row) for number, row in enumerate(rows, 1))
