"""What became of each claim in a first-instance ruling, and the sum awarded to each plaintiff."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile
from statistics import median
from typing import Literal, NamedTuple

from legal_assets.caselaw.layout import Layout, Sentence
from legal_assets.caselaw.record import Record
from legal_assets.core.located import CharRange
from legal_assets.core.work import batched
from legal_assets.portuguese.numbers import quantities

Pedido = Literal["dano_moral", "dano_material", "dano_estetico", "inexistencia_de_debito"]

_HARM = r"(?:danos?|prejuizos?|ordem|natureza|indenizacao|reparacao|abalos?)(?: \w+ (?:e|ou|quanto)| \w+,)? "
_NAMES: dict[Pedido, re.Pattern[str]] = {
    "dano_moral": re.compile(rf"{_HARM}(?:mora(?:l|is)|extrapatrimonia(?:l|is)|imateria(?:l|is))\b"),
    "dano_material": re.compile(
        rf"{_HARM}(?:materia(?:l|is)|patrimonia(?:l|is)|emergentes?)\b|lucros cessantes"
    ),
    "dano_estetico": re.compile(rf"{_HARM}esteticos?\b"),
    "inexistencia_de_debito": re.compile(
        r"\b(?:declar|reconhec)\w+[^.;]{0,60}?\b(?:inexistencia|inexigibilidade|inexigive|inexistente)"
    ),
}
_IN_MONEY: tuple[Pedido, ...] = ("dano_moral", "dano_material", "dano_estetico")
_DECLARATION: Pedido = "inexistencia_de_debito"
_SUM = re.compile(r"r\$ ?\d[\d.]*(?:,\d\d?)?(?: mil\b)?|\b\d{1,3} mil\b")
# The dispositivo goes on to costs, fees and fines, whose sums are no award.
_COSTS = re.compile(r"honorari|sucumb|\bcustas|preparo|(?:valor|atribuido) d?a causa")
_NO_AWARD = re.compile(r"multa|\bdebitos?\b|\bdividas?\b|contrato|limit")
_ORDERS_PAYMENT = re.compile(r"conden|pagar|pagamento|indeniz|restitu|ressarc|devol|reembols|reparar|fix")
_REFUND = re.compile(r"restitu|ressarc|devol|reembols|desembolso")
# Only dano moral is updated from the day on which it is set (Súmula 362 of the STJ).
_SET_TODAY = re.compile(r"arbitramento|\b362\b|(?:desta|esta|presente|da) (?:data|sentenca|decisao)|compensa")
_NEXT_ITEM = re.compile(
    r";|\b(?:[a-e]|[ivx]{1,3}|\d)\) |\bconden|\bbem como\b|\balem d|\be\b(?! \w+ (?:reais|cent))"
)
_ASIDE = re.compile(r"\((?=[^()]*(?:reais|centavos))[^()]*\)")
_REFUSES = re.compile(r"improceden|rejeit|indefiro|afast")
_EACH = re.compile(
    r"\bcada\b(?! (?:uma? d\w+ )?(?:res?|reus?|requerid\w+|desembolso|pagamento|parcela|despesa|gasto)\b)"
    r"|individualmente|por (?:autor|requerente|passageiro|pessoa)"
)
_REQUESTS = re.compile(
    r"\b(?:pede|pediu|pedira?m|pedem|pedidos?|requer(?:em|eu|eram|endo)?|pleit\w+|preten\w+|postul\w+|pugn\w+"
    r"|busca\w*|objetiva\w*|visa\w*|(?:quanto|relacao|tocante|tange|respeito|concerne) aos?)\b"
)
_GIVE_BACK = re.compile(
    r"\b(?:restitui|ressarci|devolucao|reembols|repeticao)\w*+(?! \w+ (?:danos?|prejuizos?) mora)"
)
_THE_DEFENCE = re.compile(r"\bcitad[ao]|contest[ao]|\bdefesa\b")
_SEVERAL = re.compile(r"\b(?:aos|as|dos|das|os) (?:co-?)?(?:autor[ea]s|requerentes|demandantes)\b")
_SUED_TOGETHER = re.compile(
    r"(?:^|\bpor )([^.:]{5,400}?),? (?:(?:ja |ambos |todos |devidamente )*qualificad\w+[^.]{0,30}? )?"
    r"(?:ajuiz|propuser|propoe|move|ingress|promove|em face|contra\b)"
)
_SUE = re.compile(r".{0,60}\b(?:ajuizaram|ajuizam|propuseram|propoem|movem|moveram|ingressaram|promovem)\b")
_REPRESENTED = re.compile(r",? \(?(?:menor|representad|assistid|neste ato).*")
_DISPOSITIVO = 2500
_REACH = 200
_SAME_CLAIM = 60


@dataclass(frozen=True, slots=True)
class Claim:
    pedido: Pedido
    granted: bool
    # In reais for each plaintiff. None when it was denied, is no sum, or cannot be told.
    award: float | None
    # The sentence of the dispositivo that decides it.
    proof: CharRange


@lru_cache(maxsize=2048)
def read_claims(text: str, outcome: str) -> tuple[Claim, ...]:
    """Of a ruling on the merits, whose `outcome` is procedente, parcialmente_procedente or improcedente."""
    layout = Layout(Record("", "", "sentenca", full_text=text))
    ruling = layout.having("ruling")
    if not ruling:
        return ()
    start = ruling[0].start
    dispositivo = [one for one in layout.sentences if start <= one.start < start + _DISPOSITIVO]
    asked = _asked(layout)
    granted = {} if outcome == "improcedente" else _granted(layout, dispositivo, asked)
    # A ruling that grants everything denies nothing: a claim that it does not order was misread as made.
    denied = [] if outcome == "procedente" else [one for one in asked if one not in granted]
    # A declaration can be worded in many ways, so silence on it is no refusal unless all is refused.
    if outcome != "improcedente":
        denied = [one for one in denied if one in _IN_MONEY]
    return (*granted.values(), *(Claim(pedido, False, None, ruling[0].span) for pedido in denied))


def _asked(layout: Layout) -> list[Pedido]:
    """By the plaintiff's part of the report. Where the law dispenses with one, by what the judge weighs."""
    ruling = layout.having("ruling")[0]
    own = [one for one in layout.sentences if one.start < ruling.start and one.role != "quoted"]
    report = list(takewhile(lambda one: one.role != "reasoning" and not _THE_DEFENCE.search(one.plain), own))
    requests = [one for one in own if _REQUESTS.search(one.plain)]
    weighed = " ".join(one.plain for one in own)
    told = " ".join(one.plain for one in [*report, *requests])
    asked = [pedido for pedido, name in _NAMES.items() if name.search(told)]
    if "dano_material" not in asked and any(
        _GIVE_BACK.search(one.plain) for one in requests if one in report
    ):
        asked.append("dano_material")
    # Judges speak of dano material in passing, but hardly of dano moral unless it is claimed.
    if "dano_moral" not in asked and len(_NAMES["dano_moral"].findall(weighed)) > 1:
        asked.append("dano_moral")
    return asked


