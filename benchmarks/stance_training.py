"""Rebuilds legal_assets/models/stance_adapter.safetensors, in about 20 minutes on one core.

It fits low-rank updates to the entailment model. The premises are courts' statements, which have no
copyright, and the theses are the model-written ones of keys/stance_model_labelled.tsv. None of those
statements is, or resembles, a leading authority of the questions that `benchmarks.reasoning` asks.
"""

import argparse
import csv
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import save_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.outcomes import documents_in
from legal_assets.caselaw import Analysis
from legal_assets.core.work import batched
from legal_assets.models.embedder import for_model
from legal_assets.models.onnx_model import ADAPTER, TUNED_MODEL
from legal_assets.portuguese.negation import as_assertion, without_negation

KEY = Path(__file__).parent / "keys/stance_model_labelled.tsv"
STATEMENTS = "stj/reference/*_stj.*", "stj/reference/precedentes_temas.*", "more/stf/*", "more/t*/[so]*"
# In the order of the model's outputs.
FOLLOWS, UNRELATED, CONTRADICTS = range(3)
RANK, TUNED_LAYERS, EPOCHS, BATCH, LEARNING_RATE = 4, 9, 3, 12, 1e-3
NEGATED_SHARE = 0.2
_VERB = re.compile(
    r"\b(?:é|são|podem?|devem?|cabem?|incidem?|têm|tem|respondem?|gera|exige|depende|impede|afasta|configura"
    r"|constitui|integra|viola|precisa|autoriza|anula|vale|basta|paga|possui)\b",
    re.IGNORECASE,
)


class Pair(NamedTuple):
    holding: str
    thesis: str
    label: int


def statement_points() -> dict[str, list[str]]:
    return {
        document.info.document_id: [
            document.text[slice(*criterion.proof)]
            for criterion in Analysis.model_validate(document.info.details).criteria
        ]
        for document in documents_in(*STATEMENTS)
    }


def labelled_pairs() -> list[list[Pair]]:
    """For each statement, a thesis that it upholds, one that it rejects and one that it does not decide."""
    points = statement_points()
    with KEY.open(encoding="utf-8") as key:
        rows = list(csv.DictReader(key, delimiter="\t", quoting=csv.QUOTE_NONE))
    labels = {"sim": FOLLOWS, "neighbouring": UNRELATED, "nao": CONTRADICTS}
    return [
        [
            Pair(for_model(points[row["statement"]][int(row["point"])]), as_assertion(row[column]), label)
            for column, label in labels.items()
        ]
        for row in rows
    ]


def opposite(sentence: str) -> str | None:
    affirmed, was_negated = without_negation(sentence)
    if was_negated:
        return affirmed
    verb = _VERB.search(sentence)
    if not verb or re.search(r"(?i)\b(?:não|só|somente|apenas|salvo|desde que|pois)\b", sentence):
        return None
    negated = as_assertion(f"{sentence[: verb.start()]}não {verb[0].lower()}{sentence[verb.end() :]}")
    return negated if without_negation(negated)[1] else None


def varied(pairs: list[Pair], chance: random.Random) -> Iterator[Pair]:
    """With either side negated now and then, so that no thesis can be judged by how plausible it sounds."""
    for holding, thesis, label in pairs:
        if chance.random() < NEGATED_SHARE and (negated := opposite(thesis)):
            thesis, label = negated, CONTRADICTS - label
        elif chance.random() < 2 * NEGATED_SHARE and (negated := opposite(holding)):
            holding, label = negated, CONTRADICTS - label
        yield Pair(holding, thesis, label)


class Adapted(torch.nn.Module):
    def __init__(self, frozen: torch.nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = torch.nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = torch.nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return self.frozen(states) + states @ self.down.T @ self.up.T


def adapt(model: Any) -> dict[str, Adapted]:
    model.requires_grad_(False)
    first = model.config.num_hidden_layers - TUNED_LAYERS
    adapted = {}
    for name, module in list(model.named_modules()):
        layer = re.search(r"layer\.(\d+)", name)
        if isinstance(module, torch.nn.Linear) and (not layer or int(layer[1]) >= first):
            adapted[name] = Adapted(module)
            model.set_submodule(name, adapted[name])
    return adapted


def skip_far_positions(attention: Any) -> None:
    """The model projects all 512 relative positions for each batch, though a short pair reaches few."""
    bias, middle = attention.disentangled_attention_bias, attention.pos_ebd_size

    def nearby(query: Any, key: Any, positions: Any, embeddings: Any, scale: int) -> Any:
        reach = attention.pos_ebd_size = min(query.size(-2), middle)
        return bias(query, key, positions, embeddings[middle - reach : middle + reach], scale)

    attention.disentangled_attention_bias = nearby


def train(pairs: list[Pair], target: Path) -> None:
    torch.manual_seed(0)
    chance = random.Random(0)
    tokenizer = AutoTokenizer.from_pretrained(TUNED_MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(TUNED_MODEL, dtype=torch.float32).eval()
    # Where the processor has no bf16 of its own, emulating it is far slower than fp32.
    in_bf16 = torch.cpu._is_avx512_bf16_supported()
    for module in model.modules():
        if in_bf16 and isinstance(module, torch.nn.Linear):
            module.bfloat16()
    for layer in model.deberta.encoder.layer:
        skip_far_positions(layer.attention.self)
    adapted = adapt(model)
    optimizer = torch.optim.AdamW([one for one in model.parameters() if one.requires_grad], LEARNING_RATE)
    steps = EPOCHS * -(-len(pairs) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, steps, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for epoch in range(1, EPOCHS + 1):
        by_length = sorted(varied(pairs, chance), key=lambda pair: len(pair.holding + pair.thesis))
        batches, losses = list(batched(by_length, BATCH)), []
        chance.shuffle(batches)
        for batch in batches:
            holdings, theses, labels = map(list, zip(*batch, strict=True))
            with torch.autocast("cpu", torch.bfloat16, enabled=in_bf16):
                logits = model(**tokenizer(holdings, theses, padding=True, return_tensors="pt")).logits
            loss = torch.nn.functional.cross_entropy(
                logits.float(), torch.tensor(labels), label_smoothing=0.03
            )
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.item())
        print(f"epoch {epoch}: loss {sum(losses) / len(losses):.3f}", flush=True)
        factors = {
            f"{name}.{part}": getattr(module, part).detach().half()
            for name, module in adapted.items()
            for part in ("down", "up")
        }
        save_file(factors, target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ADAPTER)
    train([pair for three in labelled_pairs() for pair in three], parser.parse_args().output)


if __name__ == "__main__":
    main()
