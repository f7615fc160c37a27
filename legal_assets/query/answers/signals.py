"""What can be measured of a question and a passage, short of reading the two together."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from legal_assets.core.held import Held
from legal_assets.models.lexicon import Lexicon
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.figures import figure_asked
from legal_assets.query.answers.question import Question
from legal_assets.query.search import Hit
from legal_assets.query.search.matching import Words, closeness
from legal_assets.statutes.effects import bare_text
from legal_assets.timeline.facts import provision_of

# A column for each signal, with a row for each passage.
Signals = dict[str, np.ndarray]

# A text that doubles the chance of an asked word speaks of it.
SPEAKS_OF = math.log(2)
_ASKS_MEANING = re.compile(r"\b(?:o que|quem) (?:e|sao|significa|caracteriza|se entende)\b|conceito|definic")
# "VI - controlador: pessoa natural ...", "Considera-se reincidente quem ...", "Consumidor é toda pessoa ...".
_DEFINES = re.compile(
    r"(?:consideram?-se|entende-se por) ((?:\S+ ){1,4}?)(?:[oa]s?|aquel\w+|quem|tod[oa])\b"
    r"|^((?:[^\s:,.]+ ){0,4}?[^\s:,.]+)(?::| - | e (?:[oa]|tod[oa]|aquel\w+|qualquer)) ?\w"
)


def signals(question: Question, hits: Sequence[Hit], lexicon: Lexicon, rivals: Sequence[Hit] = ()) -> Signals:
    """`closeness` is among these hits and the nearest of `rivals`. An act with no hit counts as not held."""
    in_order = terms(question.prose)
    asked, pairs = sorted(set(in_order)), set(pairwise(in_order))
    words = [Words.of(hit.held) for hit in hits]
    counts = [one.counts for one in words]
    support, rarity, length = lexicon.support(asked, counts), _rarity(lexicon, asked), math.sqrt(len(asked))
    subject, acts = subject_of(question, lexicon), [act_of(hit.held) for hit in hits]
    taught, figure = np.isin(acts, lexicon.taught), figure_asked(question.prose)
    nearest = sorted(rivals, key=lambda hit: -(hit.cosine or 0))[:1]
    missing = sum(chance for act, chance in subject.items() if act not in acts)
    found = {
        "base": np.ones(len(hits)),
        "length": np.full(len(hits), length),
        "support": support.sum(axis=1) / length,
        "spoken_of": (support >= SPEAKS_OF) @ rarity,
        "coverage": np.array([[term in one for term in asked] for one in counts]) @ rarity,
        "closeness": closeness([hit.cosine for hit in [*hits, *nearest]])[: len(hits)],
    }
    return {
        **found,
        # The lexicon knows these acts far better than others, so the same figures mean something else.
        **{f"taught_{name}": taught * column for name, column in found.items()},
        "taught_subject": taught * np.log([subject.get(act, 0) + 1e-3 for act in acts]),
        "subject_held": taught * math.log(max(1 - missing, 0.01)),
        "other_subject": ~taught * (0 if question.acts else max(subject.values())),
        "phrase": np.array([len(pairs.intersection(pairwise(one.own))) for one in words]) / length,
        "caput": np.array([hit.held.chunk.device_type == "caput" for hit in hits]),
        "titled": np.array([is_titled(question, hit.held) for hit in hits]),
        "lacks_figure": np.array([figure is not None and not figure.may_be_in(hit.held) for hit in hits]),
    }


def subject_of(question: Question, lexicon: Lexicon) -> Mapping[str, float]:
    """The probability of each act."""
    return dict.fromkeys(question.acts, 1.0) or lexicon.subject(set(terms(question.prose)))


def act_of(held: Held) -> str:
    return (provision_of(held) or (held.chunk.document_id,))[0]


def spoken_share(text: str, passage: Sequence[Held], lexicon: Lexicon) -> float:
    """How much of the text some unit of the passage speaks of, each term counting by its rarity."""
    asked = sorted(set(terms(text)))
    support = lexicon.support(asked, [Words.of(held).counts for held in passage])
    return float((support >= SPEAKS_OF).any(axis=0) @ _rarity(lexicon, asked))


def is_titled(question: Question, held: Held) -> bool:
    """Whether the question names the provision: by the crime or section it opens, or the term it defines."""
    chunk = held.chunk
    titles = [chunk.heading] if chunk.device_type in ("caput", "rubrica") else []
    if held.copy.kind == "act" and _ASKS_MEANING.search(fold(question.prose)):
        defined = _DEFINES.search(fold(bare_text(chunk)))
        titles.append(defined and (defined[1] or defined[2]))
    return any((words := terms(title or "")) and question.terms.issuperset(words) for title in titles)


def _rarity(lexicon: Lexicon, asked: Sequence[str]) -> np.ndarray:
    rarity = np.array([lexicon.rarity(term) for term in asked])
    return rarity / (rarity.sum() or 1)
