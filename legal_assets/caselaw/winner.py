"""Who won an appeal. "Provido" says only that the appellant did, so the appellant's side must be found."""

import re
from typing import Literal

from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.record import Record
from legal_assets.caselaw.rulings import Ruling
from legal_assets.references.case_classes import class_keys
from legal_assets.references.courts import court_named

# In a criminal matter the one who seeks relief, in habeas corpus and on appeal alike, is the accused.
CLAIMANTS = ("autor", "defesa")
Party = Literal["claimant", "respondent", "individual", "state", "prosecutor", "supplier", "private"]

_PARTIES: tuple[tuple[Party, str], ...] = (
    ("claimant", r"autor(?:a|es|as|al)?|demandantes?|requerentes?|impetrantes?|exequentes?|pacientes?"
        r"|defesa|defensiv[oa]"),
    ("respondent", r"reus?|res?|demandad[oa]s?|requerid[oa]s?|executad[oa]s?"),
    ("prosecutor", r"ministerio publico|ministerial|mp[a-z]{0,3}|parquet|acusacao"),
    ("individual", r"servidor\w*|segurad[oa]s?|consumidor\w*|contribuintes?|particular\w*|passageir\w+"
        r"|sindicatos?"),
    ("state", r"uniao|estado|municipio|distrito federal|fazenda|inss|instituto (?:nacional|brasileiro"
        r"|federal|de previdencia)"
              r"|ibama|incra|dnit|autarquia|ente (?:publico|federa\w+|estatal)|universidade federal"
              r"|agencia nacional"),
    ("supplier", r"banco|instituicao financeira|caixa economica|cef|operadora|concessionaria|companhia"
        r"|construtora"
                 r"|(?:[\w.&-]+ ){0,4}(?:unimed|seguros|seguradora|saude|aereas?|energia|telefonica"
                 r"|financiamento|banco"
                 r"|imobiliari\w+|incorporadora|assistencia medica|unibanco)"),
    ("private", r"empresas?|sociedade"),
)  # fmt: skip
_PARTY = re.compile(r"(?:parte |empresa )?(?:" + "|".join(f"({words})" for _, words in _PARTIES) + r")\b")
_APPEAL = (
    r"(?:recursos?|agravos?|apelac(?:ao|oes)|apelos?|insurgencia|irresignacao|inconformismo)"
    r"(?: (?:especial|especiais|interno|regimental|ordinario|civel|inominado|recursal|de instrumento))?"
)
_APPEAL_OF = re.compile(rf"{_APPEAL} (?:d[oae]s? |(?=ministerial|defensiv|autoral))")
_FILED_BY = re.compile(
    r"(?:interpost|manejad|apresentad|opost)[oa]s?,? (?:por|pel[oa]s?) "
    r"|(?:agravante|recorrente|apelante)s? ?: ?"
)
_APPEAL_BELOW = re.compile(r"apelac|de instrumento|sentido estrito|inominado|em execucao")
_SEVERAL_APPELLANTS = re.compile(
    r"recursos especiais|agravos|apelacoes|recursos inominados|ambas as partes|adesivo"
)
_PROSECUTOR_ARGUES = re.compile(
    r"\b(?:ministerio publico(?: \w+)?|parquet(?: \w+)?),? (?:ora )?(?:agravante|sustenta|alega)"
)
_DEFENCE_ARGUES = re.compile(
    r"\bdefesa,? (?:\w+ )?(?:sustent|aleg|requer|busc|pleit|insist|reiter|pretend)|defensiv"
    r"|(?:agravante|recorrente)s?,? (?:foi |foram )?(?:condenad|denunciad|pronunciad|pres[oa])"
    r"|(?:pena|condenacao|prisao) d[oa]s? (?:agravante|recorrente)"
)
_GRANTED_BELOW = re.compile(
    r"decisao[^.]{0,90}\b(?<!nao )(?<! de )"
    r"(?:concedeu|conced\w+ a (?:ordem|seguranca)|deu (?:parcial )?provimento)"
)

