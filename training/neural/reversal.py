"""Turns an opinion round by an antonym or a negation, so that polarity must be read, not guessed."""

from collections import defaultdict
from pathlib import Path
from random import Random

from .files import read_lexicon
from .labelled import UNLABELLED, Example, heads_of
from .settings import Settings

NEGATORS = {"not", "no", "never", "without", "hardly", "nothing"}
FEELINGS = {"love", "like", "enjoy", "recommend", "appreciate", "hate", "dislike"}
DEGREES = {"very", "so", "really", "super", "pretty", "quite", "too", "a", "an", "the"}


def read_antonyms(wordnet: Path, part: str) -> dict[str, set[str]]:
    """Each word's antonyms, and those of the adjective that WordNet files it under."""
    words, pointers = {}, {}
    for line in (wordnet / f"data.{part}").read_text(encoding="utf-8").splitlines():
        if line[0].isdigit():
            offset, _, kind, count, *rest = line.split(" | ")[0].split()
            end = 2 * int(count, 16)
            words[offset] = [word.split("(")[0] for word in rest[:end:2]]
            links = rest[end + 1 : end + 1 + 4 * int(rest[end])]
            followed = "&" if kind == "s" else "!"
            pointers[offset] = [
                (to, kind) for sign, to in zip(links[::4], links[1::4], strict=True) if sign == followed
            ]
    antonyms: dict[str, set[str]] = defaultdict(set)
    for offset, synonyms in words.items():
        opposed = [
            far for to, kind in pointers[offset] for far, _ in (pointers[to] if kind == "s" else [(to, "")])
        ]
        for word in synonyms:
            antonyms[word] |= {words[far][0] for far in opposed if words[far][0].isalpha()}
    return antonyms


class Reverser:
    def __init__(self, settings: Settings, random: Random) -> None:
        self.random = random
        lists = [read_lexicon(settings.data, polarity) for polarity in ("positive", "negative")]
        self.polarity = {word: polarity for polarity, words in enumerate(lists) for word in words}
        adjectives, adverbs, verbs = (
            read_antonyms(settings.wordnet, part) for part in ("adj", "adv", "verb")
        )
        self.verbs = (set(verbs) - set(adjectives)) | FEELINGS
        # Negating a noun or an event ("not problem") leaves no label that can be trusted.
        self.reversible = set(self.polarity) & ({*adjectives, *adverbs} | FEELINGS)
        self.antonyms = {}
        for word, antonyms in (verbs | adverbs | adjectives | {"like": {"dislike", "hate"}}).items():
            self.antonyms[word] = sorted(
                a for a in antonyms if self.polarity.get(a) != self.polarity.get(word, 2)
            )

    def turn(self, example: Example, position: int) -> Example:
        """Reverses the word at this position. Labels stay with their words, and are not changed."""
        words = example.words
        word = words[position].lower()

        def splice(start: int, end: int, new: list[str]) -> Example:
            before, after = example.cut(range(start)), example.cut(range(end, len(words)))
            return before.followed_by(Example("", new)).followed_by(after)

        for before in range(max(0, position - 3), position):
            if words[before].lower() == "not":
                return splice(before, before + 1, [])
        antonyms = [antonym for antonym in self.antonyms.get(word, []) if antonym in self.polarity]
        if antonyms and self.random.random() < 0.55:
            return splice(position, position + 1, [self.random.choice(antonyms)])
        if word.removesuffix("s") in self.verbs and not {*words[position - 1 : position]} & DEGREES:
            helper = "does" if word.endswith("s") else "do"
            return splice(
                position, position, self.random.choice([[helper, "not"], [f"{helper}n't"], ["not"]])
            )
        if position and words[position - 1].lower() in DEGREES and self.random.random() < 0.5:
            position -= 1
        return splice(position, position, ["not"])

    def turn_all(self, example: Example, positions: list[int]) -> Example:
        for position in reversed(positions):
            example = self.turn(example, min(position, len(example.words) - 1))
        return example

    def labelled(self, example: Example) -> Example | None:
        """Reverses the opinion words nearest to one term, and that term's label."""
        head, spans = heads_of(example.source)[1], example.term_spans()
        if not spans or head not in example.labels or len(example.words) > 30:
            return None
        opinions = defaultdict(list)
        for position, word in enumerate(example.words):
            gaps = [max(span.start - position, position - span.stop + 1) for span in spans]
            nearest = gaps.index(min(gaps))
            before = [word.lower() for word in example.words[max(0, position - 3) : position]]
            if word.lower() in self.reversible and 0 < min(gaps) <= (4 if self.polarity[word.lower()] else 6):
                negated = "not" in before
                clear = negated or not any(word in NEGATORS or word.endswith("'t") for word in before)
                if (
                    clear
                    and self.polarity[word.lower()] ^ negated == example.labels[head][spans[nearest].start]
                ):
                    opinions[nearest].append(position)
        if not opinions:
            return None
        chosen = self.random.choice(list(opinions))
        turned = Example(
            example.source,
            example.words,
            {name: example.labels[name] for name in heads_of(example.source)[:1]},
        )
        for index, span in enumerate(spans):
            label = example.labels[head][span.start]
            # A term with no opinion word of its own may have shared the one that is reversed.
            label = 1 - label if index == chosen else label if index in opinions else UNLABELLED
            for name in ("term_polarity", "polarity"):
                turned.mark(name, range(span.start, span.stop), label)
        return self.turn_all(turned, opinions[chosen])
