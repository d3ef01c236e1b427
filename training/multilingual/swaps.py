"""Words that can stand for each other. Swapping them lets English sentences teach other languages' words."""

import unicodedata

import numpy as np
import regex
import torch

from ..neural.corpus import padded
from .examples import Examples
from .meanings import Meanings
from .words import MOST_PIECES, PADDING, START, UNSPACED, Vocabulary

ENGLISH_WORDS = 12_000
LEAST_COUNT = 3
# The least cosine at which a word may stand in for an English one, how far behind the best such English
# word another may be, and the least at which the English one may stand for it.
NEAR, NEARLY_BEST, SAME = 0.72, 0.04, 0.8
WHOLE_WORD = regex.compile(rf"{START}\p{{L}}[\p{{L}}\p{{M}}]+|[{UNSPACED}]+")


def without_accents(key: str) -> str:
    plain = unicodedata.normalize("NFD", key.replace("đ", "d").replace("ı", "i"))
    return regex.sub(r"(?<=[a-z])\p{M}+", "", plain) if regex.search("[a-z]", plain) else key


class Forms:
    """The examples' words, then the pieces that look like whole words, then all those without accents."""

    def __init__(self, examples: Examples, vocabulary: Vocabulary) -> None:
        corpus = examples.corpus
        keys = list(dict.fromkeys([*corpus.forms, *filter(WHOLE_WORD.fullmatch, vocabulary.pieces)]))
        plain = [without_accents(key) for key in keys]
        self.keys = list(dict.fromkeys([*keys, *plain]))
        numbers = {key: number for number, key in enumerate(self.keys)}
        self.plain = np.array([*(numbers[key] for key in plain), *range(len(keys), len(self.keys))])
        self.rows = [[], *map(vocabulary.rows_of, self.keys[1:])]
        is_english = np.repeat(examples.sources == "english", corpus.lengths)
        counts = np.bincount(corpus.ids[is_english], minlength=len(keys))
        self.is_word = np.array([WHOLE_WORD.fullmatch(key) is not None for key in keys])
        self.counts = np.bincount(corpus.ids, minlength=len(keys))
        self.english = np.argsort(-counts * self.is_word, kind="stable")[:ENGLISH_WORDS]

    def common(self) -> list[list[int]]:
        return [self.rows[form] for form in np.flatnonzero(self.is_word & (self.counts >= LEAST_COUNT))]

    def pieces(self) -> torch.Tensor:
        return padded(self.rows, MOST_PIECES, PADDING)


class Swaps:
    def __init__(self, forms: Forms, meanings: Meanings) -> None:
        rows = np.array([meanings.rows.get(tuple(pieces), -1) for pieces in forms.rows])
        described = np.flatnonzero(forms.is_word & (rows[: len(forms.is_word)] >= 0))
        english = torch.from_numpy(np.intersect1d(described, forms.english))
        # The words that are not English, and for each the three English ones that are nearest to it.
        self.words = words = torch.from_numpy(np.setdiff1d(described, forms.english))
        theirs = meanings.vectors[rows[english]].T
        nearest = [(part @ theirs).topk(3) for part in meanings.vectors[rows[words]].split(5000)]
        cosines, places = (torch.cat(parts) for parts in zip(*nearest, strict=True))
        self.cosines, self.nearest = cosines, english[places]
        # For each word, the English one that it means, or 0.
        self.meaning = torch.zeros(len(rows), dtype=torch.long)
        self.meaning[words] = self.nearest[:, 0] * (cosines[:, 0] > SAME)
        self.meaning[english] = english
        near, ranks = ((cosines > NEAR) & (cosines > cosines[:, :1] - NEARLY_BEST)).nonzero().T
        meant, order = self.nearest[near, ranks].sort()
        self.translations = words[near[order]]
        self.counts = meant.bincount(minlength=len(rows))
        self.firsts = self.counts.cumsum(0) - self.counts
        self.plain = torch.from_numpy(forms.plain)
        print(f"{len(near)} translations of {int((self.counts > 0).sum())} English words")

    def apply(self, words: torch.Tensor, is_english: np.ndarray) -> torch.Tensor:
        """Translates up to all the words of an English sentence, and a few of any other."""
        share, care = torch.rand(2, len(words), 1)
        share = torch.where(torch.from_numpy(is_english)[:, None], 1.3 * share - 0.2, 0.5 * share - 0.25)
        chosen, which = torch.rand(2, *words.shape)
        meant = self.meaning[words]
        places = (self.firsts[meant] + which * self.counts[meant]).long()
        swapped = self.translations[places.clamp(max=len(self.translations) - 1)]
        words = torch.where((chosen < share) & (self.counts[meant] > 0), swapped, words)
        return torch.where(care < 0.08, self.plain[words], words)
