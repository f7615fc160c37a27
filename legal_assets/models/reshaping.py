"""Changes to an encoder before its export. Neither changes what it computes in fp32."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

Run = Callable[[], torch.Tensor]


@torch.no_grad()
def tame_outliers(model: torch.nn.Module, run: Run) -> None:
    """A few channels enter each feed-forward block a hundred times larger than the rest, whatever the text.

    int8 has one scale for them all. So those channels are shrunk on the way in, and their weights grown.
    """
    widening = [
        layer
        for layer in model.modules()
        if isinstance(layer, torch.nn.Linear) and layer.out_features > layer.in_features
    ]
    seen: dict[torch.nn.Module, torch.Tensor] = {}
    watching = [
        layer.register_forward_pre_hook(lambda layer, inputs: seen.update({layer: inputs[0]}))
        for layer in widening
    ]
    run()
    for hook in watching:
        hook.remove()
    for layer in filter(seen.__contains__, widening):
        peaks = seen[layer].abs().flatten(0, -2).amax(0)
        # The root shares the spread evenly between the two sides of the product.
        excess = (peaks / peaks.median()).clamp(min=1).sqrt()
        layer.weight *= excess
        layer.register_forward_pre_hook(partial(_scaled, 1 / excess))


@torch.no_grad()
def finish_first_token_only(model: torch.nn.Module, run: Run) -> None:
    """Most encoders of the BERT family are read at their first token, so the last layer can drop the rest."""
    after_attention = [part for name, part in model.named_modules() if name.endswith(".attention.output")]
    if not after_attention:
        return
    whole = run()
    hook = after_attention[-1].register_forward_pre_hook(_first_token)
    try:
        is_same = torch.allclose(run(), whole, atol=1e-4)
    except (RuntimeError, IndexError):
        is_same = False
    if not is_same:
        hook.remove()


def _scaled(factors: torch.Tensor, _layer: Any, inputs: tuple[torch.Tensor]) -> torch.Tensor:
    return inputs[0] * factors


def _first_token(_layer: Any, inputs: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
    return tuple(states[:, :1] for states in inputs)
