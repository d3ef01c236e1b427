"""The labelled sets as word-level examples. Each labelling convention has its own teacher heads."""

import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .files import Record, read_list, read_records
from .words import LONGEST_PASSAGE, WORD, sentence_spans

# Spans are outside, first or later. `term` is SemEval-2014's convention; a `target` has an opinion on it.
HEADS = {
    "term": 3,
    "mams_term": 3,
    "target": 3,
    "dmaste_target": 3,
    "term_polarity": 3,
    "mams_polarity": 3,
    "polarity": 3,
    "whole": 2,
    "opinion": 4,
}
# Rows that no head learns. Each target has a bit, which its own words and its opinion's words hold.
OWNERS, LINKS = "owners", "links"
# Another such row: 1 where a phrase of data/clues.txt has the sense that is listed there, and 0 where not.
SENSE = "sense"
POLARITIES = ("positive", "negative", "neutral")
NO_OPINION, OF_PART, OF_WHOLE, OF_UNNAMED = range(4)
UNLABELLED = -100
SEMEVAL = ("semeval14-laptop", "semeval14-restaurant")
WHOLES = {name: set(words.split()) for name, words in (line.split(": ") for line in read_list("wholes.txt"))}


@dataclass
class Example:
    source: str
    words: list[str]
    labels: dict[str, list[int]] = field(default_factory=dict)

    def mark(self, head: str, positions: range, label: int) -> None:
        labels = self.labels.setdefault(head, [UNLABELLED] * len(self.words))
        for position in positions:
            labels[position] = label

    def clear(self, head: str) -> None:
        self.mark(head, range(len(self.words)), 0)

    def mark_span(self, head: str, positions: range) -> None:
        self.mark(head, positions, 2)
        self.mark(head, positions[:1], 1)

    def term_spans(self) -> list[slice]:
        labels = [*self.labels[heads_of(self.source)[0]], 0]
        starts = [index for index, label in enumerate(labels) if label == 1]
        return [
            slice(start, next(i for i in range(start + 1, len(labels)) if labels[i] != 2)) for start in starts
        ]

    def cut(self, positions: range) -> "Example":
        part = slice(positions.start, positions.stop)
        return Example(self.source, self.words[part], {head: row[part] for head, row in self.labels.items()})

    def followed_by(self, other: "Example") -> "Example":
        def row(example: Example, head: str) -> list[int]:
            return example.labels.get(head, [UNLABELLED] * len(example.words))

        labels = {head: row(self, head) + row(other, head) for head in {**self.labels, **other.labels}}
        return Example(self.source, self.words + other.words, labels)


def read_split(data: Path, name: str, split: str) -> list[Record]:
    """SemEval-2014 has no dev split, so a twelfth of its train split serves as one."""
    if name not in SEMEVAL:
        return read_records(data / "aspects" / name / f"{split}.jsonl.gz")
    records = read_records(data / "aspects" / name / "train.jsonl.gz")
    return [
        record for record in records if (zlib.crc32(record["text"].encode()) % 12 == 0) == (split == "dev")
    ]


def training_sets(data: Path) -> list[str]:
    return sorted(path.parent.name for path in data.glob("aspects/*/train.jsonl.gz"))


def read_examples(data: Path, name: str, split: str) -> list[Example]:
    records = read_split(data, name, split)
    roles = Roles(name, records)
    return [example for record in records for example in examples_of(name, record, roles)]


