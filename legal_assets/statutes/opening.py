"""What stands above the first article: epigraph, editors' notes, ementa and preamble."""

import re
from dataclasses import dataclass

from legal_assets.statutes import formulas
from legal_assets.statutes.paragraph import Paragraph

_EDITORIAL = re.compile(
    r"(?i)\W*(?:vide\b|texto (?:compilado|integral|original|atualizado)|mensagem de veto|convers[ãa]o d|convertid|vig[êe]ncia\b|"
    r"regulamento\b|produ[çc][ãa]o de efeito|promulga[çc][ãa]o|exposi[çc][ãa]o de motivos|revogad[oa]|autor(?:ia)?\b|[íi]ndice|"
    r"publica[dç]|republica|aten[çc][ãa]o|atos? d|emendas constitucionais|DE \d|este texto)"
)
_LEADING_LINKS = re.compile(
    r"(?:(?:Mensagem de veto|Texto compilado|Vigência|Regulamento|Produção de efeitos?|Promulgação partes vetadas)[\s|]*)+"
)


@dataclass
class Opening:
    """Its stretches, in order, each with its kind."""

    pieces: list[tuple[str, list[Paragraph]]]

    def text_of(self, kind: str) -> str:
        paragraphs = [p for found, group in self.pieces if found == kind for p in group]
        return " ".join(" ".join(p.wording for p in paragraphs if not p.is_struck).split())

    @property
    def ementa(self) -> str:
        return _LEADING_LINKS.sub("", self.text_of("ementa").rpartition(" | ")[2]).strip('"“” ')


def read_opening(paragraphs: list[Paragraph], *, has_epigraph: bool, has_body: bool) -> Opening:
    top = 0
    if has_epigraph:
        top = 2 if paragraphs[1:] and re.fullmatch(r"DE [\w º°]{4,30}\.?", paragraphs[1].text) else 1
    start = next(
        (at for at in range(top, len(paragraphs)) if formulas.opens_preamble(paragraphs[at])), len(paragraphs)
    )
    end = len(paragraphs)
    if not has_body:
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
    kinds = ["passage"] * len(paragraphs)
    sentences = [at for at, paragraph in enumerate(paragraphs) if has_epigraph and _may_be_ementa(paragraph)]
    for at in sentences:
        kinds[at] = "ementa"
        ends = paragraphs[at].wording.rstrip('"” ').endswith(".")
        if (ends or at + 1 not in sentences) and not paragraphs[at].is_struck:
            break
    return kinds


def _may_be_ementa(paragraph: Paragraph) -> bool:
    words = _LEADING_LINKS.sub("", paragraph.wording.rpartition(" | ")[2]).strip()
    if len(words) < 10 or paragraph.label or words[0] == "(":
        return False
    # A table's row may run an editor's link and the ementa together.
    return not _EDITORIAL.match(words) or (
        words.endswith(".") and bool(re.search(r"\d{4}\)? [A-ZÀ-Ú][a-zà-ú]{3,} ", words))
    )
