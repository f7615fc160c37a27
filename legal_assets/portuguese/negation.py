"""A thesis as a plain assertion, and the "não" that turns it into its opposite."""

import re

from legal_assets.portuguese.folding import flatten

_NOT = re.compile(r"\bnao ")
# After one of these a "não" may belong to a clause that only qualifies the thesis.
_OPENS_A_CLAUSE = re.compile(
    r"\b(?:que|quem|qual|quais|cuj[oa]s?|quando|se(?! aplic)|caso|embora|porque|pois|onde|enquanto|mas)\b"
)
_BEFORE_A_NOUN = re.compile(r"\b(?:[dn]?[ao]s?|aos?|pel[ao]s?|de|por|em|para|ou|uma?|seu|sua) $")
_FINITE_VERB = re.compile(r"(?:se |lhes? )?(?:e|sao|ha|\w+(?:[ae]m?|ao|i|z|ou|eu|iu))\b")
_NOUN_OR_PARTICIPLE = re.compile(r"\w+(?:[aiu][dt]a|cao|ncia|dade|nte|aria|oria|iva|ica)\b")
# Verbs that end as a participle or an adjective does.
_LOOKALIKE_VERBS = re.compile(
    r"(?:evita|limita|autoriza|implica|justifica|aplica|invalida|convalida|acarreta|imputa|necessita|garante"
    r"|possibilita|impossibilita|prejudica|tipifica|qualifica|significa|indica|modifica|[a-z]+aria)\b"
)
# Dropping the "não" would leave these without sense.
_LEANS_ON_IT = re.compile(r"\b(?:nem|nenhum\w*|nada|ninguem|tampouco|senao|mas)\b|^(?:so|apenas) ")
_ASKS_FOR_A_FACT = re.compile(
    r"(?:(?:a partir de|desde|ate|em|de|a|por|com) )?"
    r"(?:qual|quais|quant[oa]s?\b(?! a)|o que|que\b|(?:quando|como|onde)\b(?![^,]*,))|(?:de|a) quem\b"
)


def as_assertion(question: str) -> str:
    """A yes-or-no question in Portuguese differs from its assertion by the last mark alone."""
    words = " ".join(question.split()).rstrip("?.! ")
    return f"{words[:1].upper()}{words[1:]}."


def is_open_question(question: str) -> bool:
    """ "Qual o prazo?" asserts nothing that a court could agree with."""
    return bool(_ASKS_FOR_A_FACT.match(flatten(question.strip())))


def without_negation(sentence: str) -> tuple[str, bool]:
    """The sentence without the "não" of its main verb, and whether it had one. In doubt it is left whole."""
    plain = flatten(sentence)
    for found in _NOT.finditer(plain):
        before, after = plain[: found.start()], plain[found.end() :]
        if _OPENS_A_CLAUSE.search(before.rpartition(",")[2]) or _BEFORE_A_NOUN.search(before):
            continue
        if _FINITE_VERB.match(after) and (
            _LOOKALIKE_VERBS.match(after) or not _NOUN_OR_PARTICIPLE.match(after)
        ):
            if _LEANS_ON_IT.search(after):
                break
            rest = sentence[: found.start()] + sentence[found.end() :]
            return rest[:1].upper() + rest[1:], True
    return sentence, False
