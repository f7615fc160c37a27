"""The keyword rules, which judge text that has no structure to go by."""

from dataclasses import dataclass

from legal_assets.core.chunk import Confidence


@dataclass
class OriginRule:
    """Text in which `pattern`, a regular expression, occurs in any case belongs to `origin_reference`."""

    name: str
    pattern: str
    origin_reference: str
    origin_reference_name: str
    confidence: Confidence = "high"
    priority: int = 10


def _numbered(kind: str, number: int) -> str:
    thousands, units = divmod(number, 1000)
    return rf"\b{kind}\s{{0,3}}(?:n[º°o.]{{0,3}}\s{{0,3}}|n[úu]mero\s)?{thousands}\.?{units:03}(?!\.?\d)"


def _law(number: int, year: int, name: str) -> OriginRule:
    return OriginRule(f"lei_{number}", _numbered(_LEI, number), f"LEI-{number}-{year}", name, "medium")


_LEI = r"(?<!decreto[- ])Lei(?:\sfederal)?"
_PENAL = ("DL-2848-1940", "Código Penal")
_CIVIL_PROCEDURE = ("LEI-13105-2015", "Código de Processo Civil")

DEFAULT_RULES = (
    OriginRule("codigo_penal_art337", r"\bArt(?:igo)?s?\.?\s{0,3}337[-–‑][A-Z]\b", *_PENAL, "high", 1),
    OriginRule("codigo_penal_mention_dl", _numbered(r"Decreto[-\s]Lei", 2848), *_PENAL, "high", 2),
    OriginRule("codigo_penal_mention_name", r"\bC[óo]digo\s+Penal\b(?!\s+Militar)", *_PENAL, "medium", 3),
    OriginRule("cpc_lei", _numbered(_LEI, 13105), *_CIVIL_PROCEDURE, "high", 5),
    OriginRule("cpc_mention", r"\bC[óo]digo\s+de\s+Processo\s+Civil\b", *_CIVIL_PROCEDURE, "medium", 6),
    _law(8987, 1995, "Lei de Concessões"),
    _law(8666, 1993, "Lei de Licitações (revogada)"),
    _law(10520, 2002, "Lei do Pregão"),
    _law(12462, 2011, "Lei do RDC"),
    _law(11079, 2004, "Lei das PPPs"),
)
