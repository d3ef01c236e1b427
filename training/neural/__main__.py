"""Runs the stages in order. Each saves its result in --work, and is skipped if that is already there."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from .balance import balance
from .compose import label_pool
from .corpus import save
from .corrections import Corrections, correct
from .development import Development
from .export import export
from .files import read_lexicon
from .lessons import Lessons
from .polish import polish
from .pool import gather_pool
from .restore import restore
from .settings import STAGES, read_settings
from .student import Student, choose_vocabulary, predict, train_student
from .teacher import GLOSSES, Teacher, describe_words, train_teacher
from .writer import write_reviews

settings = read_settings()


def result(stage: str) -> Any:
    path = settings.work / f"{stage}.pt"
    if path.exists():
        return torch.load(path, "cpu", weights_only=False)
    value = MAKERS[stage]()
    save(value, path)
    return value


def make_teacher() -> dict[str, torch.Tensor]:
    teacher = train_teacher(settings)
    development = Development(settings)
    development.report("teacher", label_pool(teacher, development.pool))
    return teacher.state_dict()


def trained_teacher() -> Teacher:
    teacher = Teacher(settings.teacher).eval()
    teacher.load_state_dict(result("teacher"))
    teacher.encoder.bfloat16()
    return teacher


def make_labels() -> tuple[torch.Tensor, list[str], torch.Tensor]:
    teacher, pool = trained_teacher(), result("pool")
    pieces = sorted(teacher.tokenizer.get_vocab())
    dictionary = [
        piece[1:] for piece in pieces if piece[0] == "Ġ" and piece[1:].isascii() and piece[1:].isalpha()
    ]
    dictionary = [word for word in dictionary if word.islower()] + list(GLOSSES)
    dictionary += read_lexicon(settings.data, "positive") + read_lexicon(settings.data, "negative")
    vocabulary = choose_vocabulary(pool.corpus, dictionary)
    print(
        f"labels: {len(pool.corpus.lengths)} sentences, {len(pool.corpus.ids)} words, {len(vocabulary)} known"
    )
    return label_pool(teacher, pool), vocabulary, describe_words(teacher, vocabulary, 384)


def make_student() -> Path:
    labels, vocabulary, descriptions = result("labels")
    student = train_student(settings, result("pool"), labels, vocabulary, descriptions)
    return publish(student, vocabulary, settings.work / "student")


def make_corrections() -> Corrections:
    student, vocabulary = restore(result("student"))
    return correct(settings, trained_teacher(), student, vocabulary, result("pool"))


def make_polish() -> Path:
    student, vocabulary = restore(settings.start or result("student"))
    # A model to start from has had its corrections, so it needs no teacher.
    corrections = Corrections(Lessons([], []), []) if settings.start else result("corrections")
    polish(settings, student, vocabulary, corrections)
    balance(student, vocabulary, Development(settings))
    return publish(student, vocabulary, settings.out)


def publish(student: Student, vocabulary: list[str], out: Path) -> Path:
    development = Development(settings)
    predicted = predict(student, vocabulary, development.pool.corpus)
    development.report("student", predicted)
    export(student, vocabulary, development.calibrate(predicted), out)
    return out


MAKERS: dict[str, Callable[[], Any]] = {
    "writer": lambda: write_reviews(settings),
    "pool": lambda: gather_pool(settings, result("writer")),
    "teacher": make_teacher,
    "labels": make_labels,
    "student": make_student,
    "corrections": make_corrections,
    "polish": make_polish,
}

torch.manual_seed(settings.seed)
torch.set_float32_matmul_precision("high")
# cuDNN's attention plans anew for every shape of batch, which costs more than it saves.
torch.backends.cuda.enable_cudnn_sdp(False)
settings.work.mkdir(parents=True, exist_ok=True)
for name in (stage for stage in STAGES if stage in settings.stages):
    result(name)
