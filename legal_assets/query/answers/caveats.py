"""What a lawyer must be told before relying on a text, in Portuguese."""

import re

from legal_assets.query.answers.passages import Passage
from legal_assets.query.citations import by_act
from legal_assets.references import act_title, is_bill
from legal_assets.storage.records import Held

_DOUBT = re.compile(r"doubtful_(?:amount|number): (.+)")
# Editors' notes that limit a provision which they leave standing.
_LIMITING = re.compile(r"(?i)inconstitucional|suspens|efic[áa]cia|revogad[oa]s? (?:parcialmente|em parte)")


def why_void(held: Held) -> str:
    """For text that is not the rule. Its label says what became of it; this says by which act."""
    superseded = held.chunk.status == "superseded"
    relation, verb = ("amended_by", "Alterado") if superseded else ("repealed_by", "Revogado")
    acts = [link.document_id for link in held.links if link.relation == relation and link.document_id]
    # The warning of a change by a held act already names that act, and its article.
    causes = held.warnings or [f"{verb} {by_act(act_title(act))}." for act in acts[-1:]]
    return " ".join(["não vale como regra.", *causes])


def caveats(passage: Passage) -> list[str]:
    each = [caveat for held in passage.units for caveat in _of_unit(held)]
    return list(dict.fromkeys([*_of_document(passage.anchor), *each, *passage.warnings]))


def _of_document(held: Held) -> list[str]:
    found = []
    if is_bill(held.copy.document_id):
        found.append("É texto de projeto, e não norma em vigor.")
    if held.chunk.decision and held.chunk.decision.second_hand:
        found.append("Ementa de segunda mão, transcrita por terceiros: confira no tribunal.")
    if held.masked:
        found.append("Documento restrito: os dados pessoais estão mascarados.")
    return found


def _of_unit(held: Held) -> list[str]:
    chunk = held.chunk
    notes = [note for note in chunk.notes if not note.struck]
    to_see = [note.text.strip("() ") for note in notes if note.kind == "see" or _LIMITING.search(note.text)]
    unsaid = [text for text in to_see if not any(text in warning for warning in held.warnings)]
    found = [*held.warnings, *([f"O texto traz a nota: {'; '.join(unsaid)}."] if unsaid else [])]
    if doubts := [match[1] for flag in chunk.flags if (match := _DOUBT.fullmatch(flag))]:
        reading, original = (
            ("Transcrição", "ouça a gravação")
            if chunk.media == "av"
            else ("Leitura por OCR", "confira na imagem")
        )
        found.append(f"{reading} duvidosa de {'; '.join(doubts)}: {original}.")
    if chunk.decision:
        found += [f"O trecho {flag}." for flag in chunk.flags if not _DOUBT.fullmatch(flag)]
    return found
