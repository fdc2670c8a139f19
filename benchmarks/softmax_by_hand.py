"""The eleven softmax cells and their listed mistakes, worked in NumPy with nothing from quizgen.

Each line is a function of `v`, which holds the givens and the student's results so far.
A mistake gives None where it can't be made. Choices and formulas are given as text.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np
from numpy import exp, log, outer


@dataclass(frozen=True)
class Line:
    work: Callable
    mistakes: dict[str, Callable] = field(default_factory=dict)
    asked: bool = True
    precision: str = ".3f"  # as the sheet asks; "exact" for a value that needs no rounding


def softmax(z):
    weights = exp(z - z.max())
    return weights / weights.sum()


def sigmoid(z):
    return 1 / (1 + exp(-z))


def onehot(place, size):
    return np.eye(size)[place - 1]


def rivals(v):
    """The exponentials that stay fixed in cell E, added up as a student would write them."""
    return f"{exp(np.delete(v.z, v.m - 1)).sum():.3f}"


MISTAKES = {
    "powers-of-10": lambda v: 10**v.z,
    "summed-first": lambda v: np.float64(Decimal(f"{v.z.sum():.9f}").exp()),  # up to 17 digits
    "sum-of-logits": lambda v: v.z.sum(),
    "not-normalised": lambda v: v.exps,
    "logits-over-sum": lambda v: v.z / v.z.sum() if abs(v.z.sum()) > 1e-9 else None,
    "softmax-twice": lambda v: softmax(v.p),
    "sigmoid-each": lambda v: sigmoid(v.z),
    "sign-dropped": lambda v: softmax(abs(v.z)) if v.z.min() < 0 else None,
    "negated-logits": lambda v: softmax(-v.z),
    "smallest-logit": lambda v: v.z.min(),
    "max-minus-z": lambda v: v.shift - v.z,
    "top-term-dropped": lambda v: v.S - 1,
    "base-10": lambda v: -np.log10(v.p[v.y - 1]),
    "base-2": lambda v: -np.log2(v.p[v.y - 1]),
    "minus-dropped": lambda v: log(v.p[v.y - 1]),
    "predicted-class": lambda v: -log(v.p.max()) if v.p[v.y - 1] < v.p.max() else None,
    "counted-from-0": lambda v: (
        -log(v.p[v.y]) if v.y < len(v.p) and v.p[v.y] != v.p[v.y - 1] else None
    ),
    "divided-by-K": lambda v: v.J / len(v.p),
    "log-of-logit": lambda v: -log(v.z[v.y - 1]) if v.z[v.y - 1] > 0 else None,
    "target-minus-p": lambda v: -v.error,
    "true-class-only": lambda v: outer(v.error * onehot(v.y, len(v.p)), v.x),
    "x-left-out": lambda v: outer(v.error, np.ones(len(v.x))),
    "uphill": lambda v: v.eta * v.gradient,
    "eta-left-out": lambda v: -v.gradient,
    "one-row-updated": lambda v: -v.eta * outer(v.error * onehot(v.y, len(v.p)), v.x),
}


def listed(names, own=None):
    return {name: MISTAKES[name] for name in names.split()} | (own or {})


def total(names=None):
    return Line(lambda v: v.exps.sum(), listed(names or ""), asked=bool(names))


def probabilities(names):
    return Line(lambda v: v.exps / v.S, listed(names))


def loss(names):
    every_loss = "base-10 base-2 minus-dropped divided-by-K"
    return Line(lambda v: -log(v.p[v.y - 1]), listed(f"{every_loss} {names}"))


def shifting(naive, wrongly, for_shift=None, for_shifted=None):
    return {
        "naive": Line(lambda v: naive, wrongly),
        "shift": Line(lambda v: v.z.max(), listed("smallest-logit", for_shift), precision="exact"),
        "shifted": Line(
            lambda v: v.z - v.shift, listed("max-minus-z", for_shifted), precision="exact"
        ),
        "exps": Line(lambda v: exp(v.shifted), asked=False),
        "S": total("top-term-dropped"),
        "p": probabilities("not-normalised logits-over-sum negated-logits softmax-twice"),
    }


def training(for_loss):
    return {
        "J": loss(for_loss),
        "error": Line(lambda v: v.p - onehot(v.y, len(v.p)), listed("target-minus-p")),
        "gradient": Line(lambda v: outer(v.error, v.x), listed("true-class-only x-left-out")),
        "change": Line(
            lambda v: -v.eta * v.gradient,
            listed("uphill eta-left-out one-row-updated"),
            precision=".4f",
        ),
    }


EXPS = Line(lambda v: exp(v.z), asked=False)
ANY_P = "not-normalised logits-over-sum sigmoid-each negated-logits"
OVERFLOW, UNDERFLOW = "Infinity over infinity, which is NaN", "Zero over zero, which is NaN"

CELLS = {
    "a-positive-logits": {
        "exps": Line(lambda v: exp(v.z), listed("powers-of-10")),
        "S": total("summed-first sum-of-logits"),
        "p": probabilities(f"{ANY_P} softmax-twice"),
    },
    "b-mixed-signs": {
        "exps": Line(
            lambda v: exp(v.z),
            {
                **listed("powers-of-10"),
                "sign-dropped": lambda v: exp(abs(v.z)),
                "minus-outside": lambda v: np.where(v.z < 0, -1, 1) * exp(abs(v.z)),
            },
        ),
        "S": total("summed-first sum-of-logits"),
        "p": probabilities(f"{ANY_P} softmax-twice sign-dropped"),
    },
    "c-equal-logits": {
        "exps": EXPS,
        "S": total("summed-first sum-of-logits"),
        "p": probabilities("not-normalised sigmoid-each"),
        "J": loss("log-of-logit"),
        "p_K": Line(lambda v: "1/K", {"own-term-left-out": lambda v: "1/(K-1)"}),
    },
    "d-huge-logits": shifting(OVERFLOW, {"underflow": lambda v: UNDERFLOW}),
    "e-growing-logit": {
        "exps": EXPS,
        "S": total(),
        "p": probabilities(ANY_P),
        "exps2": Line(
            lambda v: exp(np.where(onehot(v.m, len(v.z)), v.t2, v.z)), asked=False, precision=".3g"
        ),
        "S2": Line(lambda v: v.exps2.sum(), asked=False, precision=".3g"),
        "p2": Line(
            lambda v: v.exps2 / v.S2,
            {
                "rounded-to-zero": lambda v: onehot(v.m, len(v.z)),
                "old-sum": lambda v: v.exps2 / v.S,
            },
            precision=".3g",
        ),
        "top": Line(
            lambda v: f"e^t/(e^t + {rivals(v)})",
            {
                "own-term-left-out": lambda v: f"e^t/{rivals(v)}",
                "sigmoid-of-t": lambda v: "1/(1 + e^-t)",
            },
        ),
        "p_limit": Line(lambda v: onehot(v.m, len(v.z)), precision="exact"),
    },
    "f-two-classes": {
        "gap": Line(
            lambda v: v.z[0] - v.z[1], {"wrong-way-round": lambda v: -v.gap}, precision="exact"
        ),
        "p": Line(
            lambda v: sigmoid(np.array([v.gap, -v.gap])),
            {
                **listed(ANY_P),
                "not-normalised": lambda v: exp(v.z),
                "sigmoid-of-z1": lambda v: sigmoid(np.array([v.z[0], -v.z[0]])) if v.z[1] else None,
            },
        ),
        "p_1": Line(
            lambda v: "e^d/(e^d + 1)",
            {"other-class": lambda v: "1/(1 + e^d)", "odds": lambda v: "e^d"},
        ),
    },
    "g-mostly-right": training("counted-from-0"),
    "h-confidently-wrong": training("counted-from-0 predicted-class"),
    "i-word-problem": {
        "exps": EXPS,
        "S": total(),
        "p": probabilities(f"{ANY_P} softmax-twice sign-dropped"),
        "J": loss("predicted-class counted-from-0 log-of-logit"),
        "error": Line(
            lambda v: v.p[v.y - 1] - 1,
            listed("target-minus-p", {"target-left-out": lambda v: v.p[v.y - 1]}),
        ),
        "direction": Line(
            lambda v: "up" if v.error < 0 else "down",
            {
                "uphill": lambda v: "down",
                "already-right": lambda v: "not at all" if v.z.argmax() == v.y - 1 else None,
            },
        ),
    },
    "j-same-probabilities": {
        "differences": Line(
            lambda v: v.z - v.z2, {"wrong-way-round": lambda v: v.z2 - v.z}, precision="exact"
        ),
        "same": Line(
            lambda v: "no" if np.ptp(v.differences) else "yes",
            {
                "looks-like-a-shift": lambda v: "yes" if v.same == "no" else None,
                "logits-differ": lambda v: "no" if v.same == "yes" else None,
            },
        ),
        "exps": Line(lambda v: exp(v.z - v.z.max()), asked=False),
        "S": total(),
        "p": probabilities(
            "not-normalised logits-over-sum sign-dropped negated-logits softmax-twice"
        ),
    },
    "k-very-negative-logits": shifting(
        UNDERFLOW,
        {"overflow": lambda v: OVERFLOW},
        {"shift-sign": lambda v: -v.shift},
        {"shift-added": lambda v: v.z + v.shift},
    ),
}
