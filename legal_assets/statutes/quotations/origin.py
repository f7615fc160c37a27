"""Whose text a chunk is: by the structure that the parser saw, or else by keyword rules."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from legal_assets.core.chunk import Chunk, Confidence, Structure
from legal_assets.core.document import Document
from legal_assets.core.errors import UsageError
from legal_assets.settings.ingesting import OriginSettings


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


class _Verdict(NamedTuple):
    """Named as the chunk's own fields."""

    origin_type: str = "self"
    origin_reference: str | None = None
    origin_reference_name: str | None = None
    origin_confidence: Confidence = "high"
    origin_reason: str = "rule:own_text"
    origin_provision: str | None = None


class OriginClassifier:
    """`rules` replaces the built-in keyword rules. `mentions_are_external` turns them on parsed chunks."""

    def __init__(
        self, rules: Iterable[OriginRule] | None = None, mentions_are_external: bool = False
    ) -> None:
        self.rules = sorted(DEFAULT_RULES if rules is None else rules, key=lambda rule: rule.priority)
        self.mentions_are_external = mentions_are_external
        self._compiled = [(_compile(rule), rule) for rule in self.rules]

    @classmethod
    def from_settings(cls, settings: OriginSettings) -> "OriginClassifier":
        added = [OriginRule(**rule.model_dump()) for rule in settings.rules]
        replaced = {rule.name for rule in added}
        kept = [rule for rule in DEFAULT_RULES if rule.name not in replaced]
        return cls([*added, *kept], settings.mentions_are_external)

    def classify(self, chunk: dict[str, Any]) -> dict[str, Any]:
        """A copy of `chunk` with its origin fields set."""
        seen = chunk.get("structure")
        structure = Structure(**seen) if isinstance(seen, dict) else None
        verdict = self._judge(chunk.get("text") or "", structure, chunk.get("document_id"))
        return {**chunk, **verdict._asdict(), "is_external_material": verdict.origin_type == "external"}

    def classify_batch(self, chunks: Iterable[dict[str, Any]]) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        classified = [self.classify(chunk) for chunk in chunks]
        verdicts = ((c["origin_type"], c["origin_reference"], c["origin_reason"]) for c in classified)
        return classified, _count(verdicts)

    def _judge(self, text: str, structure: Structure | None, document_id: str | None) -> _Verdict:
        if structure and structure.quoted:
            target = (structure.target, structure.target_name)
            reason = f"rule:{structure.rule}"
            return _Verdict("external", *target, structure.confidence, reason, structure.target_provision)
        if structure is None:
            return self._by_keyword(text, None) or _Verdict(origin_reason="rule:no_match")
        # Art. 337-E is never external in the Código Penal itself.
        mention = self._by_keyword(text, document_id) if self.mentions_are_external else None
        return mention or _Verdict(
            origin_confidence=structure.confidence, origin_reason=f"rule:{structure.rule}"
        )

    def _by_keyword(self, text: str, own_id: str | None) -> _Verdict | None:
        text = unicodedata.normalize("NFC", text).strip()
        for pattern, rule in self._compiled:
            if text and rule.origin_reference != own_id and pattern.search(text):
                target = (rule.origin_reference, rule.origin_reference_name)
                return _Verdict("external", *target, rule.confidence, f"rule:{rule.name}")
        return None


def classify_document(document: Document, classifier: OriginClassifier) -> None:
    """Sets the origin fields of its chunks in place."""
    for chunk in document.chunks:
        verdict = classifier._judge(chunk.text, chunk.structure, chunk.document_id)
        for name, value in zip(verdict._fields, verdict, strict=True):
            setattr(chunk, name, value)


def classify_chunk_origins(chunks: Iterable[dict[str, Any]]) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The chunks with their origin fields, and their `origin_stats`, by the built-in rules."""
    return OriginClassifier().classify_batch(chunks)


def origin_stats(chunks: Iterable[Chunk]) -> dict[str, Any]:
    return _count((chunk.origin_type, chunk.origin_reference, chunk.origin_reason) for chunk in chunks)


def _count(verdicts: Iterable[tuple[str, str | None, str]]) -> dict[str, Any]:
    judged = list(verdicts)
    external = [(reference, reason) for origin, reference, reason in judged if origin == "external"]
    return {
        "total": len(judged),
        "self": len(judged) - len(external),
        "external": len(external),
        "external_refs": dict(Counter(reference for reference, _ in external if reference)),
        "rules_triggered": dict(Counter(reason for _, reason in external)),
    }


def _compile(rule: OriginRule) -> re.Pattern[str]:
    if isinstance(rule.pattern, re.Pattern):
        return rule.pattern
    try:
        return re.compile(rule.pattern, re.IGNORECASE)
    except re.error as error:
        raise UsageError(
            f"origin rule {rule.name}: its pattern is not a regular expression: {error}"
        ) from error
