"""Many sentences as flat arrays, and the training loop's helpers."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Corpus:
    """`ids` holds every word of every sentence, as an index into `forms`. Form 0 is padding."""

    def __init__(self, sentences: Sequence[list[str]]) -> None:
        self.forms = ["", *dict.fromkeys(chain.from_iterable(sentences))]
        index = {form: number for number, form in enumerate(self.forms)}
        self.ids = np.fromiter(map(index.__getitem__, chain.from_iterable(sentences)), dtype=np.int32)
        self.lengths = np.array([len(words) for words in sentences])
        self.starts = np.cumsum(self.lengths) - self.lengths

    def positions(self, batch: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
        """Where each word of these sentences lies in `ids`, a row a sentence, and which cells are real."""
        steps = torch.arange(int(self.lengths[batch].max()), device=DEVICE)
        real = steps < to_device(self.lengths[batch])[:, None]
        return (to_device(self.starts[batch])[:, None] + steps) * real, real


def to_device(array: np.ndarray) -> torch.Tensor:
    tensor = torch.from_numpy(array)
    return tensor.pin_memory().to(DEVICE, non_blocking=True) if DEVICE.type == "cuda" else tensor


def padded(rows: Sequence[Sequence[int]], width: int, filler: int) -> torch.Tensor:
    table = np.full((len(rows), width), filler)
    for target, row in zip(table, rows, strict=True):
        target[: len(row)] = row[:width]
    return to_device(table)


def batches(sentences: np.ndarray, lengths: np.ndarray, tokens: int, exact: bool = False) -> list[np.ndarray]:
    """Groups sentences of like length, or with `exact` of one length, about `tokens` to a batch."""
    classes = lengths[sentences] if exact else (lengths[sentences] + 3) // 4 * 4
    groups = [(sentences[classes == length], max(1, tokens // length)) for length in np.unique(classes)]
    return [part for group, most in groups for part in np.array_split(group, -(-len(group) // most))]


def endless_batches(
    sentences: np.ndarray, lengths: np.ndarray, tokens: int, exact: bool = False
) -> Iterator[np.ndarray]:
    random = np.random.default_rng(torch.initial_seed())
    while True:
        epoch = batches(random.permutation(sentences), lengths, tokens, exact)
        yield from (epoch[index] for index in random.permutation(len(epoch)))


def optimise(
    model: torch.nn.Module,
    losses: Iterator[torch.Tensor],
    checkpoint: Path,
    steps: int,
    rate: float,
    seconds: float,
) -> None:
    """AdamW, warming up and then slowing to a stop at `steps` or `seconds`, whichever comes first."""
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(trained, rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    step = 0
    if checkpoint.exists():
        weights, moments, step = torch.load(checkpoint, DEVICE, weights_only=False)
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
        # Otherwise it would go over its first batches again.
        torch.manual_seed(torch.initial_seed() + step)
    model.train()
    began = saved = time.monotonic()
    reported = 0.0
    while (progress := max(step / steps, (time.monotonic() - began) / seconds)) < 1:
        optimiser.param_groups[0]["lr"] = rate * min(
            (step + 1) / min(200, steps / 10), 1.25 * (1 - progress), 1
        )
        loss = next(losses)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1)
        optimiser.step()
        optimiser.zero_grad()
        step += 1
        if progress > reported + 0.2:
            reported = progress
            print(f"{checkpoint.stem}: step {step}, {time.monotonic() - began:.0f} s, loss {loss.item():.4f}")
        if time.monotonic() - saved > 600:
            save((model.state_dict(), optimiser.state_dict(), step), checkpoint)
            saved = time.monotonic()
    save((model.state_dict(), optimiser.state_dict(), step), checkpoint)
    print(f"{checkpoint.stem}: done after {step} steps")
    model.eval()


def save(value: object, path: Path) -> None:
    """A run that is killed while saving leaves the last checkpoint whole."""
    torch.save(value, path.with_suffix(".partial"), pickle_protocol=4)
    path.with_suffix(".partial").replace(path)


def half_precision() -> torch.autocast:
    """On a CPU without instructions for bfloat16, it would be many times slower."""
    native = DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=native)
