"""What stands above the first article: epigraph, editors' notes, ementa and preamble."""

import re
from dataclasses import dataclass

from legal_assets.statutes.identity.epigraphs import read_epigraph
from legal_assets.statutes.structure import formulas
from legal_assets.statutes.structure.numbering import read_decimal
from legal_assets.statutes.structure.paragraph import Paragraph

_EDITORIAL = re.compile(
    r"(?i)\W*(?:vide\b|texto (?:compilado|integral|original|atualizado)|mensagem de veto|convers[ãa]o d"
    r"|convertid|vig[êe]ncia\b|regulamento\b|produ[çc][ãa]o de efeito|promulga[çc][ãa]o|exposi[çc][ãa]o de"
    r"|revogad[oa]|autor(?:ia)?\b|[íi]ndice|publica[dç]|republica|aten[çc][ãa]o|atos? d|este texto"
    r"|(?:norma|lei|decreto) revogad|situa[çc][ãa]o:|emendas constitucionais|de \d)"
)
_LEADING_LINKS = re.compile(
    r"^(?:(?:Mensagem de veto|Texto compilado|Vigência|Regulamento|Produção de efeitos?)[\s|]+(?=[A-Z]))+"
)


@dataclass
class Opening:
    """Its stretches, in order, each with its kind."""

    pieces: list[tuple[str, list[Paragraph]]]

    def text_of(self, kind: str) -> str:
        paragraphs = [p for found, group in self.pieces if found == kind for p in group]
        return " ".join(" ".join(p.wording for p in paragraphs if not p.is_struck).split())

    @property
    def letterhead(self) -> str:
        """The short lines that some publishers print under the epigraph."""
        loose = (p for kind, group in self.pieces if kind == "passage" for p in group)
        return "\n".join(p.text for p in loose if formulas.is_title(p) and not _EDITORIAL.match(p.text))

    @property
    def ementa(self) -> str:
        return _LEADING_LINKS.sub("", self.text_of("ementa").rpartition(" | ")[2]).strip('"“” ')


def read_opening(paragraphs: list[Paragraph], *, has_body: bool) -> Opening:
    has_epigraph = bool(paragraphs and read_epigraph(paragraphs[0].wording.strip()))
    top = 0
    if has_epigraph:
        top = 2 if paragraphs[1:] and re.fullmatch(r"D[Ee] \d[\w º°.]{3,30}", paragraphs[1].text) else 1
    start = next(
        (at for at in range(top, len(paragraphs)) if formulas.opens_preamble(paragraphs[at])), len(paragraphs)
    )
    end = len(paragraphs)
    if not has_body:
        # A standard has no preamble: its items start right under the epigraph.
        if top and any(read_decimal(paragraph.text) for paragraph in paragraphs[top:start]):
            return Opening([("epigrafe", paragraphs[:top]), ("passage", paragraphs[top:])])
        end = next((at + 1 for at in range(start, end) if paragraphs[at].leads_in), min(start + 1, end))
    kinds = ["epigrafe"] * top + _kinds_above_preamble(paragraphs[top:start], has_epigraph)
    kinds += ["preambulo"] * (end - start) + ["passage"] * (len(paragraphs) - end)
    pieces: list[tuple[str, list[Paragraph]]] = []
    for kind, paragraph in zip(kinds, paragraphs, strict=True):
        if pieces and pieces[-1][0] == kind and pieces[-1][1][-1].is_struck == paragraph.is_struck:
            pieces[-1][1].append(paragraph)
        else:
            pieces.append((kind, [paragraph]))
    return Opening(pieces)


def _kinds_above_preamble(paragraphs: list[Paragraph], has_epigraph: bool) -> list[str]:
    """The ementa is the first whole sentence among the editor's links, after any struck wordings of it."""
    kinds = ["passage"] * len(paragraphs)
    candidates = [at for at, paragraph in enumerate(paragraphs) if has_epigraph and _may_be_ementa(paragraph)]
    sentences = [at for at in candidates if paragraphs[at].wording.rstrip('"” ').endswith(".")]
    for at in sentences or candidates[:1]:
        kinds[at] = "ementa"
        start = at
        while start - 1 in candidates and _runs_on(paragraphs[start - 1], paragraphs[start]):
            start -= 1
            kinds[start] = "ementa"
        if not paragraphs[at].is_struck:
            break
    return kinds


def _runs_on(before: Paragraph, paragraph: Paragraph) -> bool:
    return not before.wording.endswith(".") and (before.text.isupper() or not paragraph.text[0].isupper())


def _may_be_ementa(paragraph: Paragraph) -> bool:
    words = _LEADING_LINKS.sub("", paragraph.wording.rpartition(" | ")[2].strip())
    if len(words) < 10 or paragraph.label or words[0] == "(":
        return False
    # A table's row may run an editor's link and the ementa together.
    return not _EDITORIAL.match(words) or (
        words.endswith(".") and bool(re.search(r"\d{4}\)? [A-ZÀ-Ú][a-zà-ú]{3,} ", words))
    )
