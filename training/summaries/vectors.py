"""Builds models/summaries: for each stem, a vector for what it means and one for what it is said with."""

import argparse
from pathlib import Path

import numpy as np
import scipy.sparse as sparse
import torch
from sklearn.utils.extmath import randomized_svd

MEANING = 128
COMPANY = 64
EPOCHS = 4
BATCH = 1024
CONTEXT_WORDS = 6000


def bags(lines: list[str], rows: dict[str, int]) -> sparse.csr_matrix:
    """A row for each line, marking the stems in it."""
    columns = [sorted({rows[stem] for stem in line.split(" ") if stem in rows}) for line in lines]
    ends = np.cumsum([0, *map(len, columns)])
    flat = np.fromiter((column for row in columns for column in row), np.int32)
    return sparse.csr_matrix((np.ones(len(flat), np.float32), flat, ends), (len(lines), len(rows)))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def meaning(work: Path, rows: dict[str, int], shares: np.ndarray) -> np.ndarray:
    """Vectors whose sum over a sentence points where the teacher's embedding of that sentence does."""
    taught = np.load(work / "taught.npy").astype(np.float32)
    words, sentences = taught[: len(rows)], taught[len(rows) :]
    words -= words.mean(0)
    sentences -= sentences.mean(0)
    spread = sentences.T @ sentences / len(sentences) + words.T @ words / len(words)
    axes = np.linalg.eigh(spread)[1][:, -MEANING:]
    start = torch.tensor(unit(words @ axes) * (0.003 / (0.003 + shares))[:, None], dtype=torch.float32)
    targets = torch.tensor(unit(sentences @ axes))
    stems = bags((work / "taught.txt").read_text().split("\n")[len(rows) :], rows)

    table = start.clone().requires_grad_()
    # Plain gradient steps move a rare word little, so it keeps the meaning that it has by itself.
    optimizer = torch.optim.Adam([table], lr=0.004, eps=0.02)
    chance = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(chance.permutation(len(targets)), len(targets) // BATCH):
            part = stems[batch]
            sums = torch.nn.functional.embedding_bag(
                torch.tensor(part.indices), table, torch.tensor(part.indptr[:-1]), mode="sum"
            )
            agreement = torch.cosine_similarity(sums, targets[batch])
            optimizer.zero_grad()
            (-agreement.sum()).backward()
            optimizer.step()
        print(f"cosine with the teacher: {agreement.mean():.3f}")
    return table.detach().numpy()


def company(stems: sparse.csr_matrix) -> np.ndarray:
    """Positive pointwise mutual information of sharing a sentence, reduced by SVD."""
    together = (stems.T @ stems[:, :CONTEXT_WORDS]).tocoo()
    words = np.asarray(together.sum(1)).ravel()
    contexts = np.asarray(together.sum(0)).ravel()
    expected = words[together.row] * contexts[together.col] / contexts.sum()
    together.data = np.maximum(np.log(together.data / (expected + 1)), 0)
    left, strengths, _ = randomized_svd(together.tocsr(), COMPANY, random_state=0)
    vectors = unit(left * np.sqrt(strengths))
    return unit(vectors - vectors.mean(0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that sentences.ts and teach.py wrote")
    parser.add_argument("--out", type=Path, default=Path("models/summaries"))
    arguments = parser.parse_args()
    work, out = arguments.work, arguments.out
    vocabulary = [line.split("\t")[0] for line in (work / "words.tsv").read_text().splitlines()]
    rows = {stem: row for row, stem in enumerate(vocabulary)}
    lines = (work / "sentences.tsv").read_text().split("\n")[:-1]
    stems = bags([line.split("\t")[1] for line in lines], rows)
    uses = np.asarray(stems.sum(0)).ravel()
    meanings = meaning(work, rows, uses / uses.sum())
    parts = [unit(meanings), company(stems)]
    table = np.hstack([np.round(part / np.abs(part).max(1, keepdims=True) * 127) for part in parts])
    weights = np.linalg.norm(meanings, axis=1)
    header = (
        f"# version 1: a stem and its weight, for each row of {MEANING} + {COMPANY} bytes in vectors.bin\n"
    )
    listed = "".join(f"{stem} {weight:.2f}\n" for stem, weight in zip(vocabulary, weights, strict=True))
    (out / "stems.txt").write_text(header + listed)
    table.astype(np.int8).tofile(out / "vectors.bin")


if __name__ == "__main__":
    main()
