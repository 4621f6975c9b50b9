"""The map of a session's members."""

from itertools import cycle, product

import pandas as pd
import plotly.graph_objects as go

from engine.dataset.settings import PALETTE, DatasetSettings
from engine.figures.style import GREY, Trace, framed, member_points, parties_in_order, plain

#: The columns that the map can be coloured by, and their names.
COLOURINGS = {"party": "Party", "chamber": "Chamber", "state": "State", "nominate_dim1": "DW-NOMINATE"}

_SYMBOLS = ("circle", "diamond", "square", "triangle-up", "cross", "triangle-down", "star", "x")
_LEFT_TO_RIGHT = [[0, "#1f5fb4"], [0.3, "#7db0e3"], [0.5, "#b9b9b9"], [0.7, "#f0a274"], [1, "#c23a1c"]]


def member_map(
    members: pd.DataFrame,
    settings: DatasetSettings,
    *,
    colour: str = "party",
    chosen: pd.DataFrame | None = None,
    lean: bool = True,
) -> go.Figure:
    """`members` at their `x` and `y`, with the `chosen` ones ringed and named. Groups differ by shape too.

    `lean` says that `x` runs from left to right.
    """
    dot = {"size": 8 if len(members) > 200 else 10, "opacity": 0.85}
    known, unknown = members[members[colour].notna()], members[members[colour].isna()]
    if colour == "nominate_dim1":
        bar = {"title": {"text": "DW-NOMINATE, first dimension", "side": "right"}, "thickness": 10}
        scale = {"color": known[colour], "colorscale": _LEFT_TO_RIGHT, "cmid": 0, "colorbar": bar}
        traces = [
            member_points(known, known[colour].map("DW-NOMINATE {:+.2f}".format), marker=dot | scale, showlegend=False)
        ]
    else:
        if colour == "party":
            groups = parties_in_order(known["party"], settings)
            looks = list(zip((settings.parties[party].colour for party in groups), cycle(_SYMBOLS)))
        else:
            groups = sorted(known[colour].unique())
            # Colour and shape both change from one group to the next, and no pair comes twice in 64.
            looks = [(PALETTE[i], _SYMBOLS[(i + lap) % 8]) for lap, i in product(range(8), range(8))]
        traces = [
            member_points(
                known[known[colour] == group], name=plain(group), marker=dot | {"color": ink, "symbol": symbol}
            )
            for group, (ink, symbol) in zip(groups, cycle(looks))
        ]
    if len(unknown):
        traces.append(member_points(unknown, name="Not known", marker=dot | {"color": GREY, "symbol": "circle-open"}))

    labels = []
    if chosen is not None and len(chosen):
        ring = {"symbol": "circle-open", "size": 20, "color": GREY, "line": {"width": 3}}
        traces.append(
            Trace(x=chosen["x"], y=chosen["y"], mode="markers", marker=ring, hoverinfo="skip", showlegend=False)
        )
        tag = {"font": {"color": "white"}, "bgcolor": "#33373d", "borderpad": 4, "arrowcolor": GREY, "standoff": 10}
        labels = [
            tag | {"x": row.x, "y": row.y, "text": plain(row.label), "ax": 60 if row.x < 0 else -60, "ay": -40}
            for row in chosen.itertuples()
        ]
    bare = {"showticklabels": False, "showgrid": False, "zeroline": False}
    return framed(
        traces,
        settings,
        height=600,
        xaxis=bare | {"title": "← Left · Right →" if lean else ""},
        yaxis=bare,
        annotations=labels,
        showlegend=True,
    )