_REFUSED_BELOW = re.compile(
    r"\b(?:neg\w+ (?:provimento|seguimento) ao recurso (?:ordinario|em)|denegou|indeferiu)"
)
# What the header holds of liability itself, for when nothing says who appealed.
_LIABLE = re.compile(
    r"(?:danos? mora(?:l|is)|dever de indenizar|responsabilidade(?: \w+)?|abusividade"
    r"|ato ilicito)\.? (?:configura|caracteriza|reconheci)"
    r"|(?:recusa|negativa)(?: de cobertura)?\.? (?:indevida|abusiv)"
)
_NOT_LIABLE = re.compile(
    r"(?:danos? mora(?:l|is)|dever de indenizar|responsabilidade(?: \w+)?|abusividade|ato ilicito)\.? "
    r"(?:nao (?:configura|caracteriza|demonstra|comprova|ocorr)|afastad|inexist|inocorr)"
)

_CRIMINAL = re.compile(r"\b(?:penal|crimes?|criminal|habeas corpus|dosimetria|trafico)\b")
_BY_THE_STATE = re.compile(r"execucao fiscal|executivo fiscal")
_BY_THE_PROSECUTOR = re.compile(r"improbidade|acao civil publica")
_AGAINST_THE_STATE = re.compile(
    r"mandado de seguranca|servidor|previdenciario|aposentadoria|pensao|indebito|anulatoria|medicamento"
    r"|concurso publico|militar|responsabilidade civil|indeniza|tributario|contra a fazenda"
)
_AGAINST_A_SUPPLIER = re.compile(
    r"consumidor|indeniza|danos? mora|revisional|plano de saude|obrigacao de fazer|transporte aereo|indebito"
)
_EITHER_MAY_SUE = re.compile(
    r"desapropriacao|rescisoria|regressiva|monitoria|busca e apreensao|reintegracao de posse|extrajudicial"
    r"|embargos de terceiro|ao erario|recuperacao judicial|falencia"
)
_ONLY_THE_AMOUNT = re.compile(r"majora\w+ d[oa] (?:valor|quantum|indeniza)|honorarios")
_TRIAL_RESULT = re.compile(r"sentenca de (?:parcial )?(im)?procedencia|(im)?procedencia (?:parcial )?mantida")
_OPENING_SENTENCES = 3


def appeal_winner(record: Record, layout: Layout, rulings: list[Ruling], summary: list[Ruling]) -> str | None:
    """`autor` or `reu`; in a criminal matter, `defesa` or `acusacao`."""
    case = _Case(record, layout)
    won = case.claimant_won(rulings, summary)
    if won is None:
        return None
    return ("defesa" if won else "acusacao") if case.criminal else "autor" if won else "reu"


