"""How far a decision or statement binds (CPC, art. 927), and what a later decision did with it."""

import re
from typing import Literal, NamedTuple

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import dotted
from legal_assets.references.courts import court_level


class Binding(NamedTuple):
    # 1 to 5 are the incisos of art. 927. What ranks after them only persuades.
    rank: int
    # For a lawyer to read.
    how: str

    @property
    def binds(self) -> bool:
        return self.rank <= 5


_ABSTRACT_REVIEW = frozenset({"ADI", "ADC", "ADO", "ADPF"})
_FULL_BENCH = re.compile(r"corte especial|orgao especial|\bplen(?:o|ario)\b")


def binding_of(case_key: str, form: str, panel: str | None) -> Binding:
    tribunal, *classes = case_key.split("-")
    kinds, is_superior = set(classes), court_level(tribunal) > 1
    its_judges = f"os juízes e órgãos vinculados ao {tribunal}"
    whom = "todos os juízes e tribunais" if tribunal in ("STF", "STJ") else its_judges
    on_its_merits = form == "acordao" and len(classes) == 2
    incisos = [
        (tribunal == "STF" and on_its_merits and kinds & _ABSTRACT_REVIEW, "controle concentrado", "I"),
        ("SV" in kinds, "súmula vinculante", "II"),
        (
            "TEMA" in kinds or (kinds & {"IAC", "IRDR"} and (form == "tema" or on_its_merits)),
            "repercussão geral" if tribunal == "STF" else "precedente qualificado",
            "III",
        ),
        ("SUMULA" in kinds and tribunal in ("STF", "STJ"), f"súmula do {tribunal}", "IV"),
        (
            "SUMULA" in kinds or (form == "acordao" and _FULL_BENCH.search(flatten(panel or ""))),
            "orientação do plenário ou do órgão especial",
            "V",
        ),
    ]
    for rank, (applies, what, inciso) in enumerate(incisos, 1):
        if applies:
            return Binding(rank, f"Vincula {whom}: {what} (CPC, art. 927, {inciso})")
    if form == "sentenca":
        return Binding(10, "Não vincula: sentença de primeiro grau")
    if form == "monocratica":
        return Binding(8 if is_superior else 9, f"Não vincula: decisão monocrática do {tribunal}")
    if form == "acordao":
        return Binding(7 if is_superior else 9, f"Não vincula: acórdão do {tribunal}")
    return Binding(6, f"Não vincula: jurisprudência consolidada do {tribunal}")


Treated = Literal["seguiu", "distinguiu", "divergiu", "citou"]

# Each is looked for in the clause that names the precedent. The first that is there decides.
_CUES: dict[Treated, str] = {
    "citou": r"\bnao (?:\w+ ){0,4}?(?:afast|supera|distin|desconhe|ignor|olvid)|\b(?:aleg|sustent|defend)"
    r"|\bargument|em que pese|nao obstante|a despeito|ausencia de distin|\bsalvo\b|contrario sensu"
    r"|\bnao demonstr|\bpara (?:afastar|superar)",
    "divergiu": r"\bsuperad[oa]|superacao d|overruling|nao mais (?:se )?(?:aplic|prevalec|subsist)"
    r"|deixo de seguir",
    "distinguiu": r"inaplica|nao incidencia|distinguish|distincao"
    r"|\bnao (?:se |e |sendo |ha (?:que )?(?:se )?falar (?:em|n[ao]) |(?:o )?caso de )*(?:aplic|incid|amold)"
    r"|\bafast\w+(?:-se)?,? (?:(?!por|pel|ante)\w+,? ){0,3}(?:aplicacao|incidencia|sumula|tema|obice)",
    "seguiu": r"\baplic|\bincid|\bnos termos|\bconform|consoante|\ba teor|de acordo com|inteligencia d"
    r"|\bsegundo\b|\bobice|\besbarra|\bdispoe|na forma d|consonancia|nes[st]e sentido|\bfirm(?:ou|ad[oa])",
}
_BEFORE, _AFTER = 90, 50


def treatment_in(sentence: str, case_key: str) -> Treated:
    """By the words around the precedent's number. `citou` when they do not tell."""
    plain, number = flatten(sentence), case_key.rpartition("-")[2]
    named = re.search(rf"(?<!\d)0*(?:{number}|{re.escape(dotted(number))})(?!\d)", plain)
    if not named:
        return "citou"
    clause = plain[max(0, named.start() - _BEFORE) : named.end() + _AFTER]
    # "Não incide juros (Súmula 1)" leans on the precedent: the verb is about something else.
    if plain.count("(", 0, named.start()) > plain.count(")", 0, named.start()):
        clause = plain[plain.rfind("(", 0, named.start()) : named.end() + _AFTER] + " conforme"
    return next((treated for treated, cue in _CUES.items() if re.search(cue, clause)), "citou")
