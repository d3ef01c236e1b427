"""Writes the cosine of every pair of terms, for each list of terms in a JSON file, by MiniLM's vectors."""

import json
import sys

import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def main(source: str, target: str) -> None:
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    with open(source) as file:
        term_lists = json.load(file)
    cosines = []
    for terms in term_lists:
        batch = tokenizer(terms, padding=True, return_tensors="pt")
        with torch.no_grad():
            sums = (model(**batch).last_hidden_state * batch["attention_mask"].unsqueeze(-1)).sum(dim=1)
        vectors = torch.nn.functional.normalize(sums)
        cosines.append((vectors @ vectors.T).double().round(decimals=3).tolist())
    with open(target, "w") as file:
        json.dump(cosines, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