class _Case:
    def __init__(self, record: Record, layout: Layout) -> None:
        self.chain = class_keys(record.classe) or [""]
        self.header = header = " ".join(sentence.plain for sentence in layout.having("header"))
        narrative = [s.plain for s in layout.having("report", "reasoning") if len(s.plain) > 25]
        caption = [sentence.plain for sentence in layout.having("caption")[:12]]
        self.opening = " ".join([*caption, header, *narrative[:_OPENING_SENTENCES]])
        self.narrative = " ".join(narrative[:12])
        # With no ementa of its own, the ruling under appeal, which is quoted first, names the matter.
        self.matter = f"{header} {narrative[:1]}" if header else layout.plain[:1500]
        self.in_higher_court = court_named(record.tribunal).has_ministers
        self.is_writ = self.chain[-1] in ("HC", "RHC", "MS", "RMS", "MI")
        self.criminal = self.chain[-1] in ("HC", "RHC") or (
            not self.is_writ and bool(_CRIMINAL.search(self.matter[:160]))
        )

    def claimant_won(self, rulings: list[Ruling], summary: list[Ruling]) -> bool | None:
        # A rescisória's claimant may have been either party, and a conflito has no sides.
        if self.chain[-1] in ("AR", "CC", "RCL"):
            return None
        on_claim = [ruling for ruling in rulings if ruling.subject in ("writ", "claim")]
        if on_claim and not (self.criminal and on_claim[-1].subject == "claim"):
            if "embargos" in on_claim[-1].clause:
                return None
            return on_claim[-1].result in ("granted", "partly")
        appeals = [r for r in rulings if r.subject == "appeal" and r.result != "moot"]
        if not appeals:
            return None
        named = {won for ruling in [*appeals, *summary] if (won := self._named_party_won(ruling)) is not None}
        if named:
            return named.pop() if len(named) == 1 else None
        won = self._unnamed_appellant_won(appeals)
        if won is None and not self.criminal:
            liable, not_liable = (bool(held.search(self.header)) for held in (_LIABLE, _NOT_LIABLE))
            return liable if liable != not_liable else None
        return won

    def _named_party_won(self, ruling: Ruling) -> bool | None:
        return (
            self._result_for(self._appellant_in(ruling.clause), ruling)
            if ruling.subject == "appeal"
            else None
        )

    def _unnamed_appellant_won(self, appeals: list[Ruling]) -> bool | None:
        first, last = appeals[0], appeals[-1]
        if first.result in ("granted", "partly") and last.result in ("denied", "not_heard"):
            # Granted in order to deny: only in a writ is it known whose the denied appeal was.
            return False if self.is_writ and last.consequence else None
        if (
            first.result == "denied"
            and (trial := _TRIAL_RESULT.search(self.opening))
            and not self.in_higher_court
        ):
            return not (trial[1] or trial[2])
        results = {ruling.result for ruling in appeals if not ruling.consequence}
        # "Agravo desprovido; habeas corpus não conhecido" is one defeat, and not two appeals.
        if len(results) > 1 and not (self.is_writ and results == {"denied", "not_heard"}):
            return None
        if _SEVERAL_APPELLANTS.search(self.opening):
            return None
        return self._result_for(self._appellant(), last)

    def _result_for(self, is_claimant: bool | None, ruling: Ruling) -> bool | None:
        if is_claimant is None:
            return None
        if ruling.result == "partly":
            # A respondent who has an award cut has not won the case.
            return True if is_claimant else False if self.criminal else None
        if (
            ruling.result != "granted"
            and is_claimant
            and not self.criminal
            and _ONLY_THE_AMOUNT.search(self.matter)
        ):
            return None
        return (ruling.result == "granted") == is_claimant

    def _appellant(self) -> bool | None:
        """Whether the outermost appellant is the claimant."""
        # Only one who was refused a writ has the recurso ordinário (CF, art. 105, II).
        if self.chain[0] in ("RMS", "RHC", "HC", "MS"):
            return True
        if (named := self._appellant_in(self.opening)) is not None:
            return named
        if self.criminal and _PROSECUTOR_ARGUES.search(self.narrative):
            return False
        if self.criminal and _DEFENCE_ARGUES.search(self.narrative):
            return True
        if self.is_writ and _GRANTED_BELOW.search(self.opening):
            return False
        return True if self.is_writ and (self.criminal or _REFUSED_BELOW.search(self.narrative)) else None

    def _appellant_in(self, words: str) -> bool | None:
        for naming in sorted([*_APPEAL_OF.finditer(words), *_FILED_BY.finditer(words)], key=re.Match.start):
            # A higher court also tells who filed the appeals below, which may have been the other side.
            appeal = (
                words[max(0, naming.start() - 90) : naming.end()] if naming.re is _FILED_BY else naming[0]
            )
            if self.in_higher_court and _APPEAL_BELOW.search(appeal):
                continue
            party = _PARTY.match(words, naming.end())
            if party:
                return self._is_claimant(_PARTIES[(party.lastindex or 1) - 1][0])
            if naming.re is _FILED_BY:
                return self._is_claimant("private")
        return None

    def _is_claimant(self, party: Party) -> bool | None:
        if self.criminal:
            return party not in ("prosecutor", "state")
        if party in ("claimant", "respondent"):
            return party == "claimant"
        if self.is_writ:
            return None if party == "prosecutor" else party != "state"
        if _EITHER_MAY_SUE.search(self.matter):
            return None
        if _BY_THE_PROSECUTOR.search(self.matter):
            return (
                True
                if party == "prosecutor"
                else False
                if "improbidade" in self.matter and party == "private"
                else None
            )
        if _BY_THE_STATE.search(self.matter):
            # A public body can also be made to answer for the debt.
            return None if party == "state" and "polo passivo" in self.opening else party == "state"
        if party == "supplier" and _AGAINST_A_SUPPLIER.search(self.matter):
            return False
        if party == "individual":
            return True
        if party == "state":
            return False if _AGAINST_THE_STATE.search(self.matter) else None
        # Between private parties, "indenização" does not say who sued whom.
        public_law = _AGAINST_THE_STATE.search(
            re.sub("indeniza|responsabilidade civil|pensao|anulatoria", "", self.matter)
        )
        return True if party != "prosecutor" and public_law else None
