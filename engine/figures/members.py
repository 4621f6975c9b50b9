"""Maps of members."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.dataset.settings import DatasetSettings
from engine.figures import style
from engine.figures.style import BARE, GREY, LEFT_TO_RIGHT, Trace, framed, legend_entry, member_points, panelled, plain

#: The columns that a map can be coloured by, beside the user's own, and their names.
COLOURINGS = {"party": "Party", "chamber": "Chamber", "state": "State", "nominate_dim1": "DW-NOMINATE"}

_BLUE_TO_RED = [[0, "#1f5fb4"], [0.3, "#7db0e3"], [0.5, "#b9b9b9"], [0.7, "#f0a274"], [1, "#c23a1c"]]
_MOST_GROUPS = 64


def member_map(
    members: pd.DataFrame,
    settings: DatasetSettings,
    *,
    colour: str = "party",
    chosen: pd.DataFrame | None = None,
    lean: bool = True,
) -> go.Figure:
    """`members` at their `x` and `y`, with the `chosen` ones ringed and named. `lean` says that left is left."""
    traces, labels = coloured_points(members, colour, settings), []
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
    return framed(traces, settings, height=600, annotations=labels, showlegend=True, **_axes(lean))


def cluster_maps(
    maps: dict[str, pd.DataFrame], settings: DatasetSettings, *, colour: str, picked: Collection[str], lean: bool
) -> go.Figure:
    """Titled maps of the same members. Those with no `statements` are hollow, and the `picked` stand out in each."""
    panels, everyone = [], pd.concat(maps.values())
    # Where nobody has a statement, the mark would tell nobody apart.
    marks_silence = bool(everyone["statements"].any() and not everyone["statements"].all())
    for title, members in maps.items():
        members = members.assign(
            hollow=(members["statements"] == 0) & marks_silence,
            faint=~members["member_id"].isin(picked) & bool(picked),
        )
        hover = "Cluster " + members["cluster"] + members["stability"].map(", {:.0%} stable".format)
        traces = coloured_points(members, colour, settings, hover + members["statements"].map("<br>{:,} posts".format))
        panels.append((title, traces + [legend_entry("No posts", symbol="circle-open", color=GREY)] * marks_silence))
    return panelled(panels, settings, height=470, dragmode="lasso", showlegend=True, **_axes(lean))


def landing_maps(
    maps: dict[str, tuple[pd.DataFrame, pd.DataFrame]], settings: DatasetSettings, *, lean: bool
) -> go.Figure:
    """Titled maps, each of all the members and the masked, with a line from where those belong to where they land."""
    panels = []
    for title, (members, masked) in maps.items():
        landed, ink = masked.assign(x=masked["x_masked"], y=masked["y_masked"]), {"size": 9, "color": GREY}
        behind = Trace(x=members["x"], y=members["y"], mode="markers", hoverinfo="skip")
        traces = [behind | {"marker": ink | {"size": 4, "opacity": 0.3}}, segments(masked, landed, width=1)]
        homes = coloured_points(masked.assign(hollow=True), "party", settings, size=7)
        traces += [*coloured_points(landed, "party", settings, size=9), *homes]
        key = [legend_entry("Lands", **ink), legend_entry("Belongs", **ink, symbol="circle-open")]
        panels.append((title, traces + key))
    return panelled(panels, settings, height=470, shared=False, **_axes(lean))


def path_map(members: pd.DataFrame, path: pd.DataFrame, settings: DatasetSettings, *, lean: bool) -> go.Figure:
    """A member's `path` through the sessions, over one session's `members`."""
    line = Trace(x=path["x"], y=path["y"], mode="lines+markers", name=plain(path["label"].iloc[0]), hoverinfo="text")
    line |= {"hovertext": path["session"].map(plain), "line": {"color": style.COLOURS[0], "width": 2.5}}
    tag = {"font": {"color": "white"}, "bgcolor": style.COLOURS[0], "arrowcolor": GREY, "standoff": 5, "ax": 0}
    labels = [
        tag | {"x": row.x, "y": row.y, "text": plain(row.session), "ay": 34 if step % 2 else -34}
        for step, row in enumerate(path.itertuples())
    ]
    traces = coloured_points(members.assign(faint=True), "party", settings)
    traces.append(line | {"marker": {"size": 10, "color": style.COLOURS[0]}})
    return framed(traces, settings, height=520, annotations=labels, **_axes(lean))


def network_map(members: pd.DataFrame, ties: pd.DataFrame, settings: DatasetSettings, *, colour: str) -> go.Figure:
    places = members.set_index("member_id")[["x", "y"]]
    lines = segments(places.loc[ties["member_id"]], places.loc[ties["other_id"]], width=0.5) | {"opacity": 0.35}
    hover = members["across"].map("{:.0%} of ties to other parties".format, na_action="ignore").fillna("Signed little")
    traces = [lines, *coloured_points(members, colour, settings, hover)]
    return framed(traces, settings, height=600, showlegend=True, **_axes(False))


def coloured_points(
    members: pd.DataFrame, colour: str, settings: DatasetSettings, hover: pd.Series | None = None, *, size: int = 0
) -> list[Trace]:
    """A trace for each value in the column `colour`. Columns `hollow` and `faint`, if there are any, mark members."""
    members = members.reindex(columns=members.columns.union(["hollow", "faint"]), fill_value=False)
    size = size or (8 if len(members) > 200 else 10)

    def points(rows: pd.DataFrame, symbol: str, marker: dict[str, Any], **trace: object) -> list[Trace]:
        return [
            member_points(
                part,
                hover,
                marker={"size": size, "opacity": np.where(part["faint"], 0.16, 0.85)}
                | {"symbol": symbol + "-open" * bool(hollow), "line": {"width": 1.5 * bool(hollow)}}
                | {key: value[part.index] if isinstance(value, pd.Series) else value for key, value in marker.items()},
                **trace | ({"showlegend": False} if position else {}),
            )
            for position, (hollow, part) in enumerate(rows.groupby("hollow"))
        ]

    values = members[colour]
    if colour == "nominate_dim1":
        bar = {"title": {"text": "DW-NOMINATE, first dimension", "side": "right"}, "thickness": 10}
        scale = {"color": values, "colorscale": _BLUE_TO_RED, "cmin": -1, "cmax": 1, "colorbar": bar}
        traces = points(members[values.notna()], "circle", scale, showlegend=False)
    else:
        values = values.where(values.isin(values.value_counts().index[:_MOST_GROUPS]))
        groups = sorted(values.dropna().unique())
        looks = style.party_looks(groups, settings) if colour == "party" else style.looks(groups)
        traces = [
            trace
            for group, look in looks.items()
            for trace in points(members[values == group], look.symbol, {"color": look.colour}, name=plain(str(group)))
        ]
    return traces + points(members[values.isna()], "hexagon", {"color": GREY, "size": size - 2}, name="Other or none")


def segments(starts: pd.DataFrame, ends: pd.DataFrame, *, width: float) -> Trace:
    """Lines between points at `x` and `y`, as one trace with gaps."""
    x, y = (np.column_stack([starts[axis], ends[axis], np.full(len(starts), np.nan)]).ravel() for axis in "xy")
    return Trace(x=x, y=y, mode="lines", line={"color": GREY, "width": width}, hoverinfo="skip", showlegend=False)


def _axes(lean: bool) -> dict[str, Any]:
    return {"xaxis": BARE | {"title": LEFT_TO_RIGHT if lean else ""}, "yaxis": BARE}