class Roles:
    """Tells the product from its parts, which no set labels. People write "this kettle" but "the lid"."""

    def __init__(self, name: str, records: list[Record]) -> None:
        self.listed = WHOLES["*"] | WHOLES.get(name, set())
        self.many_products = name.startswith(("dmaste", "oats-amazon"))
        self.has_titles = name in ("memd-books", "oats-coursera")
        self.lower_case = {
            word for record in records for word in WORD.sub(r" \g<0> ", record["text"]).split()
        }
        self.uses: Counter[str] = Counter()
        self.pointed_at: Counter[str] = Counter()
        for record in records:
            for aspect in record["aspects"]:
                self.uses[head_of(aspect)] += 1
                self.pointed_at[head_of(aspect)] += is_pointed_at(record, aspect)

    def is_name(self, aspect: Record) -> bool:
        """Praise for a brand, a title or a person says nothing about a part."""
        words = aspect["term"].split()
        if not (words[0][0].isupper() and words[-1].istitle() and words[-1].isalpha()):
            return False
        return head_of(aspect) not in self.lower_case or (self.has_titles and len(words) > 1)

    def is_whole(self, record: Record, aspect: Record) -> int:
        head = head_of(aspect)
        if head in self.listed or self.is_name(aspect):
            return 1
        if not self.many_products or head in WHOLES["properties"]:
            return 0
        if any(head_of(other) == head and is_pointed_at(record, other) for other in record["aspects"]):
            return 1
        share = self.pointed_at[head] / self.uses[head]
        if share < 0.08 and (self.uses[head] >= 8 or preceding(record, aspect)[-1:] == ["the"]):
            return 0
        return 1 if share > 0.25 and preceding(record, aspect)[-1:] != ["the"] else UNLABELLED


def head_of(aspect: Record) -> str:
    return aspect["term"].lower().split()[-1]


def preceding(record: Record, aspect: Record) -> list[str]:
    return record["text"][: aspect["from"]].lower().split()[-2:]


def is_pointed_at(record: Record, aspect: Record) -> bool:
    before = preceding(record, aspect)
    return bool({"this", "these"} & set(before[-1:] if before[-1:] != ["little"] else before))


def examples_of(name: str, record: Record, roles: Roles) -> list[Example]:
    text = record["text"]
    matches = list(WORD.finditer(text))
    example = Example(name, [match[0] for match in matches])

    def within(start: int, end: int) -> range:
        inside = [index for index, match in enumerate(matches) if match.start() < end and match.end() > start]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def mark_opinions(label: Record, role: int, near: int) -> None:
        for phrase in label.get("opinions", []):
            starts = [match.start() for match in matches if text.startswith(phrase, match.start())]
            if starts:
                start = min(starts, key=lambda start: abs(start - near))
                positions = within(start, start + len(phrase))
                example.mark("opinion", positions, role)
                mark_polarity("polarity", positions, label)
                for position in positions:
                    example.labels[LINKS][position] |= bit_of(label)

    def bit_of(label: Record) -> int:
        return 1 << labels.index(label)

    def mark_polarity(head: str, positions: range, label: Record) -> None:
        if label["polarity"] in POLARITIES:
            example.mark(head, positions, POLARITIES.index(label["polarity"]))

    span_head, polarity_head = heads_of(name)
    example.clear(span_head)
    opinionated = polarity_head == "polarity"
    labels = record["aspects"] + record.get("implicit", [])
    if any(label.get("opinions") for label in labels):
        example.clear(LINKS)
    if opinionated and all(label.get("opinions") for label in labels):
        example.clear("opinion")
    for label in record.get("implicit", []):
        mark_opinions(label, OF_UNNAMED, 0)
    for aspect in record["aspects"]:
        if aspect["term"].lower().split()[0] in WHOLES["pronouns"] and head_of(aspect) in WHOLES["pronouns"]:
            mark_opinions(aspect, OF_UNNAMED, aspect["from"])
            continue
        positions = within(aspect["from"], aspect["to"])
        whole = roles.is_whole(record, aspect) if opinionated else 0
        mark_opinions(aspect, {0: OF_PART, 1: OF_WHOLE}.get(whole, UNLABELLED), aspect["from"])
        example.mark_span(span_head, positions)
        example.mark(OWNERS, positions, bit_of(aspect))
        mark_polarity(polarity_head, positions, aspect)
        if opinionated or head_of(aspect) not in WHOLES["*"] | {"place"}:
            example.mark("whole", positions, whole)
    spans = sentence_spans(text) if name.startswith("dmaste") else [(0, len(text))]
    sentences = (example.cut(within(*span)) for span in spans)
    return [sentence for sentence in sentences if 0 < len(sentence.words) < LONGEST_PASSAGE]


def heads_of(name: str) -> tuple[str, str]:
    if name in SEMEVAL:
        return "term", "term_polarity"
    if name == "mams":
        return "mams_term", "mams_polarity"
    return ("dmaste_target" if name.startswith("dmaste") else "target"), "polarity"
