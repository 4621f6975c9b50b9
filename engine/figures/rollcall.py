"""Figures of one roll call."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.analysis.rollcall import surprises
from engine.dataset.schema import is_cast
from engine.dataset.settings import DatasetSettings
from engine.evaluation.metrics import says_yea
from engine.figures.style import (
    BARE,
    COLOURS,
    GREY,
    VOTE_SYMBOLS,
    Trace,
    framed,
    legend_entry,
    member_points,
    parties_in_order,
    plain,
)

_INNER_RADIUS = 0.42
_RADIUS_IN_PIXELS = 215
_CHANCE_AXIS = {"range": [-0.03, 1.03], "tickformat": ".0%", "dtick": 0.25, "zeroline": False, "showgrid": True}
_EVEN_ODDS = {"color": GREY, "width": 1, "dash": "dot"}


def hemicycle(seats: int) -> tuple[pd.DataFrame, float]:
    """Evenly spaced seats from left to right on a half ring of radius one, and the gap between them."""
    rows = max(1, round(np.sqrt(seats * 2 * (1 - _INNER_RADIUS) / (np.pi * (1 + _INNER_RADIUS))) + 0.7))
    radii = np.linspace(1, _INNER_RADIUS, rows)
    counts = np.diff(np.round(np.cumsum(radii) / radii.sum() * seats), prepend=0).astype(int)
    angle = np.concatenate([np.linspace(np.pi, 0, count) for count in counts])
    radius = np.repeat(radii, counts)
    order = np.lexsort((radius, -angle.round(9)))
    gap = min((1 - _INNER_RADIUS) / max(1, rows - 1), np.pi / max(1, counts[0] - 1))
    return pd.DataFrame({"x": radius * np.cos(angle), "y": radius * np.sin(angle)}).iloc[order], gap


def seat_chart(ballots: pd.DataFrame, settings: DatasetSettings, model: str, *, actual: bool) -> go.Figure:
    """The predicted votes or the actual ones. A member has the same seat in both, and a square marks each miss."""
    parties, chance = parties_in_order(ballots["party"], settings), ballots[f"p_{model}"]
    bench = ballots["party"].map(parties.index)
    # Each party's likeliest dissenters sit at the aisle.
    left_backs = chance[bench == 0].mean() >= chance[bench == len(parties) - 1].mean()
    seated = ballots.assign(bench=bench).sort_values(["bench", f"p_{model}"], ascending=[True, not left_backs])
    places, gap = hemicycle(len(seated))
    seated[["x", "y"]] = places.to_numpy()
    predicted = np.where(says_yea(seated[f"p_{model}"].to_numpy()), "yea", "nay")
    # Those who did not vote are left out of both tallies.
    seated["shown"] = seated["vote"].mask(is_cast(seated) & (not actual), predicted)

    size = min(22, 0.76 * gap * _RADIUS_IN_PIXELS)
    traces = _vote_points(seated, settings, model, size)
    missed = surprises(seated, model)
    if actual and len(missed):
        square = {"symbol": "square-open", "color": GREY, "line": {"width": 1.5 if size > 15 else 0.8}}
        outline = {"mode": "markers", "hoverinfo": "skip", "showlegend": False}
        traces.append(Trace(x=missed["x"], y=missed["y"], marker=square | {"size": size * 1.3}, **outline))
        traces.append(legend_entry("Not as predicted", **square))
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    xaxis, yaxis = hidden | {"range": [-1.08, 1.08]}, hidden | {"range": [-0.08, 1.08], "scaleanchor": "x"}
    # Room for a legend of two lines, so that charts side by side stay the same size.
    margin = {"l": 8, "r": 8, "t": 28, "b": 56, "autoexpand": False}
    return framed(traces, settings, height=350, xaxis=xaxis, yaxis=yaxis, margin=margin)


def chance_strip(ballots: pd.DataFrame, settings: DatasetSettings, model: str) -> go.Figure:
    """Each member's chance of a yea, a row for each party, marked with the vote that they cast."""
    parties = parties_in_order(ballots["party"], settings)
    ranked = ballots.assign(x=ballots[f"p_{model}"], shown=ballots["vote"]).sort_values("x")
    # The golden ratio spreads neighbours evenly across their row, and the same way every time.
    spread = (ranked.groupby("party").cumcount() * 0.618 + 0.5) % 1 - 0.5
    ranked["y"] = -ranked["party"].map(parties.index) + 0.7 * spread
    rows = {"tickvals": -np.arange(len(parties)), "ticktext": list(map(plain, parties)), "showgrid": False}
    return framed(
        _vote_points(ranked, settings, model, 8),
        settings,
        height=380,
        xaxis=_CHANCE_AXIS | {"title": "Chance of a yea"},
        yaxis=rows | {"zeroline": False, "range": [0.5 - len(parties), 0.5]},
        shapes=[{"type": "line", "x0": 0.5, "x1": 0.5, "y0": 0, "y1": 1, "yref": "paper", "line": _EVEN_ODDS}],
    )


def model_comparison(ballots: pd.DataFrame, settings: DatasetSettings) -> go.Figure:
    """`joint` against `vote`. A member off the diagonal is one on whom the two models differ."""
    return framed(
        _vote_points(
            ballots.assign(x=ballots["p_vote"], y=ballots["p_joint"], shown=ballots["vote"]), settings, "joint", 8
        ),
        settings,
        height=380,
        xaxis=_CHANCE_AXIS | {"title": "Chance of a yea, from votes only"},
        yaxis=_CHANCE_AXIS | {"title": "From votes and words"},
        shapes=[{"type": "line", "x0": 0, "x1": 1, "y0": 0, "y1": 1, "line": _EVEN_ODDS, "layer": "below"}],
    )


def bill_among_members(ballots: pd.DataFrame, bill: np.ndarray, settings: DatasetSettings) -> go.Figure:
    """Members at their `x` and `y`, marked with the vote that they cast, and the bill as a star."""
    star = {"symbol": "star", "size": 22, "color": COLOURS[2], "line": {"width": 1, "color": GREY}}
    traces = _vote_points(ballots.assign(shown=ballots["vote"]), settings, "triplet", 9)
    traces.append(Trace(x=bill[:1], y=bill[1:], mode="markers", name="The bill", hoverinfo="name", marker=star))
    return framed(traces, settings, height=420, xaxis=BARE, yaxis=BARE | {"scaleanchor": "x"})


def _vote_points(ballots: pd.DataFrame, settings: DatasetSettings, model: str, size: float) -> list[Trace]:
    hover = ballots[f"p_{model}"].map("Chance of a yea: {:.0%}".format) + "<br>Vote: " + ballots["vote"]
    traces = []
    for party in parties_in_order(ballots["party"], settings):
        members, colour = ballots[ballots["party"] == party], settings.parties[party].colour
        marker = {
            "symbol": members["shown"].map(VOTE_SYMBOLS).tolist(),
            # An outline is drawn outside its size, so a nay is made smaller to match a yea.
            "size": (size * members["shown"].map({"yea": 1, "nay": 0.9}).fillna(0.6)).to_numpy(),
            "color": colour,
            "opacity": 0.9,
            "line": {"width": np.where(members["shown"] == "yea", 0, 1.6), "color": colour},
        }
        traces += [
            member_points(members, hover, marker=marker, showlegend=False),
            legend_entry(party, color=colour, symbol="square"),
        ]
    shown = [vote for vote in VOTE_SYMBOLS if (ballots["shown"] == vote).any()]
    return traces + [legend_entry(vote.title(), symbol=VOTE_SYMBOLS[vote], color=GREY) for vote in shown]
