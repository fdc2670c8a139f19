import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from tests.problems.oracles.slopes import slopes


def multiclass_hinge(s, y):
    def shortfalls(scores):
        return np.maximum(0, np.delete(scores, y - 1) - scores[y - 1] + 1)

    return {
        "shortfalls": shortfalls(s),
        "L": shortfalls(s).sum(),
        "gradient": slopes(lambda scores: shortfalls(scores).sum(), s),
    }


def least_squares(x, y):
    design = np.vander(x, 2, increasing=True)
    line = LinearRegression(fit_intercept=False).fit(design, y)
    return {
        "A": design.T @ design,
        "c": design.T @ y,
        "w": line.coef_,
        "mse": mean_squared_error(y, line.predict(design)),
    }
