"""python3 -m training.multilingual --examples FILE --work CHECKPOINTS. See models/multilingual/README.md."""

import argparse
import shutil
from pathlib import Path

import torch

from ..neural.corpus import optimise, save
from .check import word_f1
from .examples import Examples, read_examples
from .export import export_encoder, export_tagger
from .meanings import describe
from .prune import prune
from .swaps import Forms, Swaps
from .tagger import Tagger, align, train_tagger
from .terms import gather_votes, naming_losses
from .themes import TOKENS, Encoder, encode_english, theme_losses
from .words import Vocabulary

STAGES = ["prune", "examples", "meanings", "english", "tagger", "themes"]
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--examples", type=Path, required=True, help="what gather.ts wrote")
parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints")
parser.add_argument("--out", type=Path, default=Path("models/multilingual"))
parser.add_argument("--tagger", type=Path, default=Path("models/neural"), help="the English tagger")
parser.add_argument("--themes", type=Path, default=Path("models/themes"), help="the English theme encoder")
parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
parser.add_argument("--seconds", type=float, default=float("inf"), help="the most that a stage may train")
options = parser.parse_args()
work: Path = options.work
for folder in (work, options.out):
    folder.mkdir(parents=True, exist_ok=True)
torch.manual_seed(0)

if "prune" in options.stages:
    prune(ENCODER, options.examples, work / "encoder")
vocabulary = Vocabulary(work / "encoder/pieces.txt")

if "examples" in options.stages:
    examples = Examples(read_examples(options.examples), vocabulary)
    save((examples, Forms(examples, vocabulary)), work / "examples.pt")

if "meanings" in options.stages:
    examples, forms = torch.load(work / "examples.pt", weights_only=False)
    save(describe(work / "encoder", vocabulary, forms.common()), work / "meanings.pt")

if "english" in options.stages:
    examples, _ = torch.load(work / "examples.pt", weights_only=False)
    save(encode_english(options.themes, read_examples(options.examples), examples), work / "english.pt")

if {"tagger", "themes"} & set(options.stages):
    examples, forms = torch.load(work / "examples.pt", weights_only=False)
    meanings = torch.load(work / "meanings.pt", weights_only=False)
    swaps, tagger = Swaps(forms, meanings), Tagger(options.tagger, meanings.of_pieces)

if "tagger" in options.stages:
    align(tagger, options.tagger, forms, swaps, work / "aligned.resume")
    print("before training:", word_f1(tagger.eval(), examples, forms.pieces()))
    train_tagger(tagger, examples, forms, swaps, work / "tagger.resume", options.seconds)
    print("after training:", word_f1(tagger, examples, forms.pieces()))
    export_tagger(tagger, options.out)
    shutil.copy(work / "encoder/pieces.txt", options.out)

if "themes" in options.stages:
    tagger.load_state_dict(torch.load(work / "tagger.resume", weights_only=False)[0])
    english = torch.load(work / "english.pt", weights_only=False)
    encoder = Encoder(meanings.of_pieces, len(examples.names))
    themes = theme_losses(encoder, tagger, examples, forms, swaps, english)
    names = naming_losses(encoder.vectors, encoder.names, gather_votes(examples, forms, swaps))
    losses = ((theme + name) / TOKENS for theme, name in zip(themes, names, strict=True))
    optimise(encoder, losses, work / "themes.resume", 8000, 5e-3, options.seconds)
    export_encoder(encoder, examples.names, options.out)