class _Sum(NamedTuple):
    value: float
    before: str
    after: str
    after_costs: bool
    proof: CharRange


def _granted(layout: Layout, dispositivo: list[Sentence], asked: list[Pedido]) -> dict[Pedido, Claim]:
    sums = _by_claim(_sums(layout, dispositivo), asked)
    granted = {
        name: Claim(name, True, _for_each(layout, name, own), own[0].proof) for name, own in sums.items()
    }
    for sentence in dispositivo:
        declared = _NAMES[_DECLARATION].search(sentence.plain)
        if declared and not _REFUSES.search(sentence.plain[: declared.start()][-60:]):
            granted.setdefault(_DECLARATION, Claim(_DECLARATION, True, None, sentence.span))
    return granted


def _by_claim(found: Iterable[_Sum], asked: list[Pedido]) -> dict[Pedido, list[_Sum]]:
    sums: dict[Pedido, list[_Sum]] = defaultdict(list)
    unnamed = []
    pedido: Pedido | None = None
    for one in found:
        lead, tail = _NEXT_ITEM.split(one.before)[-1], _NEXT_ITEM.split(one.after)[0]
        named = _named(lead, last=True) or _named(tail.partition(". ")[0])
        if one.after_costs:
            pedido = None if named in sums or _COSTS.search(one.before.rpartition("conden")[2]) else named
        elif named or _NO_AWARD.search(lead[-90:]):
            pedido = named
        # "R$ 6.000,00, sendo R$ 3.000,00 para cada autor" goes on with the same claim.
        elif not pedido or len(one.before) > _SAME_CLAIM:
            pedido = _named(one.before.rpartition(". ")[2], last=True) or _implied(one, asked)
            unnamed += [one] if not pedido and _ORDERS_PAYMENT.search(one.before) else []
        if pedido and all(one.value != other.value for other in sums[pedido]):
            sums[pedido].append(one)
    left = [pedido for pedido in asked if pedido in _IN_MONEY and pedido not in sums]
    if unnamed and len(left) == 1:
        sums[left[0]] = unnamed[:1]
    return sums


