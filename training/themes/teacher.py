"""A large sentence encoder, taught that clauses of one theme lie together, and what kind each is."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from ..neural.corpus import DEVICE, batches, half_precision, optimise, to_device
from ..neural.words import key_of
from .examples import KINDS, Group
from .passages import Clauses, Passage

VECTOR_SIZE = 96
# A clause's outputs: its kind, whether it reads like a theme's name, and its vector.
KIND = slice(0, len(KINDS))
NAME = KIND.stop
VECTOR = slice(NAME + 1, NAME + 1 + VECTOR_SIZE)

TEMPERATURE = 0.08
GROUPS_PER_STEP = 4
SENTENCES_PER_GROUP = 256
LONGEST = 128


class Pieces:
    """The same passages in the teacher's word pieces."""

    def __init__(self, clauses: Clauses, name: str) -> None:
        tokenizer, corpus = AutoTokenizer.from_pretrained(name), clauses.corpus
        keys = [{"<pros>": "pros:", "<cons>": "cons:"}.get(form, key_of(form)) for form in corpus.forms]
        table = [
            ids[:8] or [tokenizer.unk_token_id] for ids in tokenizer(keys, add_special_tokens=False).input_ids
        ]
        sizes = np.array([len(ids) for ids in table])
        counts = sizes[corpus.ids]
        first = np.cumsum(counts) - counts
        words = np.repeat(np.arange(len(counts)), counts)
        places = (np.cumsum(sizes) - sizes)[corpus.ids][words] + np.arange(len(words)) - first[words]
        self.clauses, self.tokenizer = clauses, tokenizer
        self.ids = to_device(np.concatenate(table)[places])
        self.words, self.of_word = to_device(words), to_device(clauses.of_word)
        self.starts = first[corpus.starts]
        self.lengths = np.diff(self.starts, append=len(words)).clip(max=LONGEST)

    def read(self, batch: np.ndarray) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The pieces between the start and end marks, and the word and clause of each, or -1."""
        steps = torch.arange(-1, int(self.lengths[batch].max()) + 1, device=DEVICE)
        lengths = to_device(self.lengths[batch])[:, None]
        real = (steps >= 0) & (steps < lengths)
        places = (to_device(self.starts[batch])[:, None] + steps) * real
        ids = torch.where(real, self.ids[places], self.tokenizer.pad_token_id)
        ids = ids.masked_fill(steps == lengths, self.tokenizer.sep_token_id)
        ids[:, 0] = self.tokenizer.cls_token_id
        words = self.words[places]
        return ids, torch.where(real, words, -1), torch.where(real, self.of_word[words], -1)


class Teacher(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.encoder = AutoModel.from_pretrained(name, add_pooling_layer=False)
        width = self.encoder.config.hidden_size
        self.project = nn.Linear(width, VECTOR_SIZE)
        self.judge = nn.Linear(width, NAME + 2)
        self.to(DEVICE)

    def encode(self, pieces: Pieces, batch: np.ndarray) -> tuple[torch.Tensor, ...]:
        """The states of the batch's clauses and their numbers, then those of its pieces and their words."""
        ids, words, of_piece = pieces.read(batch)
        with half_precision():
            states = self.encoder(ids, attention_mask=ids != pieces.tokenizer.pad_token_id).last_hidden_state
        # The pretrained states are small, which would leave new heads slow to learn.
        states = functional.layer_norm(states.float(), states.shape[-1:])
        members, numbers = pieces.clauses.members(batch, of_piece)
        sizes = members.sum(-1)
        pooled = members.float() @ states / sizes.clamp(min=1)[..., None]
        return pooled[sizes > 0], numbers[sizes > 0], states, words

    def forward(self, pieces: Pieces, batch: np.ndarray) -> tuple[torch.Tensor, ...]:
        """As `encode`, with the clauses' outputs, and each piece's log-odds of being a rival's name."""
        pooled, numbers, states, words = self.encode(pieces, batch)
        vectors = functional.normalize(self.project(pooled), dim=-1)
        outputs = torch.cat([self.judge(pooled)[:, :-1], vectors], -1)
        return outputs, numbers, self.judge(states)[..., -1][words >= 0] - 4, words[words >= 0]


