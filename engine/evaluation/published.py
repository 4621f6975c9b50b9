"""Figures as the papers print them."""

import pandas as pd

#: The Congresses of Mou et al.'s experiments, and the years that Yang et al. test on.
MOU_SESSIONS = ("112", "113", "114", "115")
YANG_YEARS = tuple(map(str, range(1997, 2019)))

#: Mou et al. (2021), Table 1: accuracy and macro F1 at random, then in time for seen members, and for all.
_MOU_VOTES = {
    "majority": (77.48, 43.62, 76.16, 43.21, 77.40, 43.62),
    "ideal-point-wf": (85.37, 78.48, 65.72, 53.30, None, None),
    "ideal-point-tfidf": (86.46, 80.02, 66.41, 54.15, None, None),
    "ideal-vector": (87.35, 80.15, 85.54, 79.71, 81.95, 75.49),
    "cnn": (87.28, 80.34, 85.66, 78.90, 81.97, 75.68),
    "cnn-meta": (88.02, 81.59, 86.40, 80.44, 84.30, 77.67),
    "lstm-gcn": (88.41, 82.26, 87.01, 80.91, 85.82, 80.73),
    "vote": (90.22, 84.92, 89.90, 84.72, 89.76, 84.35),
    "joint": (91.84, 86.73, 90.52, 85.91, 90.61, 85.45),
}
#: Their section 4.2.
_MOU_HASHTAGS = {"feed-forward": (80.03, 53.93), "joint": (80.44, 61.34)}
#: Yang et al. (2020): accuracy in Table 1, and on dissenters in Table 3.
_YANG_VOTES: dict[str, tuple[float, float | None]] = {
    "clinton": (68.10, None),
    "gerrish": (75.30, None),
    "lstm-deepwalk": (75.88, 62.37),
    "lstm-node2vec": (75.89, 62.61),
    "lstm-party": (76.26, 62.85),
    "lstm-gcn": (76.75, 62.70),
    **dict.fromkeys(["triplet-text", "triplet"], (78.09, 65.93)),
    **dict.fromkeys(["triplet-text-true", "triplet-true"], (81.86, 67.68)),
}
#: Their Table 2.
_YANG_RATIOS = {"cos-words": 0.02136, "cos-lstm": 0.02123, "coo-cat-lstm": 0.03232, "cos-cat-lstm": 0.01580}


def published() -> pd.DataFrame:
    """By protocol, model and subset: `paper_accuracy`, `paper_macro_f1` and `paper_mse`."""
    rows: list[tuple[object, ...]] = [
        (protocol, model, subset, *figures[2 * n : 2 * n + 2], None)
        for model, figures in _MOU_VOTES.items()
        for n, (protocol, subset) in enumerate([("mou-random", "all"), ("mou-time", "seen"), ("mou-time", "all")])
    ]
    rows += [("hashtags", model, "all", *figures, None) for model, figures in _MOU_HASHTAGS.items()]
    for model, (everyone, dissenters) in _YANG_VOTES.items():
        rows += [("yang", model, "all", everyone, None, None), ("yang", model, "dissenters", dissenters, None, None)]
    rows += [("yang", f"ratio-{name}", "all", None, None, error) for name, error in _YANG_RATIOS.items()]
    return pd.DataFrame(rows, columns=["protocol", "model", "subset", "paper_accuracy", "paper_macro_f1", "paper_mse"])
