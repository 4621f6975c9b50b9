"""Lines, bars and a flow, each from a tidy table."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.dataset.settings import DatasetSettings
from engine.figures.style import COLOURS, GREY, Look, Trace, framed, looks, plain

Axis = dict[str, Any]


def lines(table: pd.DataFrame, x: str, y: str, group: str, groups: dict[str, Look]) -> list[Trace]:
    """A line for each group, on a band from `low` to `high` if the table has those."""
    bands, traces = [], []
    for name, look in groups.items():
        rows = table[table[group] == name]
        if "low" in rows:
            outline = Trace(x=np.r_[rows[x], rows[x][::-1]], y=np.r_[rows["low"], rows["high"][::-1]], mode="lines")
            fill = {"fill": "toself", "fillcolor": look.colour, "opacity": 0.14, "line": {"width": 0}}
            if len(rows) == 1:
                fill = {"opacity": 0.3, "line": {"width": 5, "color": look.colour}}
            bands.append(outline | fill | {"hoverinfo": "skip", "showlegend": False, "name": plain(name)})
        line = Trace(x=rows[x], y=rows[y], mode="lines+markers", name=plain(name), hoverinfo="y+name")
        marker = {"symbol": look.symbol, "color": look.colour, "size": 7}
        traces += [line | {"line": {"color": look.colour, "dash": look.dash}, "marker": marker}] * (len(rows) > 0)
    return bands + traces


def columns(
    table: pd.DataFrame,
    x: str,
    y: str,
    settings: DatasetSettings,
    *,
    xaxis: Axis,
    yaxis: Axis,
    group: str | None = None,
    groups: dict[str, Look] | None = None,
) -> go.Figure:
    """Upright bars at numbers or dates, stacked by group."""
    traces = []
    for name, look in (groups or looks([""])).items():
        rows = table[table[group] == name] if group else table
        bar = Trace(type="bar", x=rows[x], y=rows[y], name=plain(name), showlegend=bool(group))
        traces.append(bar | {"marker": {"color": look.colour}})
    return framed(traces, settings, height=320, xaxis=xaxis, yaxis=yaxis, barmode="stack", bargap=0.08)


def bars(
    table: pd.DataFrame,
    label: str,
    value: str,
    settings: DatasetSettings,
    *,
    xaxis: Axis,
    group: str | None = None,
    groups: dict[str, Look] | None = None,
) -> go.Figure:
    """A named bar for each label, from the top, stacked by group, with a whisker from `low` to `high` if it has one."""
    row, labels = pd.factorize(table[label])
    table, traces = table.assign(row=-row), []
    for name, look in (groups or looks([""])).items():
        rows = table[table[group] == name] if group else table
        bar = Trace(type="bar", orientation="h", x=rows[value], y=rows["row"], name=plain(name), hoverinfo="x")
        if "low" in rows:
            reach = {"array": rows["high"] - rows[value], "arrayminus": rows[value] - rows["low"]}
            bar["error_x"] = reach | {"color": GREY, "thickness": 1.2, "width": 0}
        traces.append(bar | {"marker": {"color": look.colour}, "showlegend": bool(group), "width": 0.72})
    names = [plain(name[:39] + "…" if len(name) > 40 else name) for name in labels]
    yaxis = {"tickvals": -np.arange(len(labels)), "ticktext": names, "range": [0.4 - len(labels), 0.6]}
    height = 110 + 30 * bool(group) + 22 * len(labels)
    xaxis, yaxis = xaxis | {"showgrid": True}, yaxis | {"showgrid": False, "zeroline": False}
    return framed(traces, settings, height=height, xaxis=xaxis, yaxis=yaxis, barmode="relative")


def histogram(values: pd.Series, edges: np.ndarray) -> pd.DataFrame:
    """from, to, middle, count. The last bin also takes all that lies beyond it."""
    counts = np.histogram(values.dropna().clip(upper=edges[-1]), edges)[0]
    table = {"from": edges[:-1], "to": edges[1:], "middle": (edges[:-1] + edges[1:]) / 2, "count": counts}
    return pd.DataFrame(table).round(6)


def flow(flows: pd.DataFrame, settings: DatasetSettings, *, ends: tuple[str, str]) -> go.Figure:
    """Ribbons from groups on the left to groups on the right. The columns are left, right and the number."""
    flows = flows.set_axis(["left", "right", "count"], axis="columns")
    colours = dict(zip(sorted({*flows["left"], *flows["right"]}), COLOURS, strict=False))
    gap, traces, labels = 0.04 * flows["count"].sum(), [], []
    for side, other in (("left", "right"), ("right", "left")):
        ordered = flows.sort_values([side, other])
        flows[f"{side}_top"] = ordered["count"] - ordered["count"].cumsum() - gap * pd.factorize(ordered[side])[0]

    def shape(x: np.ndarray, top: np.ndarray, count: int, colour: str, opacity: float, text: str) -> Trace:
        outline = Trace(x=np.r_[x, x[::-1]], y=np.r_[top, top[::-1] - count], mode="lines", line={"width": 0})
        hover = {"hoveron": "fills", "hoverinfo": "text", "text": text, "showlegend": False}
        return outline | hover | {"fill": "toself", "fillcolor": colour, "opacity": opacity}

    x = np.linspace(0, 1, 30)
    for row in flows.to_dict("records"):
        top = row["left_top"] + (row["right_top"] - row["left_top"]) * x * x * (3 - 2 * x)
        text = f"{row['left']} to {row['right']}: {row['count']}"
        traces.append(shape(x, top, row["count"], colours[row["left"]], 0.4, text))
    for side, edge, outward in (("left", 0, -1), ("right", 1, 1)):
        for name, rows in flows.groupby(side):
            top, count = rows[f"{side}_top"].max(), rows["count"].sum()
            post = edge + outward * np.array([0, 0.04])
            traces.append(shape(post, np.full(2, top), count, colours[name], 1, f"{name}: {count}"))
            place = {"x": edge + outward * 0.06, "y": top - count / 2, "xanchor": "left" if edge else "right"}
            labels.append(place | {"text": f"{name} ({count})", "showarrow": False})
    xaxis = {"tickvals": [0, 1], "ticktext": ends, "range": [-0.36, 1.36], "showgrid": False, "zeroline": False}
    return framed(traces, settings, height=340, xaxis=xaxis, yaxis={"visible": False}, annotations=labels)
