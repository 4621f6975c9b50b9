"""Words beside votes."""

import textwrap

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.dataset.settings import DatasetSettings
from engine.figures.style import COLOURS, GREY, Trace, framed, legend_entry, member_points, party_looks, plain

_LINE = {"color": GREY, "width": 1, "dash": "dot"}


def timeline(posts: pd.DataFrame, vote: str, backs: int, settings: DatasetSettings) -> go.Figure:
    """Each post by its `days` from the vote, on the row of its stance, and the vote on the row of its own."""
    side = np.sign(posts["stance"])
    # Posts of one day are stacked, so that none hides another.
    stack = posts.groupby([posts["days"], side])["days"]
    step = (0.5 / stack.transform("size")).clip(upper=0.14)
    posts = posts.assign(y=side + step * (stack.cumcount() - (stack.transform("size") - 1) / 2))
    wrapped = posts["text"].map(lambda text: "<br>".join(map(plain, textwrap.wrap(text, 60, max_lines=8))))
    posts["hover"] = "<b>" + posts["time"].dt.strftime("%Y-%m-%d") + "</b><br>" + wrapped
    traces = []
    for name, rows, symbol, colour in (
        ("Does not match the vote", posts[posts["at_odds"]], "circle", COLOURS[0]),
        ("Other posts on the bill", posts[~posts["at_odds"]], "circle-open", GREY),
    ):
        marker = {"symbol": symbol, "color": colour, "size": 11, "line": {"width": 1.5 * (colour == GREY)}}
        point = Trace(x=rows["days"], y=rows["y"], mode="markers", marker=marker, name=name)
        traces += [point | {"hovertext": rows["hover"], "hoverinfo": "text"}] * (len(rows) > 0)
    marker = {"symbol": "diamond", "color": COLOURS[1], "size": 15}
    traces.append(Trace(x=[0], y=[backs], mode="markers", marker=marker, name=f"Voted {vote}", hoverinfo="name"))

    first, last = min(posts["days"].min(), -5), max(posts["days"].max(), 5)
    margin = 0.05 * (last - first)
    xaxis = {"title": "Days from the vote", "range": [first - margin, last + margin], "zeroline": False}
    yaxis = {
        "tickvals": [-1, 0, 1],
        "ticktext": ["Against", "Not said", "For"],
        "range": [-1.5, 1.5],
        "zeroline": False,
    }
    shapes = [{"type": "line", "x0": 0, "x1": 0, "y0": 0, "y1": 1, "yref": "paper", "line": _LINE, "layer": "below"}]
    return framed(traces, settings, height=270, xaxis=xaxis, yaxis=yaxis, shapes=shapes)


def said_against_voted(votes: pd.DataFrame, settings: DatasetSettings) -> go.Figure:
    """What each member said, on the row of what they did. A ring marks each case."""
    votes = votes.assign(x=votes["said"]).sort_values(["x", "party", "member_id"])
    # Most stances are plainly for or against, so those who share a place are laid out in rows around it.
    crowd = votes.groupby([votes["backs"], votes["x"].round(1)])["x"]
    place, size = crowd.cumcount(), crowd.transform("size")
    columns = np.ceil(size / 12)
    rows = np.ceil(size / columns)
    votes["x"] += (place // rows - (columns - 1) / 2) * (0.16 / columns).clip(upper=0.03)
    votes["y"] = votes["backs"] + 0.14 * (place % rows - (rows - 1) / 2)
    hover = "Voted " + votes["vote"] + votes["posts"].map("<br>Posts with a stance: {}".format)
    traces = []
    for party, look in party_looks(votes["party"], settings).items():
        marker = {"symbol": look.symbol, "color": look.colour, "size": 8}
        traces.append(member_points(votes[votes["party"] == party], hover, marker=marker, name=plain(party)))
    if len(cases := votes[votes["kind"].notna()]):
        ring = {"symbol": "circle-open", "color": GREY, "line": {"width": 2}}
        traces.append(
            member_points(cases, hover + "<br>" + cases["kind"], marker=ring | {"size": 19}, showlegend=False)
        )
        traces.append(legend_entry("Did not match", **ring))
    xaxis = {"title": "What they said", "tickvals": [-1, 0, 1], "ticktext": ["Against", "Both", "For"]}
    yaxis = {"title": "How they voted", "tickvals": [-1, 1], "ticktext": ["Against", "For"], "showgrid": False}
    return framed(
        traces, settings, height=440, xaxis=xaxis | {"range": [-1.15, 1.15]}, yaxis=yaxis | {"range": [-2, 2]}
    )