def _sums(layout: Layout, dispositivo: list[Sentence]) -> Iterator[_Sum]:
    """Each with the words between it and its neighbours."""
    start, end = dispositivo[0].start, dispositivo[-1].end
    # With the sums in words blanked out, and every offset kept.
    plain = _ASIDE.sub(lambda aside: " " * len(aside[0]), layout.plain[start:end])
    order = _ORDERS_PAYMENT.search(plain)
    found = list(_SUM.finditer(plain, order.start())) if order else []
    edges = [0, *(edge for one in found for edge in one.span()), len(plain)]
    gaps = [" ".join(plain[first:last].split()) for first, last in batched(edges, 2)]
    for one, (before, after) in zip(found, pairwise(gaps), strict=True):
        for value, _ in quantities(one[0])[:1]:
            after_costs, proof = _COSTS.search(plain, 0, one.start()), layout.at(start + one.start()).span
            yield _Sum(float(value), before[-_REACH:], after[:_REACH], bool(after_costs), proof)


def _named(words: str, *, last: bool = False) -> Pedido | None:
    places = {found.end(): pedido for pedido in _IN_MONEY for found in _NAMES[pedido].finditer(words)}
    return places[(max if last else min)(places)] if places else None


def _implied(one: _Sum, asked: list[Pedido]) -> Pedido | None:
    """For a sum that the dispositivo gives no name."""
    if not _ORDERS_PAYMENT.search(one.before):
        return None
    if _REFUND.search(f"{one.before[-80:]} {one.after}"):
        return "dano_material"
    return "dano_moral" if "dano_moral" in asked and _SET_TODAY.search(one.after) else None


def _for_each(layout: Layout, pedido: Pedido, sums: list[_Sum]) -> float | None:
    """A sum given to several plaintiffs together is divided among them."""
    shares = [one for one in sums if _EACH.search(one.after[:_SAME_CLAIM].partition("sendo")[0])]
    shares = shares or [one for one in sums[::-1] if _EACH.search(one.before)]
    if shares := shares or [one for one in sums[:1] if _EACH.search(one.after)]:
        return shares[0].value
    total = next((one for one in sums if "total" in one.before[-_SAME_CLAIM:]), None)
    if pedido != "dano_material" and (own := [one.value for one in sums if one is not total])[1:]:
        return median(own)
    plaintiffs = _plaintiffs(layout)
    if plaintiffs == 1 and _SEVERAL.search(f"{sums[0].before} {sums[0].after[:_SAME_CLAIM]}"):
        return None
    return round((total.value if total else sum(one.value for one in sums)) / plaintiffs, 2)


def _plaintiffs(layout: Layout) -> int:
    """By the names in the sentence that says who sued."""
    sentences = (*layout.having("report")[:4], *layout.having("ruling")[:1])
    for sentence in sentences:
        if suing := _SUED_TOGETHER.search(sentence.plain):
            names = _REPRESENTED.sub("", suing[1].rpartition(" por ")[2])
            # The "e" of "Costa e Silva" joins no two people, and a plural shows whether there are two.
            if " e " in names and (_SEVERAL.search(layout.plain) or _SUE.match(sentence.plain, suing.end(1))):
                return len(re.split(r", | e ", names))
    return 1