class Lessons:
    """The groups' labels, by the numbers of their sentences, clauses and words."""

    def __init__(self, groups: list[Group]) -> None:
        examples = [(group, example) for group in groups for example in group.examples]
        self.clauses = Clauses([example.passage for _, example in examples])
        self.group_of = np.repeat(np.arange(len(groups)), [len(group.examples) for group in groups])
        self.is_name = np.array([example.is_name for _, example in examples])
        count = int(self.clauses.counts.sum())
        kinds = np.zeros((count, len(KINDS)), np.float32)
        themes = np.zeros((count, max(len(group.themes) for group in groups)), np.float32)
        rows = ((group, found) for group, example in examples for found in example.themes)
        for clause, (group, found) in enumerate(rows):
            kinds[clause, [KINDS.index(group.themes[theme][0]) for theme in found] or 0] = 1
            themes[clause, [theme for theme in found if group.themes[theme][1]]] = 1
        self.kinds, self.themes = to_device(kinds / kinds.sum(1, keepdims=True)), to_device(themes)
        self.groups = to_device(np.repeat(self.group_of, self.clauses.counts))
        self.names = to_device(np.repeat(self.is_name, self.clauses.counts))
        marks = [mark for group, example in examples for mark in group.rival_words(example)]
        self.rivals = to_device(np.array(marks, np.float32))

    def batches(self, groups: int, most: int, usable: np.ndarray) -> Iterator[np.ndarray]:
        """Endless draws of some groups: all their themes' names, and `most` sentences of each."""
        random = np.random.default_rng(0)
        members = [np.flatnonzero((self.group_of == group) & usable) for group in np.unique(self.group_of)]
        shares = np.array([len(sentences) for sentences in members]) / usable.sum()
        while True:
            drawn = [members[group] for group in random.choice(len(members), groups, replace=False, p=shares)]
            names = [sentences[self.is_name[sentences]] for sentences in drawn]
            others = [random.permutation(sentences[~self.is_name[sentences]])[:most] for sentences in drawn]
            yield np.concatenate(names + others)

    def loss(
        self, outputs: torch.Tensor, numbers: torch.Tensor, rival_odds: torch.Tensor, words: torch.Tensor
    ) -> torch.Tensor:
        """Two groups may hold one theme, so a clause is compared only within its own."""
        vectors, themes, names = outputs[:, VECTOR], self.themes[numbers], self.names[numbers]
        compared = (self.groups[numbers][:, None] == self.groups[numbers]).fill_diagonal_(False)
        same = (themes @ themes.T > 0) & compared
        cosines = vectors @ vectors.T

        def contrast(among: torch.Tensor) -> torch.Tensor:
            chances = (cosines / TEMPERATURE).masked_fill(~among, -1e4).log_softmax(-1)
            pairs = (same & among).sum(-1)
            return -((chances * (same & among)).sum(-1) / pairs.clamp(min=1)).sum() / (pairs > 0).sum()

        # This makes one cosine the boundary of a theme in every group.
        boundary = functional.softplus(torch.where(same, -1, 1) * (cosines - 0.6) * 12)
        apart = compared & ~same & themes.any(-1)[:, None]
        absolute = (boundary * same).sum() / same.sum() + 12 * (boundary * apart).sum() / apart.sum()
        kind = functional.cross_entropy(outputs[:, KIND], self.kinds[numbers])
        name = functional.binary_cross_entropy_with_logits(outputs[:, NAME], names * 0.96 + 0.02)
        rival = functional.binary_cross_entropy_with_logits(rival_odds, self.rivals[words])
        meaning = contrast(compared) + contrast(compared & names) + 0.5 * absolute
        return meaning + 1.5 * kind + 0.5 * name + 30 * rival

    def agreement(self, outputs: torch.Tensor) -> str:
        """How often a clause's nearest name is its own theme's, and how often its kind is right."""
        cosines = outputs[:, VECTOR] @ outputs[self.names][:, VECTOR].T
        nearest = cosines.masked_fill(self.groups[:, None] != self.groups[self.names], -1e4).argmax(-1)
        right = (self.themes * self.themes[self.names][nearest]).any(-1)
        named = right[self.themes.any(-1) & ~self.names].float().mean()
        kind = self.kinds.gather(1, outputs[:, KIND].argmax(-1, keepdim=True))[~self.names] > 0
        return f"nearest name {named:.3f}, kind {kind.float().mean():.3f}"


