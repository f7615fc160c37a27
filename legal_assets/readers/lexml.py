"""LexML XML, written out as the act would be printed: labels, quotes, dotted lines and "(NR)"."""

import re
from collections.abc import Iterator

from lxml import etree

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Reading
from legal_assets.readers.runs import Run, line_of, table_row

_OMISSIS = "." * 40
_INLINE = {"span", "a", "b", "i", "u", "em", "strong", "sub", "sup", "ins", "del", "dfn", "Remissao"}
_GROUPS = {"Parte", "Livro", "Titulo", "Capitulo", "Secao", "Subsecao"}
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")

_URN = re.compile(r"urn:lex:br[^:]*:[^:]+:(?P<kind>[^:]+):(?P<date>\d{4}(?:-\d\d-\d\d)?);(?P<number>\d+)")
_KINDS = {
    "decreto.lei": "DECRETO-LEI",
    "medida.provisoria": "MEDIDA PROVISÓRIA",
    "resolucao": "RESOLUÇÃO",
    "instrucao.normativa": "INSTRUÇÃO NORMATIVA",
    "projeto.lei": "PROJETO DE LEI",
    "projeto.lei;pl": "PROJETO DE LEI",
    "projeto.lei;plc": "PROJETO DE LEI DA CÂMARA",
    "projeto.lei;pls": "PROJETO DE LEI DO SENADO",
    "projeto.lei.complementar": "PROJETO DE LEI COMPLEMENTAR",
    "proposta.emenda.constitucional": "PROPOSTA DE EMENDA À CONSTITUIÇÃO",
}
_MONTHS = (
    "JANEIRO", "FEVEREIRO", "MARÇO", "ABRIL", "MAIO", "JUNHO",
    "JULHO", "AGOSTO", "SETEMBRO", "OUTUBRO", "NOVEMBRO", "DEZEMBRO",
)  # fmt: skip


def parse_xml(markup: str) -> etree._Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(_DECLARATION.sub("", markup).strip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"the XML is truncated or malformed: {error.msg}") from error


def read_lexml(markup: str) -> Reading:
    root = parse_xml(markup)
    writer = _Writer()
    writer.element(root, quoted=False)
    identification = root.find(".//{*}Identificacao")
    urn = identification.get("URN") if identification is not None else None
    epigraphs = (node for node in root.iterfind(".//{*}ParteInicial/{*}Epigrafe"))
    if writer.lines and not any(line_of(list(_runs(node))) for node in epigraphs):
        writer.lines[:0] = _epigraph(urn or "")
    entities = sorted({entity.text for entity in root.iter(etree.Entity)})
    warnings = [f"XML entities are not expanded: {', '.join(entities[:5])}"] if entities else []
    return Reading(writer.lines, urn=urn, warnings=warnings)


class _Writer:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        # An opening quote and a rótulo wait for the text that they lead.
        self._quote = ""
        self._label = ""

    def element(self, node: etree._Element, *, quoted: bool) -> None:
        name = _name(node)
        if name == "Metadado":
            return
        quoted = quoted or name == "Alteracao"
        if name not in ("p", "Caput", "Rotulo", "TituloDispositivo"):
            self._flush_label(quoted=quoted and name != "Alteracao")
        if node.get("abreAspas") == "s":
            self._quote += "“"
        if name == "Omissis" or (node.get("textoOmitido") == "s" and node.find("{*}Rotulo") is None):
            self._write([Run(_OMISSIS)], quoted=quoted)
        self._content(node, name, quoted=quoted)
        if name not in ("p", "Rotulo", "TituloDispositivo"):
            self._flush_label(quoted=quoted)
        if self.lines and node.get("fechaAspas") == "s":
            self.lines[-1].text += "”"
        if self.lines and (note := node.get("notaAlteracao", "").strip()):
            self.lines[-1].text += f" ({note})"

    def _content(self, node: etree._Element, name: str, *, quoted: bool) -> None:
        if name == "Rotulo":
            self._label = "".join(run.text for run in _runs(node)).strip()
            parent = node.getparent()
            if parent is not None and parent.get("textoOmitido") == "s" and _name(parent) not in _GROUPS:
                self._write([Run(_OMISSIS)], quoted=quoted)
        elif name == "TituloDispositivo":
            # The rubric is printed above its article, wherever the markup puts it.
            label, self._label = self._label, ""
            self._write(list(_runs(node)), quoted=quoted)
            self._label = label
        elif name == "tr":
            cells = (line_of(list(_runs(cell))) for cell in node)
            if row := table_row([cell] for cell in cells if cell):
                row.set_off = quoted
                self.lines.append(row)
        else:
            self._mixed_content(node, quoted=quoted)

    def _mixed_content(self, node: etree._Element, *, quoted: bool) -> None:
        runs = [Run(node.text or "")]
        for child in node:
            if _name(child) in _INLINE or child.tag is etree.Entity:
                runs += _runs(child)
            else:
                self._write(runs, quoted=quoted)
                runs = []
                self.element(child, quoted=quoted)
            runs.append(Run(child.tail or ""))
        self._write(runs, quoted=quoted)

    def _flush_label(self, *, quoted: bool) -> None:
        label, self._label = self._label, ""
        self._write([Run(label)], quoted=quoted)

    def _write(self, runs: list[Run], *, quoted: bool) -> None:
        body = "".join(run.text for run in runs).strip()
        if not body:
            return
        # The print shows "I - texto", and most files leave that dash out of the rótulo.
        bare_inciso = re.fullmatch(r"[IVXLC]+(?:-[A-Z])?", self._label) and body[0] not in "-–—"
        label = f"{self._label} -" if bare_inciso else self._label
        if line := line_of([Run(f"{label} "), *runs]):
            shift = len(self._quote)
            line.text = self._quote + line.text
            line.struck = [(start + shift, end + shift) for start, end in line.struck]
            line.set_off = quoted
            self.lines.append(line)
            self._quote = self._label = ""


def _runs(node: etree._Element, *, struck: bool = False, raised: bool = False) -> Iterator[Run]:
    name = _name(node)
    struck, raised = struck or name == "del", raised or name == "sup"
    yield Run(node.text or "", struck, raised)
    for child in node:
        yield from _runs(child, struck=struck, raised=raised)
        yield Run((" " if _name(child) in ("p", "br") else "") + (child.tail or ""), struck, raised)


def _name(node: etree._Element) -> str:
    return node.tag.rpartition("}")[2] if isinstance(node.tag, str) else ""


def _epigraph(urn: str) -> list[Line]:
    """The epigraph that the URN stands for, where it is a numbered act's."""
    match = _URN.match(urn)
    if not match:
        return []
    kind = match["kind"]
    name = _KINDS.get(kind) or _KINDS.get(
        general := kind.partition(";")[0], general.replace(".", " ").upper()
    )
    year, *rest = match["date"].split("-")
    date = year
    if rest and 1 <= int(rest[0]) <= len(_MONTHS):
        date = f"{int(rest[1])} DE {_MONTHS[int(rest[0]) - 1]} DE {year}"
    return [Line(f"{name} Nº {int(match['number'][:9]):,}".replace(",", ".") + f", DE {date}")]
