"""Turns some of a sentence's opinions round and leaves the rest, so that polarity must be read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from random import Random

from .labelled import LINKS, OWNERS, UNLABELLED, Example, heads_of
from .negation import Edit, Negator
from .settings import Settings

# Rows beside the heads' labels: a word's position before the edits, and 1 on a target that was turned.
ORIGIN, TURNED = "origin", "turned"
# A row that holds the polarity of each word in which the teacher saw an opinion.
SEEN = "seen"
CONJUNCTIONS = {"and": "but", "but": "and"}
LONGEST_SENTENCE = 40
# The most words between a term and its opinion.
FURTHEST = 6


@dataclass
class Opinion:
    phrase: range
    polarity: int
    # A bit for each target that it is about, as in the row OWNERS.
    targets: int


class Reverser:
    def __init__(self, settings: Settings, random: Random) -> None:
        self.random = random
        self.negator = Negator(settings, random)

    def reverse(self, example: Example) -> Example | None:
        """Reverses every opinion on one target or more, and their labels."""
        words = [word.lower().replace("’", "'") for word in example.words]
        if len(words) > LONGEST_SENTENCE:
            return None
        owners, opinions = (
            given_links(example) if LINKS in example.labels else self.guess_links(example, words)
        )
        named = sorted({bit for bit in owners for opinion in opinions if bit > 0 and bit & opinion.targets})
        if not named:
            return None
        chosen = self.random.choice(named)
        for opinion in opinions:
            chosen |= opinion.targets * (self.random.random() < 0.25)
        turned = [opinion for opinion in opinions if opinion.targets & chosen]
        phrases = [self.negator.reverse(words, opinion.phrase, opinion.polarity) for opinion in turned]
        if not all(phrases):
            return None
        edits = [edit for phrase in phrases for edit in phrase]
        for first, second in pairwise(opinions):
            if (first in turned) != (second in turned) and self.random.random() < 0.6:
                between = range(first.phrase.stop, second.phrase.start)
                edits += [
                    (at, at + 1, [CONJUNCTIONS[words[at]]]) for at in between if words[at] in CONJUNCTIONS
                ][:1]
        if any(owner > 0 for start, end, _ in edits for owner in owners[start:end]):
            return None
        return edited(relabelled(example, owners, opinions, turned), edits)

    def guess_links(self, example: Example, words: list[str]) -> tuple[list[int], list[Opinion]]:
        """Where no links are labelled, an opinion belongs to the nearest term, if their polarities agree."""
        spans, labels = example.term_spans(), example.labels.get(heads_of(example.source)[1])
        owners, opinions = [0] * len(words), []
        for index, span in enumerate(spans):
            owners[span] = [1 << index] * (span.stop - span.start)
        for phrase, polarity in self.opinion_phrases(example, words) if labels and spans else []:
            gaps = [max(span.start - phrase.stop, phrase.start - span.stop) for span in spans]
            index = gaps.index(min(gaps))
            if labels and 0 <= gaps[index] <= FURTHEST and polarity == labels[spans[index].start]:
                opinions.append(Opinion(phrase, polarity, 1 << index))
        return owners, opinions

    def opinion_phrases(self, example: Example, words: list[str]) -> list[tuple[range, int]]:
        """Those that the teacher saw, or else the lexicon's words, each with its polarity."""
        if SEEN in example.labels:
            return [
                (phrase, polarity) for phrase, polarity in runs_of(example.labels[SEEN]) if polarity in (0, 1)
            ]
        lexicon = self.negator.polarity
        phrases = [(range(at, at + 1), lexicon[word]) for at, word in enumerate(words) if word in lexicon]
        return [(at, polarity ^ (self.negator.negator_of(words, at) is not None)) for at, polarity in phrases]


def runs_of(row: list[int]) -> Iterator[tuple[range, int]]:
    for value, run in groupby(range(len(row)), row.__getitem__):
        first, *rest = run
        yield range(first, first + 1 + len(rest)), value


def given_links(example: Example) -> tuple[list[int], list[Opinion]]:
    links, polarities = example.labels[LINKS], example.labels.get("polarity", [])
    opinions = [
        Opinion(phrase, polarities[phrase.start], targets)
        for phrase, targets in runs_of(links)
        if targets > 0 and polarities and polarities[phrase.start] in (0, 1)
    ]
    return example.labels.get(OWNERS, [0] * len(links)), opinions


def relabelled(
    example: Example, owners: list[int], opinions: list[Opinion], turned: list[Opinion]
) -> Example:
    """A target keeps a polarity only if its opinions are known, and all or none of them were turned."""
    span_head, polarity_head = heads_of(example.source)
    kept = {head: example.labels[head] for head in (span_head, "whole") if head in example.labels}
    result = Example(example.source, example.words, {**kept, ORIGIN: list(range(len(example.words)))})
    for opinion in opinions:
        result.mark("polarity", opinion.phrase, opinion.polarity ^ (opinion in turned))
    for at, (owner, label) in enumerate(zip(owners, example.labels[polarity_head], strict=True)):
        fates = {opinion in turned for opinion in opinions if owner > 0 and opinion.targets & owner}
        if len(fates) == 1 and label in (0, 1):
            for head in ("term_polarity", "polarity"):
                result.mark(head, range(at, at + 1), label ^ (True in fates))
            result.mark(TURNED, range(at, at + 1), int(True in fates))
        elif owner > 0 and label == 2 and not fates:
            result.mark(polarity_head, range(at, at + 1), label)
    return result


def edited(example: Example, edits: list[Edit]) -> Example | None:
    """Labels stay with their words. New words have none, but for the polarity of the word they replace."""
    edits = sorted(edits, reverse=True)
    if any(earlier[1] > later[0] or earlier[0] == later[0] for later, earlier in pairwise(edits)):
        return None
    for start, end, words in edits:
        if words and start == 0 and example.words[0].istitle():
            words = [words[0].capitalize(), *words[1:]]
        new = Example(example.source, words)
        new.mark(
            "polarity", range(len(words)), example.labels["polarity"][start] if end > start else UNLABELLED
        )
        example = (
            example.cut(range(start))
            .followed_by(new)
            .followed_by(example.cut(range(end, len(example.words))))
        )
    return example
