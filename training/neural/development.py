"""Scores soft labels on the dev splits, and fits the confidence to them."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import numpy as np
import torch

from .compose import JOINS, KIND, POLARITY
from .labelled import SEMEVAL, Example, heads_of, read_examples
from .pool import pool_of
from .reversal import TURNED, Reverser
from .settings import Settings

SETS = (*SEMEVAL, "dmaste-electronics", "dmaste-home", "dmaste-book", "dmaste-toy", "oats-hotels")
REVERSED = (*SEMEVAL * 3, "memd-laptop", "memd-restaurant", "dmaste-electronics")
ASPECT, GENERAL, IMPLICIT = 1, 2, 3
NEUTRAL = 2


@dataclass
class Found:
    span: slice
    kind: int
    polarity: int
    chance: float


def decode(labels: np.ndarray) -> list[Found]:
    """One sentence's mentions, as src/language/neural/decode.ts finds them."""
    runs: list[list[int]] = []
    for position in np.flatnonzero(labels[:, 0] < 0.5).tolist():
        if runs and runs[-1][-1] == position - 1 and labels[position, JOINS] > 0.5:
            if labels[position, KIND][1:].argmax() == labels[position - 1, KIND][1:].argmax():
                runs[-1].append(position)
                continue
        runs.append([position])
    found = []
    for run in runs:
        mean = labels[run].mean(0)
        kind, polarity = int(mean[KIND][1:].argmax()) + 1, int(mean[POLARITY].argmax())
        found.append(Found(slice(run[0], run[-1] + 1), kind, polarity, mean[kind] * mean[POLARITY][polarity]))
    return found


def gold_of(example: Example) -> list[tuple[slice, int]]:
    polarities = example.labels.get(heads_of(example.source)[1])
    return [(span, polarities[span.start] if polarities else -1) for span in example.term_spans()]


def agrees(found: Found, span: slice, polarity: int) -> bool:
    return found.polarity == polarity and found.span.start < span.stop and span.start < found.span.stop


def f1_of(totals: Counter[str]) -> float:
    precision, recall = totals["precise"] / max(1, totals["found"]), totals["recalled"] / totals["gold"]
    return 2 * precision * recall / max(precision + recall, 1e-9)


class Development:
    def __init__(self, settings: Settings) -> None:
        self.examples = [example for name in SETS for example in read_examples(settings.data, name, "dev")]
        originals = [example for name in REVERSED for example in read_examples(settings.data, name, "dev")]
        self.examples += filter(None, map(Reverser(settings, Random(0)).reverse, originals))
        self.pool = pool_of([(example.source, example.words) for example in self.examples], [])

    def mentions(self, labels: torch.Tensor) -> list[tuple[Example, list[Found]]]:
        sentences = np.split(labels.float().numpy(), self.pool.corpus.starts[1:])
        return [(example, decode(rows)) for example, rows in zip(self.examples, sentences, strict=True)]

    def report(self, title: str, labels: torch.Tensor) -> None:
        for measure, f1 in self.scores(labels).items():
            print(f"{title}, {measure}: {f1:.1%}")

    def scores(self, labels: torch.Tensor) -> dict[str, float]:
        hits: dict[str, Counter[str]] = {}

        def count(measure: str, precise: list[bool], recalled: list[bool]) -> None:
            totals = hits.setdefault(measure, Counter())
            totals.update(
                precise=sum(precise), found=len(precise), recalled=sum(recalled), gold=len(recalled)
            )

        for example, found in self.mentions(labels):
            gold, aspects = gold_of(example), [mention for mention in found if mention.kind == ASPECT]
            if TURNED in example.labels:
                turned = [label for label in gold if example.labels[TURNED][label[0].start] == 1]
                right = [any(agrees(mention, *label) for mention in found) for label in turned]
                count(f"{example.source} reversed", right, right)
            elif example.source in SEMEVAL:
                spans, pairs = [m.span for m in aspects], [(m.span, m.polarity) for m in aspects]
                wanted = [span for span, _ in gold]
                count(
                    f"{example.source} extraction", [s in wanted for s in spans], [s in spans for s in wanted]
                )
                count(
                    f"{example.source} end-to-end",
                    [p in gold for p in pairs],
                    [g in pairs for g in gold if g[1] >= 0],
                )
            else:
                polar = [label for label in gold if label[1] in (0, 1)]
                precise = [
                    any(agrees(m, *label) for label in polar) for m in aspects if m.polarity != NEUTRAL
                ]
                count(
                    f"{example.source} opinion", precise, [any(agrees(m, *g) for m in found) for g in polar]
                )
        return {measure: f1_of(totals) for measure, totals in hits.items()}

    def calibrate(self, labels: torch.Tensor) -> dict[str, float]:
        """Platt scaling: the chance that an aspect overlaps a SemEval term and has its polarity."""
        rows = [
            (mention.chance, any(agrees(mention, *label) for label in gold_of(example)))
            for example, found in self.mentions(labels)
            for mention in found
            if example.source in SEMEVAL and TURNED not in example.labels and mention.kind == ASPECT
        ]
        chances, right = torch.tensor(rows, dtype=torch.float32).reshape(-1, 2).T
        line = torch.tensor([1.0, 0.0], requires_grad=True)
        optimiser = torch.optim.Adam([line], 0.02)
        for _ in range(500):
            optimiser.zero_grad()
            logits = line[0] * chances.logit(1e-6) + line[1]
            torch.nn.functional.binary_cross_entropy_with_logits(logits, right, reduction="sum").backward()
            optimiser.step()
        return {"slope": round(line[0].item(), 3), "intercept": round(line[1].item(), 3)}
