"""What a lawyer is told of each citation, in a word. The command line, the viewer and the report share it."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel, Field

from legal_assets.query.lookup.outcome import Outcome


class Meaning(BaseModel):
    tone: Literal["bad", "warn", "plain", "good"] = Field(description="`bad` and `warn` need attention.")
    name: str
    hint: str


# Those that most need a look come first.
VERDICTS = {
    verdict: Meaning.model_validate({"tone": tone, "name": name, "hint": hint})
    for verdict, tone, name, hint in (
        ("not_found", "bad", "Não existe", "A norma está no acervo e não tem esse dispositivo."),
        ("impossible", "bad", "Número ou data impossível", "Não pode existir como foi citado."),
        ("other_act", "bad", "Parece de outra norma", "O dispositivo que se quis citar parece ser de outra."),
        ("figure", "bad", "Prazo ou valor diferente", "A peça dá um número que o dispositivo não traz."),
        ("mismatch", "bad", "Dado divergente", "Existe, mas um dado da citação não confere."),
        ("different", "bad", "Texto diferente", "As palavras citadas não são as do acervo."),
        ("void", "bad", "Não vale", "Foi revogado, cancelado ou vetado, ou ainda não vigorava."),
        ("ambiguous", "warn", "Ambígua", "Pode ser mais de uma norma ou decisão."),
        ("not_checked", "warn", "Texto não conferido", "Não foi possível conferir as palavras citadas."),
        ("warned", "warn", "Com ressalva", "Há um aviso que convém ler."),
        ("not_covered", "plain", "Fora do acervo", "O acervo não permite confirmar nem negar."),
        ("found", "good", "Localizada", "Existe no acervo. Nenhum texto citado foi conferido."),
        ("confirmed", "good", "Texto conferido", "Existe, e as palavras citadas são as do acervo."),
    )
}
_VOID = ("revoked", "vetoed", "superseded", "not_yet")


def verdict_of(outcome: Outcome, quotations: Collection[str]) -> str:
    """`quotations` are the statuses of those given to it."""
    # A range that takes in one repealed article is still good law.
    is_void = bool(outcome.asked) and all(one.chunk.status in _VOID for one in outcome.asked)
    is_warned = outcome.warnings and (outcome.status == "found" or outcome.asked or outcome.target)
    applying = {outcome.status, *quotations, "void" * is_void, "warned" * bool(is_warned)}
    if "confirmed" in applying:
        applying.discard("found")
    return outcome.finding or next(verdict for verdict in VERDICTS if verdict in applying)
