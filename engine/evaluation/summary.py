"""Scores from tallies: for each session and seed, and as means with their spread and their intervals."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from engine.evaluation.tallies import CELLS, SUMS, scores

_RESAMPLES = 1000
_ROW = ["protocol", "model", "subset"]


def by_session(tallies: pd.DataFrame) -> pd.DataFrame:
    """A row for each model, session, seed and subset."""
    groups = tallies.groupby(["protocol", "model", "session", "seed", "subset"], sort=False)
    sums = groups[SUMS].sum()
    table = pd.DataFrame(scores(sums.to_numpy(float)), index=sums.index)
    table = table.assign(fit_seconds=groups["fit_seconds"].first(), bills=groups.size(), votes=sums[CELLS].sum(axis=1))
    shown = ["accuracy", "macro_f1", "fit_seconds", "log_loss", "bills", "votes", *["mse"] * bool(sums["ratios"].any())]
    shown += ["calibration_error", *["coverage", "brier", "base_brier"] * bool(sums["intervals"].any())]
    return table[shown].reset_index()


def summarise(tallies: pd.DataFrame, contrasts: Mapping[str, str]) -> pd.DataFrame:
    """Means of sessions and then of seeds, each with its standard deviation over seeds and its 95% interval.

    A row `a - b` for each contrast is the difference of two models on the same votes.
    """
    resampled = _resampled(tallies)
    for (protocol, model, subset), own in list(resampled.items()):
        if (other := resampled.get((protocol, contrasts.get(model, ""), subset))) is not None:
            resampled[protocol, f"{model} - {contrasts[model]}", subset] = {
                name: own[name] - other[name] for name in own
            }
    rows = []
    for key, metrics in resampled.items():
        row: dict[str, object] = dict(zip(_ROW, key, strict=True))
        for name, draws in metrics.items():
            by_seed, means = pd.Series(draws[:, 0]), pd.Series(draws[:, 1:].mean(axis=0))
            low, high = means.quantile([0.025, 0.975])
            row |= {name: by_seed.mean(), f"{name}_sd": by_seed.std(), f"{name}_low": low, f"{name}_high": high}
        rows.append(row | {"seeds": len(by_seed)})
    return pd.DataFrame(rows)


def _resampled(tallies: pd.DataFrame) -> dict[tuple[str, str, str], dict[str, np.ndarray]]:
    """Each score as seeds by draws. The first draw is the data itself, and each other is a bootstrap over bills.

    Votes on one bill are not independent, so whole bills are drawn, within their session. Every model and seed meets
    the same draws.
    """
    found: dict[tuple[str, str, str], dict[int, list[dict[str, np.ndarray]]]] = defaultdict(lambda: defaultdict(list))
    for (protocol, label), session in tallies.groupby(["protocol", "session"], sort=False):
        bill, bills = pd.factorize(session["bill"], sort=True)
        rng = np.random.default_rng(list(label.encode()))
        drawn = rng.multinomial(len(bills), np.full(len(bills), 1 / len(bills)), _RESAMPLES)
        weights, sums = np.vstack([np.ones(len(bills)), drawn]).T.copy(), session[SUMS].to_numpy(float)
        groups = session.groupby(["model", "subset", "seed"], sort=False).indices
        for (model, subset, seed), rows in sorted(groups.items(), key=lambda group: group[1][0]):
            found[protocol, model, subset][seed].append(scores(weights[bill[rows]].T @ sums[rows]))

    def mean(sessions: list[dict[str, np.ndarray]], name: str) -> np.ndarray:
        return np.ma.masked_invalid([each[name] for each in sessions]).mean(axis=0).filled(np.nan)

    names = list(scores(np.ones((1, len(SUMS)))))
    return {
        row: {name: np.stack([mean(sessions, name) for sessions in seeds.values()]) for name in names}
        for row, seeds in found.items()
    }
