"""What all figures share: parties' order and colours, the marks for votes, and the frame."""

import html
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from engine.dataset.settings import SIDES, DatasetSettings

#: A scatter trace. Plotly checks every point of its own trace objects twice, and of a dict once.
Trace = dict[str, Any]

#: Shows on white and on black.
GREY = "#8a8f98"
#: Yea and nay differ by fill, so that they read without colour.
VOTE_SYMBOLS = {"yea": "circle", "nay": "circle-open", "present": "diamond-open", "absent": "x-thin-open"}


MODEL_NAMES = {
    "forecast": "Forecast",
    "joint": "Votes and words",
    "vote": "Votes only",
    "triplet": "Triplet",
    "party": "Party only",
    "sponsor-party": "Sponsor's party",
    "majority": "Always yea",
}
#: For groups that are not parties. The first few are no party's usual colour.
COLOURS = ("#7b5ea7", "#009e73", "#b8a900", "#cc79a7", "#56b4e9", "#a0674b", "#d55e00", "#0072b2")
LEFT_TO_RIGHT = "← Left · Right →"
#: An axis of a map, whose numbers mean nothing.
BARE = {"showticklabels": False, "showgrid": False, "zeroline": False}

_SYMBOLS = ("circle", "diamond", "square", "triangle-up", "cross", "triangle-down", "star", "x")
_DASHES = ("solid", "dash", "dot", "dashdot")


class Look(NamedTuple):
    """Groups differ by shape or dash as well as by colour."""

    colour: str
    symbol: str
    dash: str


def looks(groups: Iterable[str], colours: Iterable[str] = COLOURS) -> dict[str, Look]:
    """In the order given. No pair of colour and shape comes twice in 64."""
    return {
        group: Look(colour, _SYMBOLS[(n + n // 8) % 8], _DASHES[n % 4])
        for n, (group, colour) in enumerate(zip(groups, cycle(colours)))
    }


def party_looks(names: Iterable[str], settings: DatasetSettings) -> dict[str, Look]:
    """From left to right. A party has the same look whichever others are shown."""
    every = sorted(settings.parties, key=lambda name: (settings.parties[name].side == "centre", name))
    known = looks(every, [settings.parties[party].colour for party in every])
    return {party: known[party] for party in parties_in_order(names, settings)}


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


def framed(traces: list[Trace], settings: DatasetSettings, *, height: int, **layout: Any) -> go.Figure:
    if settings.fictional:
        corner = {"x": 1, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "right", "yanchor": "bottom"}
        stamp = {"name": "stamp", "text": "Fictional data", "showarrow": False, "font": {"size": 11, "color": GREY}}
        layout["annotations"] = [*layout.get("annotations", []), stamp | corner]
    below = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "bottom", "yref": "container"}
    frame = {"height": height, "margin": {"l": 8, "r": 8, "t": 28, "b": 8}, "hovermode": "closest"}
    return go.Figure(traces, frame | {"legend": below | {"traceorder": "normal"}} | layout)


def panelled(
    panels: Sequence[tuple[str, list[Trace]]],
    settings: DatasetSettings,
    *,
    height: int,
    xaxis: dict[str, Any],
    yaxis: dict[str, Any],
    shared: bool = True,
    **layout: Any,
) -> go.Figure:
    """Titled panels side by side, with one legend. With `shared` they have one scale, and zoom together."""
    traces, titles, named, gap = [], [], set(), 0.06
    for position, (title, own) in enumerate(panels):
        n, width = str(position + 1) * (position > 0), (1 + gap) / len(panels)
        layout[f"xaxis{n}"] = xaxis | {"domain": [position * width, min(1, (position + 1) * width - gap)]}
        layout[f"xaxis{n}"] |= {"anchor": f"y{n}", "matches": "x" if shared and n else None}
        layout[f"yaxis{n}"] = yaxis | {"anchor": f"x{n}", "matches": "y" if shared and n else None}
        if n:
            layout[f"yaxis{n}"].pop("title", None)
        top = {"x": 0.5, "y": 1, "xref": f"x{n} domain", "yref": f"y{n} domain", "yanchor": "bottom"}
        titles.append(top | {"name": "title", "text": plain(title), "showarrow": False, "font": {"size": 15}})
        for trace in own:
            name = trace.get("name")
            listed = name is not None and name not in named and trace.get("showlegend", True)
            named |= {name} if listed else set()
            traces.append(trace | {"xaxis": f"x{n}", "yaxis": f"y{n}", "legendgroup": name, "showlegend": listed})
    return framed(traces, settings, height=height, annotations=titles, modebar={"orientation": "v"}, **layout)
