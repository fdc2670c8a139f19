"""Each bundled problem's keys, worked out from its givens by SciPy, scikit-learn or NumPy.

An oracle is named after its problem's file. It takes givens by name, and returns every asked
step. A formula is a function of its symbol, and positions count from 1, as on the sheet.
"""

import functools
import inspect

import numpy as np
import sympy

from tests.problems.oracles import (
    classifiers,
    information,
    logistic,
    losses,
    networks,
    softmax,
    softmax_advanced,
)

TOPICS = {
    "classifiers": classifiers,
    "information": information,
    "logistic": logistic,
    "losses": losses,
    "networks": networks,
    "softmax": softmax,
    "softmax-advanced": softmax_advanced,
}
POINTS = (0.1, 0.4, 0.9)


def expected_keys(problem_id, values):
    topic, name = problem_id.split("/")
    oracle = getattr(TOPICS[topic], name[2:].replace("-", "_"))
    givens = [values[given] for given in inspect.signature(oracle).parameters]
    return oracle(*[np.array(given) if isinstance(given, list) else given for given in givens])


@functools.cache
def at_points(formula):
    tree = sympy.sympify(formula, {"e": sympy.E})
    (symbol,) = tree.free_symbols
    return [float(tree.subs(symbol, point)) for point in POINTS]


def assert_agrees(actual, expected, where):
    if callable(expected):
        actual, expected = at_points(actual), [expected(point) for point in POINTS]
    if isinstance(expected, str):
        assert actual == expected, where
        return
    assert np.shape(actual) == np.shape(expected), where
    np.testing.assert_allclose(actual, expected, rtol=1e-6, atol=1e-7, err_msg=where)
