"""Span ids as a lawyer cites them: in ranges, and in words."""

from legal_assets.core.ids import SpanId
from legal_assets.portuguese.numbers import dotted, to_roman
from legal_assets.references.ids import act_label

_LONGEST_RANGE = 3000
_DIVISIONS = {
    "ANEXO": "Anexo", "PARTE": "Parte", "LIV": "Livro", "TIT": "Título", "CAP": "Capítulo", "SEC": "Seção",
    "SUBSEC": "Subseção", "SUBTIT": "Subtítulo",
}  # fmt: skip
_PLAIN_LABELS = {
    "ADCT": "ADCT",
    "APROVACAO": "ato de aprovação",
    "JUSTIFICACAO": "justificação",
    "PENA": "pena",
    "EMENTA": "ementa",
    "PREAMBULO": "preâmbulo",
}


def expand_range(first: str, last: str | None) -> list[str]:
    """A range counted out. Only the act itself can tell which lettered provisions lie in between."""
    if last is None:
        return [first]
    start = SpanId(first)
    level, value, _ = start.leaf
    (low, low_letter), (high, high_letter) = start.leaf.position, SpanId(last).leaf.position
    if low == high and len(high_letter) == 1 and len(low_letter) <= 1:
        between = [f"{value}-{chr(code)}" for code in range(ord(low_letter or "@") + 1, ord(high_letter))]
    elif high - low <= _LONGEST_RANGE:
        write = str if value[:1].isdecimal() else _alinea if level == "ALI" else to_roman
        between = [write(number) for number in range(low + 1, high + bool(high_letter))]
    else:
        between = []
    return list(dict.fromkeys([first, *(SpanId.of(start.parent, f"{level}-{one}") for one in between), last]))


def shifted(span_id: SpanId, by: int) -> SpanId:
    """That many places down among its siblings. A parágrafo único counts as the first."""
    level, number = span_id.leaf.level, (span_id.leaf.position[0] or 1) + by
    write = _alinea if level == "ALI" else to_roman if level == "INC" else str
    return SpanId.of(span_id.parent, "-".join(filter(None, (level, write(number), span_id.leaf.letter))))


def written_label(span_id: SpanId) -> str:
    """As it opens the provision: "Art. 10.", "§ 1º", "IV -", "a)"."""
    level, label = span_id.leaf.level, provision_label(span_id.keys[-1])
    closing = {"INC": " -", "ALI": ")"}.get(level, "" if label.endswith("º") else ".")
    return (
        label[:1].upper() + label[1:] if level in ("ART", "PAR") else label.removeprefix("item ")
    ) + closing


def _alinea(number: int) -> str:
    return chr(ord("a") + number - 1)


def provision_label(span_id: str) -> str:
    """ "art. 5º, § 1º, I, a". For quoted text, the host's provision. Empty when it has no such name."""
    keys = SpanId(span_id).base.host.keys
    # "Item 5.1.2" says that it is in item 5.1.
    shown = [key for key, inner in zip(keys, [*keys[1:], ""], strict=True) if not inner.startswith(f"{key}.")]
    return ", ".join(filter(None, map(_part_label, shown)))


def _part_label(part: str) -> str | None:
    level, _, value = part.partition("-")
    if level in _DIVISIONS:
        return f"{_DIVISIONS[level]} {value.replace('UNICO', 'Único')}".strip()
    if level == "CLA":
        return "cláusula " + ("única" if value == "UNICA" else "{}ª{}{}".format(*value.partition("-")))
    if value == "UNICO":
        return "artigo único" if level == "ART" else "parágrafo único"
    labels = {"ART": f"art. {_ordinal(value)}", "PAR": f"§ {_ordinal(value)}", "ITE": f"item {value}"}
    return value if level in ("INC", "ALI") else labels.get(level) or _PLAIN_LABELS.get(part)


def _ordinal(value: str) -> str:
    # Lei Complementar 95/1998, art. 10: ordinal up to the ninth, cardinal from there on.
    number, dash, letter = value.partition("-")
    if not number.isdecimal():
        return value
    return (f"{number}º" if int(number) < 10 else dotted(number)) + dash + letter


def place_label(act: str, span_id: str | None, through: str | None = None) -> str:
    """ "Lei nº 8.666/1993, art. 89 a art. 108", "Código Penal, art. 155"."""
    provisions = " a ".join(provision_label(span) for span in (span_id, through) if span)
    return ", ".join(filter(None, (act_label(act), provisions)))
