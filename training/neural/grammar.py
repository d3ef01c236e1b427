"""Draws labelled sentences from data/grammar.txt."""

import re
from collections import defaultdict
from random import Random

from .files import read_list
from .labelled import NO_OPINION, OF_PART, OF_UNNAMED, OF_WHOLE, UNLABELLED, Example
from .words import SIDES, split_words

OPPOSITES = {"good": "bad", "better": "worse", "like": "dislike", "kind": "unkind", "+": "-"}
MIRROR = OPPOSITES | {bad: good for good, bad in OPPOSITES.items()}
MIRRORED = re.compile(r"(?<=\{)\w+(?=\})|(?<=\[\w)[+-]|[+-](?=\})")
OPINIONS = {"o": NO_OPINION, "p": OF_PART, "g": OF_WHOLE, "i": OF_UNNAMED}
SPAN_HEADS = ("term", "target", "dmaste_target")


def read_rules() -> dict[str, list[str]]:
    rules: dict[str, list[str]] = defaultdict(list)
    for line in read_list("grammar.txt"):
        name, choices = line.split(" =", 1)
        # A backslash keeps the space that follows it.
        rules[name] += [choice.replace("\\ ", "_").strip().replace("_", " ") for choice in choices.split("|")]
    rules["praise"] += rules["either"]
    rules["complaint"] += [
        MIRRORED.sub(lambda match: MIRROR.get(match[0], match[0]), c) for c in rules["either"]
    ]
    return dict(rules)


def draw_examples(count: int, random: Random) -> list[Example]:
    rules = read_rules()

    def expand(name: str) -> str:
        return re.sub(r"\{(.+?)\}", lambda match: expand(match[1]), random.choice(rules[name]))

    examples = [parse(expand("sentence")) for _ in range(count)]
    for example in examples:
        if random.random() < 0.7:
            example.words[0] = example.words[0][0].upper() + example.words[0][1:]
    return examples


def parse(marked: str) -> Example:
    words = [side for side in SIDES if marked.startswith(side)]
    labels = []
    for code, sign, inner, plain in re.findall(
        r"\[(\w)([+0-]) (.+?)\]|([^\[]+)", marked[len("".join(words)) :]
    ):
        start = len(words)
        words += split_words(inner or plain)
        if code:
            labels.append((code, "+-0".index(sign), range(start, len(words))))
    example = Example("grammar", words)
    for head in SPAN_HEADS:
        example.clear(head)
    for code, polarity, positions in labels:
        if code in OPINIONS:
            example.mark("opinion", positions, OPINIONS[code])
            # The sets disagree on whether "use" in "easy to use" is a term.
            for head in SPAN_HEADS if len(positions) > 1 else ():
                example.mark(head, positions, UNLABELLED)
        else:
            example.mark("whole", positions, int(code == "w"))
        if code == "a":
            example.mark_span("term", positions)
            example.mark("term_polarity", positions, polarity)
        if polarity != 2:
            example.mark("polarity", positions, polarity)
            for head in SPAN_HEADS[1:] if code in "aw" else ():
                example.mark_span(head, positions)
    return example
