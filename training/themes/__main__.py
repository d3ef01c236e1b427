"""python3 -m training.themes --reviews SPLIT --work CHECKPOINTS. See models/themes/README.md."""

import argparse
from pathlib import Path

import torch
from transformers import AutoTokenizer

from ..neural.corpus import DEVICE, save
from ..neural.export import write_model
from ..neural.student import Student, choose_vocabulary
from .direct import describe_cheaply, train_directly
from .examples import read_groups
from .passages import Clauses, read_reviews
from .pool import gather
from .student import POOLED, SIZE, predict, train_student
from .teacher import VECTOR_SIZE, Lessons, describe, label, train_teacher

STAGES = ["direct", "pool", "teacher", "labels", "student"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--reviews", type=Path, required=True, help="what split.ts wrote")
parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints")
parser.add_argument("--out", type=Path, default=Path("models/themes"))
parser.add_argument("--teacher", default="sentence-transformers/all-mpnet-base-v2")
parser.add_argument("--stages", nargs="+", choices=STAGES, default=["direct"])
parser.add_argument("--widths", nargs="+", type=int, default=[144], help="units of each GRU layer")
parser.add_argument("--scale", type=float, default=1, help="a share of the data and steps, for a trial")
parser.add_argument("--seconds", type=float, default=float("inf"), help="the most that a stage may train")
options = parser.parse_args()
work: Path = options.work
work.mkdir(parents=True, exist_ok=True)
torch.manual_seed(0)
torch.set_float32_matmul_precision("high")

if {"direct", "pool", "teacher"} & set(options.stages):
    reviews = read_reviews(options.reviews)
    groups = read_groups(reviews)
    lessons = Lessons([group for group in groups if not group.held_out])
    checks = Lessons([group for group in groups if group.held_out])

if "direct" in options.stages:
    common = Path("models/neural/vocabulary.txt").read_text(encoding="utf-8").split("\n")[:34_000]
    vocabulary = choose_vocabulary(lessons.clauses.corpus, common)
    student = Student(describe_cheaply(vocabulary), options.widths, SIZE, POOLED.stop)
    steps = max(2, round(3600 * options.scale))
    train_directly(student, vocabulary, lessons, work / "direct.resume", steps, options.seconds)

if "pool" in options.stages:
    pieces = AutoTokenizer.from_pretrained(options.teacher).get_vocab()
    dictionary = sorted(piece for piece in pieces if piece.isalpha() and piece.isascii() and len(piece) > 2)
    clauses = Clauses(gather(reviews, groups, dictionary, options.scale))
    print(f"pool: {len(clauses.counts)} sentences, {clauses.counts.sum()} clauses")
    save((clauses, choose_vocabulary(clauses.corpus, [])), work / "pool.pt")

if "teacher" in options.stages:
    teacher = train_teacher(options.teacher, lessons, work, options.scale, options.seconds)
    print("teacher, on held-out products:", checks.agreement(label(teacher, checks.clauses)[0]))
    save((teacher, checks), work / "teacher.pt")

if "labels" in options.stages:
    clauses, vocabulary = torch.load(work / "pool.pt", weights_only=False)
    teacher, checks = torch.load(work / "teacher.pt", DEVICE, weights_only=False)
    outputs, rivals = label(teacher, clauses)
    save(((outputs.half(), rivals), describe(teacher, vocabulary), checks), work / "labels.pt")

if "student" in options.stages:
    clauses, vocabulary = torch.load(work / "pool.pt", weights_only=False)
    labels, descriptions, checks = torch.load(work / "labels.pt", DEVICE, weights_only=False)
    student = Student(descriptions, options.widths, SIZE, POOLED.stop)
    checkpoint = work / f"student-{'-'.join(map(str, options.widths))}.resume"
    train_student(student, vocabulary, clauses, labels, checkpoint, options.scale, options.seconds)

if {"direct", "student"} & set(options.stages):
    write_model(student, vocabulary, {"vectorSize": VECTOR_SIZE}, options.out)
    print("student, on held-out products:", checks.agreement(predict(student, vocabulary, checks.clauses)))
