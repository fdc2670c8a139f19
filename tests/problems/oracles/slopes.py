import numpy as np

STEP = 1e-5


def slopes(function, point):
    """Central differences, with one result for each entry of the point."""
    point = np.asarray(point, dtype=float)
    nudges = STEP * np.eye(point.size).reshape(point.size, *point.shape)
    found = np.array([function(point + nudge) - function(point - nudge) for nudge in nudges])
    return found.reshape(point.shape + found.shape[1:]) / (2 * STEP)
