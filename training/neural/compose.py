"""Turns the teacher's heads, one for each set's convention, into the product's one convention."""

import torch
from torch.nn import functional

from .clues import MODES
from .corpus import DEVICE, to_device
from .labelled import NO_OPINION, OF_PART, OF_UNNAMED, OF_WHOLE
from .pool import Pool
from .teacher import Reading, Teacher
from .words import SIDES

# The columns of a word's soft label. Kinds are none, aspect, general and implicit.
KIND, POLARITY, JOINS = slice(0, 4), slice(4, 7), 7
# A last column, which the student does not learn: whether the word is an opinion on a named target.
OPINION = 8


def nearby(values: torch.Tensor, reach: int) -> torch.Tensor:
    return functional.max_pool1d(values[:, None], 2 * reach + 1, 1, reach)[:, 0]


def compose(
    heads: dict[str, torch.Tensor], mode: torch.Tensor, terms_only: torch.Tensor, side: torch.Tensor
) -> torch.Tensor:
    """`mode` is a word's clue mode. `terms_only` and `side` (one-hot, or zeros) are by sentence."""
    free = ~terms_only[:, None]
    targets = (heads["target"] + heads["dmaste_target"]) / 2
    term, target, whole = 1 - heads["term"][..., 0], 1 - targets[..., 0], heads["whole"][..., 1]
    opinion = heads["opinion"]
    opinionated = 1 - opinion[..., NO_OPINION]

    # Away from SemEval's domains, a part that draws an opinion is an aspect even if the term head misses it.
    aspect = torch.where(free, torch.maximum(term, target) * (1 - whole), term)
    named_whole = torch.where(free, torch.maximum(term * target.sqrt(), target), target * (1 - term)) * whole

    is_clue = mode > 0
    implicit = (
        (mode == MODES.index("sure"))
        + (mode == MODES.index("always")) * nearby(3 * opinionated * is_clue, 2)
        + (mode == MODES.index("alone"))
        * nearby(1.6 * opinion[..., [OF_WHOLE, OF_UNNAMED]].sum(-1) * is_clue, 2)
    ).clamp(max=1)
    implicit = torch.where(free, implicit, implicit * (1 - aspect))
    aspect = torch.where(free, aspect * (1 - implicit), aspect)
    # An opinion with no named target is general, unless something beside it already says what it is about.
    unnamed = opinion[..., OF_UNNAMED] * (
        1 - nearby(torch.maximum(aspect + named_whole, implicit), 4).clamp(max=1)
    )
    general = torch.minimum(named_whole + unnamed, (1 - aspect - implicit).clamp(min=0))
    inside = aspect + general + implicit

    polarity = polarity_of(heads, torch.where(free, target, -1), aspect / (inside + 1e-6), side)
    later = torch.where(free, torch.maximum(heads["term"][..., 2], targets[..., 2]), heads["term"][..., 2])
    later = (later / (torch.where(free, torch.maximum(term, target), term) + 1e-6)).clamp(max=1)
    joins = 1 - (1 - later) * aspect / (inside + 1e-6)
    kinds = torch.stack([(1 - inside).clamp(min=0), aspect, general, implicit], -1)
    return torch.cat([kinds, polarity, joins[..., None], opinion[..., [OF_PART, OF_WHOLE]].sum(-1, True)], -1)


def polarity_of(
    heads: dict[str, torch.Tensor], target: torch.Tensor, aspect_share: torch.Tensor, side: torch.Tensor
) -> torch.Tensor:
    """Only the term head has seen plain facts, so it has the most say on what is neutral."""
    of_term, of_opinion = heads["term_polarity"], heads["polarity"]
    polar = 1 - of_term[..., 2]
    polar = torch.where(target < 0, polar, 0.55 * polar + 0.45 * (1.5 * target).clamp(max=1))
    leaning = functional.normalize(of_term[..., :2] + 0.6 * of_opinion[..., :2], 1, -1)
    of_aspect = torch.cat([leaning * polar[..., None], 1 - polar[..., None]], -1)
    polarity = torch.lerp(of_opinion, of_aspect, aspect_share[..., None])
    # Under pros or cons, a bare mention takes that side, and only clear words overrule it.
    side = side[:, None]
    moved = 0.9 * polarity[..., 2:] * side.sum(-1, keepdim=True)
    polarity = polarity + moved * (side - torch.tensor([0, 0, 1], device=DEVICE))
    return functional.normalize(polarity * (1 + 4 * side), 1, -1)


@torch.no_grad()
def label_pool(teacher: Teacher, pool: Pool) -> torch.Tensor:
    """A soft label for every word of the pool."""
    corpus = pool.corpus
    reading = Reading(teacher, corpus)
    modes, terms_only = to_device(pool.clues[:, 1].copy()), to_device(pool.terms_only)
    sides = torch.tensor([[form == SIDES[0], form == SIDES[1], 0] for form in corpus.forms], device=DEVICE)
    labels = torch.zeros(len(corpus.ids), OPINION + 1, dtype=torch.float16, device=DEVICE)
    for batch in reading.batches():
        positions, real = corpus.positions(batch)
        heads = {head: logits.softmax(-1) for head, logits in reading.logits(batch).items()}
        side = sides[reading.ids[positions[:, 0]]]
        spoken = real & (sides[reading.ids[positions]].sum(-1) == 0)
        for head in ("term", "target", "dmaste_target", "opinion"):
            heads[head] = heads[head] * spoken[..., None]
            heads[head][..., 0] += ~spoken
        labels[positions[real]] = compose(heads, modes[positions] * real, terms_only[batch], side)[
            real
        ].half()
    return labels.cpu()
