from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import bernoulli
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss

from tests.problems.oracles.slopes import slopes


def binary_loss(z, y):
    return {"p": expit(z), "J": log_loss([y], [expit(z)], labels=[0, 1])}


def sgd_step(w, b, x, y, eta):
    model = SGDClassifier("log_loss", penalty=None, learning_rate="constant", eta0=eta)
    model.partial_fit([x], [y], classes=[0, 1])  # Only to make the weights, which are then set.
    model.coef_[0], model.intercept_[0] = w, b
    p = model.predict_proba([x])[0, 1]
    model.partial_fit([x], [y])
    return {
        "p": p,
        "gradient": slopes(lambda weights: -bernoulli.logpmf(y, expit(weights @ x + b)), w),
        "w_new": model.coef_[0],
        "b_new": model.intercept_[0],
    }


def sigmoid_derivative(w, b, x0):
    def f(x):
        return expit(w * x + b)

    return {
        "rule": lambda s: slopes(expit, logit(s)),
        "f": f(x0),
        "slope": slopes(f, x0),
        "steepest": brentq(lambda x: f(x + 1) - 2 * f(x) + f(x - 1), -3, 3),
    }
