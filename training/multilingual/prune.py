"""Cuts the pretrained encoder's vocabulary to the lower-case pieces that our languages can spell."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import regex
import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModel

from ..neural.words import SIDES
from .words import HANGUL, SPECIAL, START, UNSPACED, WORD, fold

# The marks of the pros and cons fields start out as these words.
SIDE_WORDS = ("▁advantage", "▁negative")
ALWAYS_KEPT = regex.compile(
    rf"{START}?(?:[{UNSPACED}{HANGUL}\u1100-\u11ff]+|\d{{1,4}}|[\P{{L}}\p{{Latin}}\p{{Cyrillic}}\p{{Arabic}}\p{{Deva}}])"
    r"|\.\.\."
)
PUNCTUATION_OR_UNSPACED = regex.compile(rf"{START}(?:[{UNSPACED}]|[^\p{{L}}\p{{N}}])")


def runs_of(word: str) -> set[str]:
    return {word[start : start + 3] for start in range(max(1, len(word) - 2))}


def spellings_by_language(examples: Path) -> list[set[str]]:
    """For each language, the runs of up to three characters that its words have."""
    words: dict[str, Counter[str]] = defaultdict(Counter)
    with examples.open(encoding="utf-8") as lines:
        for example in map(json.loads, lines):
            if example["source"] != "english":
                words[example["language"]].update(match[0] for match in WORD.finditer(example["text"]))
    # Names and slips, which come once, would vouch for any piece.
    keys = ({START + fold(word) for word, count in each.items() if count > 1} for each in words.values())
    return [{key[at : at + n] for key in each for at in range(len(key)) for n in (1, 2, 3)} for each in keys]


def prune(name: str, examples: Path, out: Path) -> None:
    """Pieces that fold to one spelling become one, with their vectors mixed by how common each is."""
    tokenizer = json.loads(Path(hf_hub_download(name, "tokenizer.json")).read_text(encoding="utf-8"))
    pieces, scores = zip(*tokenizer["model"]["vocab"], strict=True)
    spellings = spellings_by_language(examples)
    merged = {piece: [row] for row, piece in enumerate(SPECIAL)}
    merged |= {side: [pieces.index(word)] for side, word in zip(SIDES, SIDE_WORDS, strict=True)}
    for row, piece in list(enumerate(pieces))[len(SPECIAL) : -1]:
        key = fold(piece[1:] if PUNCTUATION_OR_UNSPACED.match(piece) else piece)
        is_spelled = ALWAYS_KEPT.fullmatch(key) or any(runs_of(key) <= each for each in spellings)
        if is_spelled and key and not regex.search(r"[\s\p{C}]", key):
            merged.setdefault(key, []).append(row)

    encoder = AutoModel.from_pretrained(name, add_pooling_layer=False)
    chances, vectors = (
        np.exp(np.array(scores, np.float32)),
        encoder.get_input_embeddings().weight.detach().numpy(),
    )
    mixed = np.stack([np.average(vectors[rows], 0, chances[rows]) for rows in merged.values()])
    encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(torch.from_numpy(mixed)))
    encoder.config.vocab_size = len(merged)
    encoder.save_pretrained(out)
    lines = (f"{key} {round(-10 * np.log(chances[rows].sum()))}" for key, rows in merged.items())
    (out / "pieces.txt").write_text("\n".join(lines), encoding="utf-8")
    print(f"Kept {len(merged)} pieces.")
