"""The exhibits of the Cold start page."""

import numpy as np
import pandas as pd

from engine.analysis.projection import within_benches
from engine.dataset.masks import Mask
from engine.exhibits import MEMBER, WHO, Exhibit
from engine.figures import charts
from engine.figures.members import landing_maps
from engine.figures.style import COLOURS, GREY, MODEL_NAMES, looks, panelled
from engine.models import NETWORKS
from engine.session import Session
from engine.studies.cold_start import Sweep, gain_from_words, summary

#: The last is paired within each trial, which takes out the luck of the bills that were held out.
METRICS = {"log_loss": "Log loss", "accuracy": "Accuracy (%)", "excess_loss": "Log loss less party only's"}

_LOOKS = looks([MODEL_NAMES[model] for model in ("joint", "vote", "party")], (*COLOURS[:2], GREY))


def finding(scores: pd.DataFrame) -> str:
    gains = gain_from_words(scores)
    if gains.empty:
        return "No masked member voted on a held-out bill."
    losses = scores.groupby("model")["masked_log_loss"].mean()
    return (
        f"For masked members, log loss is {losses['joint']:.3f} with words and {losses['vote']:.3f} without. "
        f"Words did better in {(gains > 0).sum()} of {len(gains)} trials."
    )


def curve(sweep: Sweep, scores: pd.DataFrame, metric: str) -> Exhibit:
    panels, trials = [], [scores["ratio"], scores["seed"]]
    for prefix in ("", "masked_") if metric == "excess_loss" else ():
        losses = scores[f"{prefix}log_loss"]
        by_party = losses.where(scores["model"] == "party").groupby(trials).transform("first")
        scores = scores.assign(**{prefix + metric: losses - by_party})
    for title, column in {"All members": metric, "Masked members": f"masked_{metric}"}.items():
        seeds = scores.groupby([scores["model"].map(MODEL_NAMES), "ratio"])[column]
        table = seeds.agg(mean="mean", low="min", high="max").dropna().reset_index()
        panels.append((title, charts.lines(table, "ratio", "mean", "model", _LOOKS)))
    xaxis = {"title": "Share of members masked", "tickformat": ".0%", "tickvals": scores["ratio"].unique()}
    settings = sweep.session.run.dataset.settings
    figure = panelled(panels, settings, height=360, xaxis=xaxis, yaxis={"title": METRICS[metric]})
    caption = f"{METRICS[metric]} {_where(sweep)}. Lines are means of {sweep.seeds} seeds, and bands span the seeds."
    return Exhibit(f"{_name(sweep)}-{metric.replace('_', '-')}", caption, scores, figure)


def means(sweep: Sweep, scores: pd.DataFrame) -> Exhibit:
    columns = {"ratio": ("Masked", ".0%"), "model": ("Model", ""), "accuracy": ("Accuracy", ".2f")}
    columns |= {"macro_f1": ("Macro F1", ".2f"), "log_loss": ("Log loss", ".3f")}
    columns |= {"masked_accuracy": ("Masked: accuracy", ".2f"), "masked_log_loss": ("Masked: log loss", ".3f")}
    table = summary(scores.assign(model=scores["model"].map(MODEL_NAMES)))
    return Exhibit(_name(sweep), f"Scores {_where(sweep)}, as means of {sweep.seeds} seeds.", table, columns=columns)


def landing(session: Session, mask: Mask) -> tuple[Exhibit, Exhibit]:
    """The maps, and a table of how far from their place each masked member lands."""
    landed = session.landing(mask)
    maps = {MODEL_NAMES[model]: (session.map(model), landed[landed["model"] == model]) for model in NETWORKS}
    figure = landing_maps(maps, session.run.dataset.settings, lean=session.has_sides)
    caption = (
        f"Where the masked ({landed['member_id'].nunique()} of the members) land with no votes or sponsorships "
        f"(filled), and where they belong with them (hollow).{_order_kept(maps)}"
    )
    data = landed[[*WHO, "statements", "model", "x", "y", "x_masked", "y_masked"]]

    table = maps[MODEL_NAMES["vote"]][1][[*WHO, "label", "statements"]].reset_index(drop=True)
    columns = MEMBER | {"statements": ("Posts", ",")}
    for model, (title, (members, masked)) in zip(NETWORKS, maps.items(), strict=True):
        table[f"miss_{model}"] = ((masked["x_masked"] - masked["x"]) / within_benches(members, ["x"])["x"].std()).array
        columns[f"miss_{model}"] = (f"Miss: {title.lower()}", "+.2f")
    note = "How far right of their place each masked member lands, in standard deviations within a party and chamber."
    return Exhibit("landing", caption, data, figure), Exhibit("landing-members", note, table, columns=columns)


def _order_kept(maps: dict[str, tuple[pd.DataFrame, pd.DataFrame]]) -> str:
    """With too few members a correlation is noise."""
    r = [within_benches(masked, ["x", "x_masked"]).corr(min_periods=20).iloc[0, 1] for _, masked in maps.values()]
    if np.isnan(r).any():
        return ""
    return (
        f" From left to right within parties, the two agree at r = {r[0]:.2f} by votes only and {r[1]:.2f} with words."
    )


def _name(sweep: Sweep) -> str:
    return "cold-start-across" if sweep.across else "cold-start"


def _where(sweep: Sweep) -> str:
    bills = "on this session's bills, fitted to the session before" if sweep.across else "on held-out bills"
    return f"{bills}, with some members' votes and sponsorships masked"
