import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier


def precision_recall(TP, FP, FN, TN):
    truth, flagged, counts = [1, 0, 1, 0], [1, 1, 0, 0], [TP, FP, FN, TN]
    precision, recall, f1, _ = precision_recall_fscore_support(
        truth, flagged, average="binary", sample_weight=counts
    )
    accuracy = accuracy_score(truth, flagged, sample_weight=counts)
    return {"precision": precision, "recall": recall, "F1": f1, "accuracy": accuracy}


def bayes_rule(prior, hit, false_alarm):
    priors, rates = [prior, 1 - prior], [hit, false_alarm]
    return {
        "flagged": np.average(rates, weights=priors),
        "posterior": np.average([1, 0], weights=np.multiply(priors, rates)),
    }


def naive_bayes(counts, messages, message):
    model = MultinomialNB(alpha=1, class_prior=messages / messages.sum()).fit(counts, [0, 1])
    words = [np.bincount(message - 1, minlength=counts.shape[1])]
    return {
        "likelihoods": np.exp(model.feature_log_prob_),
        "scores": np.exp(model.predict_joint_log_proba(words)[0]),
        "spam": model.predict_proba(words)[0, 0],
        "label": ["spam", "real"][model.predict(words)[0]],
    }


def nearest_neighbours(X, query, labels):
    model = KNeighborsClassifier(3).fit(X, labels)
    return {
        "squares": cdist([query], X, "sqeuclidean")[0],
        "nearest": np.sort(model.kneighbors([query], return_distance=False)[0]) + 1,
        "vote": model.predict([query])[0],
    }


def k_means(X, centres):
    groups = cdist(X, centres).argmin(axis=1)
    moved = KMeans(2, init=centres, n_init=1, max_iter=1).fit(X).cluster_centers_
    return {
        "first": np.flatnonzero(groups == 0) + 1,
        "moved": moved,
        "cost": ((X - moved[groups]) ** 2).sum(),
    }
