"""Teaches GPT-2 to write reviews, so that the student meets products that no data set here covers."""

import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModelForCausalLM, AutoTokenizer

from .corpus import DEVICE, endless_batches, half_precision, optimise, padded
from .files import read_lexicon, read_list
from .labelled import Roles, read_split, training_sets
from .reviews import fingerprint, held_out, read_texts
from .settings import Settings
from .words import sentence_spans

LENGTH = 56
TOPICS = {
    "semeval14-laptop": "notebook computer",
    "memd-laptop": "laptop",
    "semeval14-restaurant": "New York restaurant",
    "memd-books": "book",
    "memd-clothing": "clothes",
    "oats-coursera": "online course",
    "oats-amazon-ff": "food",
    "appstore-apps": "app",
    "glassdoor-employers": "employer",
}
# The share of the writing that imitates a set; the rest is spread over data/topics.txt.
IMITATED = {"semeval14-laptop": 0.22, "memd-laptop": 0.04, "semeval14-restaurant": 0.14, "memd-books": 0.05}


def prompt(topic: str, keyword: str) -> str:
    return f"Review of {topic}, {keyword}:" if keyword else f"Review of {topic}:"


def lessons(data: Path, random: Random) -> list[str]:
    """Passages, each after a prompt that names its topic and, half the time, one of its longer words."""
    passages: list[tuple[str, str]] = []
    for name in training_sets(data):
        records = read_split(data, name, "train")
        roles = Roles(name, records)
        for record in records:
            wholes = [aspect["term"] for aspect in record["aspects"] if roles.is_whole(record, aspect) == 1]
            topic = (
                wholes[0].lower() if wholes and roles.many_products else TOPICS.get(name, name.split("-")[-1])
            )
            passages += [(topic, record["text"])] * (
                2 if name in IMITATED or name.startswith("dmaste") else 1
            )
    by_source = defaultdict(list)
    for source, _, text in read_texts(data):
        by_source[source].append(text)
    for source, texts in by_source.items():
        passages += [
            (TOPICS.get(source, source.split("-")[-1]), text) for text in random.choices(texts, k=2000)
        ]
    barred = held_out(data)
    taught = []
    for topic, text in passages:
        sentences = [text[start:end] for start, end in sentence_spans(text)]
        sentences = [sentence for sentence in sentences if fingerprint(sentence) not in barred]
        passage = " ".join(sentences[random.randrange(max(1, len(sentences) - 2)) :][:3])
        keywords = [word for word in passage.lower().split()[:25] if len(word) > 4 and word.isalpha()]
        keyword = random.choice(keywords) if keywords and random.random() < 0.5 else ""
        taught.append(f"{prompt(topic, keyword)} {passage}<|endoftext|>")
    return taught


def requests(data: Path, count: int, random: Random) -> list[tuple[str, str]]:
    """The source to credit and the prompt, for each passage to write."""
    topics = [topic for line in read_list("topics.txt") for topic in line.split(", ")]
    opinions = read_lexicon(data, "positive") + read_lexicon(data, "negative")
    sources = random.choices([*IMITATED, "topics"], [*IMITATED.values(), 1 - sum(IMITATED.values())], k=count)
    return [
        (
            source,
            prompt(
                TOPICS.get(source) or random.choice(topics), random.choice(opinions) * (random.random() < 0.2)
            ),
        )
        for source in sources
    ]


