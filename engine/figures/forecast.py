"""Figures of a forecast."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.analysis.odds import BANDS
from engine.dataset.settings import DatasetSettings
from engine.figures.charts import lines
from engine.figures.style import COLOURS, GREY, Trace, framed, looks, parties_in_order, plain

_NEEDED = {"color": GREY, "width": 2, "dash": "dash"}
_CARRIES, _FAILS = COLOURS[1], "#b9a6d1"


def whip_chart(counts: pd.DataFrame, needed: int, settings: DatasetSettings) -> go.Figure:
    """A bar for each band that starts where the last ended, so that the majority falls in the band that decides."""
    totals = counts.groupby("band")["members"].sum().reindex(BANDS)
    rows, traces = -np.arange(len(BANDS)), []
    starts = (totals.cumsum() - totals).to_numpy()
    for party in parties_in_order(counts["party"], settings):
        own = counts[counts["party"] == party].set_index("band")["members"].reindex(BANDS).to_numpy()
        bar = Trace(type="bar", orientation="h", x=own, y=rows, base=starts, name=plain(party), width=0.7)
        hover = {"hovertext": [f"{plain(party)}: {count}" for count in own], "hoverinfo": "text"}
        traces.append(bar | hover | {"marker": {"color": settings.parties[party].colour}})
        starts = starts + own
    names = [f"{band} <b>{count}</b>" for band, count in totals.items()]
    note = {"x": needed, "y": 0.75, "text": f" {needed} needed", "xanchor": "left", "showarrow": False}
    return framed(
        traces,
        settings,
        height=320,
        barmode="overlay",
        xaxis={
            "title": "Members, from the firmest yea",
            "range": [0, max(totals.sum(), 1.2 * needed)],
            "showgrid": False,
        },
        yaxis={
            "tickvals": rows,
            "ticktext": names,
            "range": [0.5 - len(BANDS), 1],
            "showgrid": False,
            "zeroline": False,
        },
        shapes=[{"type": "line", "x0": needed, "x1": needed, "y0": 0, "y1": 1, "yref": "paper", "line": _NEEDED}],
        annotations=[note],
    )


def tally_chart(bins: pd.DataFrame, actual: int | None, settings: DatasetSettings) -> go.Figure:
    """The `chance` of each bin of `yeas`, by whether it `carries`."""
    width, traces = (bins["to"] - bins["from"] + 1).max(), []
    for carries, name, colour in ((False, "Fails", _FAILS), (True, "Carries", _CARRIES)):
        rows = bins[bins["carries"] == carries]
        spans = rows["from"].astype("str") + (" to " + rows["to"].astype("str") if width > 1 else "")
        hover = {
            "hovertext": spans + " yeas: " + rows["chance"].map("{:.1%}".format).astype("str"),
            "hoverinfo": "text",
        }
        bar = Trace(type="bar", x=rows["yeas"], y=rows["chance"], name=name, width=0.88 * width)
        traces += [bar | hover | {"marker": {"color": colour}}] * (len(rows) > 0)
    if actual is not None:
        top = 1.08 * bins.groupby("yeas")["chance"].sum().max()
        line = Trace(x=[actual] * 2, y=[0, top], mode="lines", name=f"Actual: {actual}", hoverinfo="name")
        traces.append(line | {"line": {"color": GREY, "width": 3}})
    yaxis = {"title": "Chance", "tickformat": ".0%"}
    return framed(traces, settings, height=320, barmode="stack", showlegend=True, xaxis={"title": "Yeas"}, yaxis=yaxis)


def calibration(points: pd.DataFrame, settings: DatasetSettings) -> go.Figure:
    """For each `model`, the `yea_rate` against the `mean_chance` that it gave."""
    axis = {"range": [-0.02, 1.02], "tickformat": ".0%", "dtick": 0.2, "zeroline": False, "showgrid": True}
    return framed(
        lines(points, "mean_chance", "yea_rate", "model", looks(points["model"].unique())),
        settings,
        height=420,
        showlegend=True,
        xaxis=axis | {"title": "Chance of a yea that was given"},
        yaxis=axis | {"title": "Share of those votes that were yeas"},
        shapes=[{"type": "line", "x0": 0, "x1": 1, "y0": 0, "y1": 1, "line": _NEEDED | {"width": 1}, "layer": "below"}],
    )
