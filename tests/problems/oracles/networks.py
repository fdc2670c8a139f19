import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import correlate2d
from scipy.special import softmax

from tests.problems.oracles.slopes import slopes


def small_graph(a, b, c, d):
    def f(inputs):
        return sum(inputs[:2]) * max(inputs[2:])

    return {
        "f": f([a, b, c, d]),
        "middle": slopes(np.prod, [a + b, max(c, d)]),
        "gradient": slopes(f, [a, b, c, d]),
    }


def two_layers(x, W, v, y):
    def error(first, second):
        return second @ np.maximum(first @ x, 0) - y

    return {
        "h": np.maximum(W @ x, 0),
        "error": error(W, v),
        "gradient_v": slopes(lambda second: error(W, second) ** 2 / 2, v),
        "gradient_W": slopes(lambda first: error(first, v) ** 2 / 2, W),
    }


def masked_attention(Q, K, V):
    scores = Q @ K.T / np.sqrt(Q.shape[1])
    weights = softmax(np.where(np.tri(len(Q)), scores, -np.inf), axis=1)
    return {"scores": scores, "A": weights, "output": weights @ V}


def convolution(X, kernel):
    output = correlate2d(X, kernel, mode="valid")
    return {"Y": output, "pooled": output.max()}


def layer_size(n, channels, filters, k, stride, padding):
    side = len(sliding_window_view(np.pad(np.ones(n), padding), k)[::stride])
    return {
        "side": side,
        "output": [side, side, filters],
        "parameters": np.empty((filters, channels, k, k)).size + filters,
    }
