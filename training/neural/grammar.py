"""Labelled sentences of this project's own: drawn from data/grammar.txt, or written out in data/written."""

import re
from collections import defaultdict
from random import Random

from .files import LISTS, read_list
from .labelled import NO_OPINION, OF_PART, OF_UNNAMED, OF_WHOLE, SENSE, UNLABELLED, Example
from .words import SIDES, split_words

OPPOSITES = {"good": "bad", "better": "worse", "like": "dislike", "kind": "unkind", "+": "-"}
MIRROR = OPPOSITES | {bad: good for good, bad in OPPOSITES.items()}
MIRRORED = re.compile(r"(?<=\{)\w+(?=\})|(?<=\[\w)[+-]|[+-](?=\})")
OPINIONS = {"o": NO_OPINION, "p": OF_PART, "g": OF_WHOLE, "i": OF_UNNAMED}
SPAN_HEADS = ("term", "target", "dmaste_target")
SENSES = {"x": 0, "c": 1}
WRITTEN_SHARE = 0.25
# In these files of data/written, another term would change what a sentence means.
FIXED_TERMS = ("fixes", "senses")
SURROUNDINGS = (*["…{end}"] * 6, "{opener}…{end}", "…{and} {aside}{end}", "{aside}{and} …{end}")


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
    """Most come from the templates. The rest are written sentences, some with other terms and opinions."""
    rules = read_rules()
    written = [
        (line, path.stem not in FIXED_TERMS)
        for path in sorted(LISTS.glob("written/*.txt"))
        for line in read_list(f"written/{path.name}")
    ]

    def expand(text: str) -> str:
        return re.sub(r"\{(.+?)\}", lambda match: expand(random.choice(rules[match[1]])), text)

    def varied(line: str, any_term: bool) -> str:
        if any_term and random.random() < 0.5:
            line = re.sub(r"\[(a[+-]) (?!charg|bill|debit).+?\]", r"[\1 {any}]", line)
        for rule in ("good", "bad", "brand") if random.random() < 0.6 else ():
            line = re.sub(rf"\b({'|'.join(rules[rule])})\b", f"{{{rule}}}", line)
        line = line.rstrip(".!")
        if not re.match(r"I\b|[A-Z]{2}", line):
            line = re.sub(r"^(\[.. )?\w", lambda match: match[0].lower(), line)
        return random.choice(SURROUNDINGS).replace("…", line)

    examples = [
        parse("written", expand(varied(*random.choice(written))))
        if random.random() < WRITTEN_SHARE
        else parse("grammar", expand("{sentence}"))
        for _ in range(count)
    ]
    for example in examples:
        if random.random() < 0.7:
            example.words[0] = example.words[0][0].upper() + example.words[0][1:]
    return examples


def parse(source: str, marked: str) -> Example:
    words = [side for side in SIDES if marked.startswith(side)]
    labels = []
    for code, sign, inner, plain in re.findall(
        r"\[(\w)([+0-]) (.+?)\]|([^\[]+)", marked[len("".join(words)) :]
    ):
        start = len(words)
        words += split_words(inner or plain)
        if code:
            labels.append((code, "+-0".index(sign), range(start, len(words))))
    example = Example(source, words)
    # A written sentence marks only the terms that it is about, so nothing is known of words far from those.
    known = [range(max(0, at.start - 1), min(len(words), at.stop + 1)) for _, _, at in labels]
    for head in SPAN_HEADS:
        for positions in known if source == "written" else [range(len(words))]:
            example.mark(head, positions, 0)
    for code, polarity, positions in labels:
        if code in SENSES:
            example.mark(SENSE, positions, SENSES[code])
        elif code in OPINIONS:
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
