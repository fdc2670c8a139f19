import numpy as np
from scipy.special import log_softmax, logsumexp, softmax
from scipy.stats import entropy
from sklearn.metrics import log_loss

from tests.problems.oracles.slopes import slopes
from tests.problems.oracles.softmax import loss


def temperature(z, T):
    p = softmax(z / T)
    effect = "flatter" if entropy(p) > entropy(softmax(z)) else "sharper"
    return {"scaled": z / T, "p": p, "effect": effect}


def tied_maxima(z):
    return {"S": np.exp(logsumexp(z)), "p": softmax(z), "p_limit": softmax(1e6 * z)}


def masks(z, illegal, y):
    masked = z.astype(float)
    masked[illegal - 1] = -np.inf
    return {"S": np.exp(logsumexp(masked)), "p": softmax(masked), "J": loss(masked, y)}


def log_sum_exp(z, y):
    return {
        "S": np.exp(logsumexp(z) - z.max()),
        "L": logsumexp(z),
        "J": loss(z, y),
        "survives": softmax(z)[y - 1] > 0,
    }


def linear_layer(W, x, b, y):
    z = W @ x + b
    return {"z": z, "p": softmax(z), "J": loss(z, y)}


def batch_loss(Z, y):
    P = softmax(Z, axis=1)
    return {"P": P, "losses": list(map(loss, Z, y)), "J": log_loss(y, P, labels=[1, 2, 3])}


def soft_labels(z, t):
    return {
        "p": softmax(z),
        "J": entropy(t) + entropy(t, softmax(z)),
        "error": slopes(lambda logits: -t @ log_softmax(logits), z),
    }


def jacobian(p, m, nudge):
    by_logit = slopes(softmax, np.log(p))
    return {"D": by_logit.T, "response": nudge * by_logit[m - 1]}


def jacobian_formula(rest, j):
    def p(t):
        return softmax([t, *rest])

    return {
        "p_1": lambda t: p(t)[0],
        "own": lambda t: slopes(p, t)[0],
        "other": lambda t: slopes(p, t)[j - 1],
    }


def training_step(W, x, y, eta):
    gradient = slopes(lambda w: loss(w @ x, y), W)
    stepped = W - eta * gradient
    return {
        "p": softmax(W @ x),
        "J": loss(W @ x, y),
        "gradient": gradient,
        "W_new": stepped,
        "J_new": loss(stepped @ x, y),
    }
