import numpy as np
from scipy import stats
from sklearn.metrics import mutual_info_score


def entropy(p):
    return {"rarest": -np.log2(p[p > 0]).min(), "H": stats.entropy(p, base=2)}


def kl_divergence(p, q):
    return {"forward": stats.entropy(p, q), "backward": stats.entropy(q, p)}


def information_gain(counts):
    return {
        "H": stats.entropy(counts.sum(axis=0), base=2),
        "branches": stats.entropy(counts, base=2, axis=1),
        "gain": mutual_info_score(None, None, contingency=counts) / np.log(2),
    }


def perplexity(p):
    return {"H": -np.log2(p).mean(), "perplexity": 1 / stats.gmean(p)}
