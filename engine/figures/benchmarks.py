"""Scores with their intervals, beside the published ones."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.dataset.settings import DatasetSettings
from engine.figures.style import COLOURS, GREY, Trace, framed, plain


def dots(rows: pd.DataFrame, metric: str, settings: DatasetSettings, *, title: str, zero: bool = False) -> go.Figure:
    """A row for each `model`, from the top."""
    y, gaps = -np.arange(len(rows)), np.full(len(rows), np.nan)
    reach = np.column_stack([rows[f"{metric}_low"], rows[f"{metric}_high"], gaps]).ravel()
    interval = Trace(x=reach, y=y.repeat(3), mode="lines", name="95% interval", hoverinfo="skip")
    ours = Trace(x=rows[metric], y=y, mode="markers", name="Measured", hoverinfo="x+name")
    traces = [ours | {"marker": {"color": COLOURS[0], "size": 10}}, interval | {"line": {"color": COLOURS[0]}}]
    if rows.get(f"paper_{metric}", pd.Series()).notna().any():
        marker = {"color": GREY, "size": 10, "symbol": "diamond-open", "line": {"width": 2}}
        traces.append(ours | {"x": rows[f"paper_{metric}"], "name": "Published", "marker": marker})
    yaxis = {"tickvals": y, "ticktext": list(map(plain, rows["model"])), "range": [0.4 - len(rows), 0.6]}
    at_zero = {"type": "line", "x0": 0, "x1": 0, "y0": 0, "y1": 1, "yref": "paper", "line": {"color": GREY, "width": 1}}
    return framed(
        traces,
        settings,
        height=140 + 26 * len(rows),
        xaxis={"title": title, "showgrid": True, "zeroline": False},
        yaxis=yaxis | {"showgrid": False, "zeroline": False},
        shapes=[at_zero] * zero,
    )
