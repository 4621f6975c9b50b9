"""What all figures share: parties' order and colours, the marks for votes, and the frame."""

import html
from collections.abc import Iterable
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from engine.dataset.settings import SIDES, DatasetSettings

#: A scatter trace. Plotly checks every point of its own trace objects twice, and of a dict once.
Trace = dict[str, Any]

#: Shows on white and on black.
GREY = "#8a8f98"
#: Yea and nay differ by fill, so that they read without colour.
VOTE_SYMBOLS = {"yea": "circle", "nay": "circle-open", "present": "diamond-open", "absent": "x-thin-open"}


def plain(text: str) -> str:
    """Plotly reads tags in text, and must not read a user's."""
    return html.escape(text, quote=False)


def parties_in_order(names: Iterable[str], settings: DatasetSettings) -> list[str]:
    return sorted(set(names), key=lambda name: (SIDES.index(settings.parties[name].side), name))


def member_points(members: pd.DataFrame, hover: pd.Series | None = None, **trace: object) -> Trace:
    """Members at their `x` and `y`. A click on a point gives its member's id and chamber."""
    text = "<b>" + members["label"].map(plain) + "</b>"
    return Trace(
        x=members["x"],
        y=members["y"],
        mode="markers",
        hovertext=text if hover is None else text + "<br>" + hover[members.index],
        hoverinfo="text",
        customdata=members[["member_id", "chamber"]].to_numpy().tolist(),
        unselected={"marker": {"opacity": 0.9}},
        **trace,
    )


def legend_entry(name: str, **marker: object) -> Trace:
    return Trace(x=[None], y=[None], mode="markers", name=plain(name), marker={"size": 10, **marker})


def framed(traces: list[Trace], settings: DatasetSettings, *, height: int, **layout: object) -> go.Figure:
    figure = go.Figure(traces, layout)
    figure.update_layout(
        height=height,
        margin={"l": 8, "r": 8, "t": 28, "b": 8},
        hovermode="closest",
        legend={"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "bottom", "yref": "container"},
    )
    if settings.fictional:
        corner = {"x": 1, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "right", "yanchor": "bottom"}
        figure.add_annotation(text="Fictional data", showarrow=False, font={"size": 11, "color": GREY}, **corner)
    return figure
