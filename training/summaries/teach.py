"""Embeds a sample of the training sentences, and each word by itself, with a sentence encoder."""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES_PER_SET = 16_000
LONGEST = 30
BATCH = 128


def embed(texts: list[str]) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = AutoModel.from_pretrained(TEACHER, dtype=torch.bfloat16).eval()
    pieces = tokenizer(texts, truncation=True, max_length=64)["input_ids"]
    order = np.argsort([len(each) for each in pieces], kind="stable")
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    for start in range(0, len(texts), BATCH):
        rows = order[start : start + BATCH]
        batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
        with torch.inference_mode():
            states = model(**batch).last_hidden_state.float() * batch["attention_mask"].unsqueeze(-1)
        vectors[rows] = torch.nn.functional.normalize(states.sum(1), dim=1).numpy()
    return vectors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that sentences.ts wrote")
    work = parser.parse_args().work
    sets: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for line in (work / "sentences.tsv").read_text().split("\n")[:-1]:
        name, stems, text = line.split("\t")
        if stems.count(" ") < LONGEST:
            sets[name].append((stems, text))
    chance = random.Random(0)
    sample = [
        each for rows in sets.values() for each in chance.sample(rows, min(len(rows), SENTENCES_PER_SET))
    ]
    words = [line.split("\t") for line in (work / "words.tsv").read_text().splitlines()]
    stems, texts = zip(*words, *sample, strict=True)
    (work / "taught.txt").write_text("\n".join(stems))
    np.save(work / "taught.npy", embed(list(texts)))


if __name__ == "__main__":
    main()
