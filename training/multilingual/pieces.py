"""A vector for every piece, of which a word takes the mean."""

import torch
from torch import nn
from torch.nn import functional

from .words import PADDING

# Added to a piece's squared gradients, so that a small first one makes a small step.
FIRST_SQUARES = 0.002


class PieceVectors(nn.Module):
    """Part of a vector comes from the piece's description, so one that training never met has a meaning too.

    The rest is the piece's own, and is learned by Adagrad as a batch's gradient passes, which costs nothing
    for the many pieces that the batch lacks. That needs a loss that is a sum divided by `batch_size`.
    """

    descriptions: torch.Tensor
    own: torch.Tensor
    squares: torch.Tensor

    def __init__(self, descriptions: torch.Tensor, size: int, batch_size: int, rate: float) -> None:
        super().__init__()
        self.batch_size, self.rate = batch_size, rate
        self.shared = nn.Sequential(nn.Linear(descriptions.shape[1], 256), nn.GELU(), nn.Linear(256, size))
        self.register_buffer("descriptions", descriptions, persistent=False)
        self.register_buffer("own", torch.zeros(len(descriptions), size))
        self.register_buffer("squares", torch.zeros(len(descriptions), 1))

    def of(self, rows: torch.Tensor) -> torch.Tensor:
        def learn(gradient: torch.Tensor) -> None:
            gradient = gradient * self.batch_size
            self.squares[rows] += gradient.square().mean(1, keepdim=True)
            self.own[rows] -= self.rate * gradient / (self.squares[rows] + FIRST_SQUARES).sqrt()

        vectors = self.shared(self.descriptions[rows]) + self.own[rows]
        if vectors.requires_grad:
            vectors.register_hook(learn)
        return vectors

    def forward(self, pieces: torch.Tensor) -> torch.Tensor:
        """The mean over each row of pieces."""
        real = pieces != PADDING
        distinct, inverse = pieces[real].unique(return_inverse=True)
        counts = real.sum(1)
        return functional.embedding_bag(inverse, self.of(distinct), counts.cumsum(0) - counts, mode="mean")

    def of_words(self, words: torch.Tensor, pieces: torch.Tensor) -> torch.Tensor:
        """From forms as [sentence, word] to what a network reads, as [word, sentence, size]."""
        distinct, inverse = words.unique(return_inverse=True)
        return functional.embedding(inverse.T, self(pieces[distinct]).tanh())

    @torch.no_grad()
    def table(self) -> torch.Tensor:
        return self.of(torch.arange(len(self.own)))