def write_reviews(settings: Settings) -> list[tuple[str, str]]:
    random = Random(settings.seed)
    tokenizer = AutoTokenizer.from_pretrained(settings.writer)
    model = AutoModelForCausalLM.from_pretrained(settings.writer, dtype=torch.float32).to(DEVICE)
    # GPT-2's logits share a large offset that bfloat16 would round badly. Moving it changes no output.
    offset = model.transformer.wte.weight.data.mean(0)
    model.transformer.wte.weight.data -= offset
    model.transformer.wpe.weight.data += offset
    rows = [row[:LENGTH] for row in tokenizer(lessons(settings.data, random))["input_ids"]]
    table, lengths = padded(rows, LENGTH, -100), np.array([len(row) for row in rows])

    def losses() -> Iterator[torch.Tensor]:
        for batch in endless_batches(np.arange(len(rows)), lengths, settings.scaled(12_000)):
            ids = table[batch, : lengths[batch].max()]
            with half_precision():
                loss = model(ids.clamp(min=0), labels=ids).loss
            yield loss

    optimise(
        model, losses(), settings.work / "writer.resume", settings.scaled(256), 2e-4, settings.seconds / 4
    )
    model.to(torch.bfloat16 if DEVICE.type == "cuda" else torch.float32)
    written: list[tuple[str, str]] = []
    deadline = time.monotonic() + settings.seconds / 2
    while len(written) < settings.scaled(240_000) and time.monotonic() < deadline:
        sources, prompts = zip(*requests(settings.data, settings.scaled(8192), random), strict=True)
        ids = sample(model, padded(tokenizer(list(prompts))["input_ids"], LENGTH, -1))
        for source, text in zip(sources, tokenizer.backend_tokenizer.decode_batch(ids, False), strict=True):
            passage, ended, _ = text.split(":", 1)[1].partition("<|endoftext|>")
            spans = sentence_spans(passage)
            whole_sentences = spans if ended else spans[:-1]
            if whole_sentences:
                written.append((source, passage[: whole_sentences[-1][1]].strip()))
    print(f"writer: {len(written)} passages")
    return written


@torch.no_grad()
def sample(model: Any, ids: torch.Tensor) -> list[list[int]]:
    """Fills each row's cells of -1, drawing from the tokens at least 1/200 as likely as the best.

    The library's own loop copies its cache at every step and keeps finished rows: too slow for these batches.
    """
    body, end, heads = model.transformer, model.config.eos_token_id, model.config.n_head
    shape = (len(body.h), 2, len(ids), heads, LENGTH, model.config.n_embd // heads)
    cache = torch.empty(shape, dtype=model.dtype, device=DEVICE)
    head = functional.pad(body.wte.weight, (0, 0, 0, -len(body.wte.weight) % 64))
    rows = torch.arange(len(ids), device=DEVICE)
    for step in range(1, LENGTH):
        if step % 8 == 0:
            unfinished = (ids[rows, :step] != end).all(1).nonzero()[:, 0]
            rows = rows[unfinished]
            if not len(rows):
                break
            cache[:, :, : len(rows), :, :step] = cache[:, :, unfinished, :, :step]
        state = body.wte(ids[rows, step - 1]) + body.wpe.weight[step - 1]
        for block, (keys, values) in zip(body.h, cache[:, :, : len(rows), :, :step], strict=True):
            query, key, value = block.attn.c_attn(block.ln_1(state)).view(len(rows), 3, heads, -1).unbind(1)
            keys[:, :, -1], values[:, :, -1] = key, value
            attention = (
                (keys * query[:, :, None]).sum(-1, dtype=torch.float32).mul(shape[-1] ** -0.5).softmax(-1)
            )
            state = state + block.attn.c_proj(
                (values * attention.to(model.dtype)[..., None]).sum(2).flatten(1)
            )
            state = state + block.mlp(block.ln_2(state))
        logits = functional.linear(body.ln_f(state), head)[:, : len(body.wte.weight)]
        chances = logits.softmax(-1, dtype=torch.float32)
        chances *= chances > chances.amax(-1, keepdim=True) / 200
        drawn = chances.div_(torch.empty_like(chances).exponential_().clamp_(min=1e-12)).argmax(-1)
        ids[rows, step] = torch.where(ids[rows, step] < 0, drawn, ids[rows, step])
    return ids.masked_fill(ids < 0, end).tolist()