@torch.no_grad()
def label(teacher: Teacher, clauses: Clauses) -> tuple[torch.Tensor, torch.Tensor]:
    """Every clause's outputs, and every word's chance of being a rival's name."""
    pieces = Pieces(clauses, teacher.name)
    outputs = torch.zeros(int(clauses.counts.sum()), VECTOR.stop, device=DEVICE)
    rivals = torch.zeros(len(clauses.of_word), device=DEVICE)
    tokens = 100_000 if DEVICE.type == "cuda" else 4000
    for batch in batches(np.arange(len(pieces.lengths)), pieces.lengths, tokens):
        found, numbers, odds, words = teacher(pieces, batch)
        outputs[numbers] = found
        rivals.scatter_reduce_(0, words, odds.sigmoid(), "amax")
    return outputs, rivals


@torch.no_grad()
def describe(teacher: Teacher, words: list[str]) -> torch.Tensor:
    """The teacher's state for each word alone."""
    pieces = Pieces(Clauses([Passage([word], [0]) for word in words]), teacher.name)
    parts = np.array_split(np.arange(len(words)), len(words) // 2000 + 1)
    states = torch.cat([teacher.encode(pieces, part)[0] for part in parts])
    return (states - states.mean(0)) / states.std()


def train_teacher(name: str, lessons: Lessons, work: Path, scale: float, seconds: float) -> Teacher:
    """The mean of two runs from one start, which does better on unseen products than either would."""
    start, pieces, random = Teacher(name), Pieces(lessons.clauses, name), np.random.default_rng(0)
    most = max(16, round(SENTENCES_PER_GROUP * min(1, scale * 10)))
    with torch.no_grad():
        sample = random.permutation(np.flatnonzero(pieces.lengths < 16))[: most * 32]
        states = start.encode(pieces, sample)[0]
        axes = torch.linalg.eigh(states.T.cov())[1].T.flip(0)[:VECTOR_SIZE]
        start.project.weight.copy_(axes)
        start.project.bias.copy_(-axes @ states.mean(0))

    draws = lessons.batches(GROUPS_PER_STEP, most, pieces.lengths > 0)

    def losses(teacher: Teacher) -> Iterator[torch.Tensor]:
        for drawn in draws:
            batch = drawn[np.argsort(pieces.lengths[drawn])]
            parts = [
                teacher(pieces, part)
                for part in np.split(batch, [len(batch) * 6 // 10, len(batch) * 93 // 100])
            ]
            yield lessons.loss(*(torch.cat(each) for each in zip(*parts, strict=True)))

    runs = [deepcopy(start), deepcopy(start)]
    for run, (teacher, rate) in enumerate(zip(runs, (5e-5, 8e-5), strict=True)):
        steps = max(2, round(550 * scale))
        optimise(teacher, losses(teacher), work / f"teacher-{run}.resume", steps, rate, seconds / len(runs))
    first, second = (teacher.state_dict() for teacher in runs)
    start.load_state_dict({key: (first[key] + second[key]) / 2 for key in first})
    return start.eval()
