"""A Plotly figure as a Matplotlib one. It knows only the traces and the layout that `engine.figures` uses."""

import html
import re
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgb, to_rgba_array
from matplotlib.figure import Figure

from engine.export import WIDTHS, Print
from engine.export.labels import Label, place_labels
from engine.figures.style import GREY, Trace

_MARKERS = {"circle": "o", "diamond": "D", "square": "s", "triangle-up": "^", "triangle-down": "v", "cross": "P"}
_MARKERS |= {"star": "*", "x": "X", "x-thin": "X", "hexagon": "h"}
_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_HATCHES = ("", "", "////", "....", "xxxx")


def to_matplotlib(figure: go.Figure, style: Print) -> Figure:
    traces, layout = [trace.to_plotly_json() for trace in figure.data], figure.layout.to_plotly_json()
    panels = sorted({name[5:] for name in layout if name.startswith("xaxis")} | {""}, key=lambda n: int(n or 1))
    # One column is too narrow for panels side by side.
    rows, across = (len(panels), 1) if style.columns == 1 else (1, len(panels))
    width = WIDTHS[style.columns]
    # Points for each of Plotly's pixels.
    scale = min(0.7, 72 * width / across / 480)
    entries = [_text(trace["name"]) for trace in traces if "name" in trace and trace.get("showlegend", True)]
    in_a_row = int(max(1, min(len(entries), 72 * width // (32 + 4.2 * max(map(len, entries), default=0)))))
    named_rows = len(layout.get("yaxis", {}).get("ticktext", []))
    height = max(layout["height"] * scale * 0.85, 50 + 11 * named_rows) * rows + 11 * -(-len(entries) // in_a_row)

    printed = Figure((width, height / 72), layout="constrained")
    shared = bool(layout.get("xaxis2", {}).get("matches"))
    grid = printed.subplots(rows, across, squeeze=False, sharex=shared, sharey=shared)
    axes, pen = dict(zip(panels, grid.flat, strict=True)), _Pen(traces, scale, greyscale=style.greyscale)
    labels: dict[Axes, list[Label]] = {ax: [] for ax in axes.values()}
    for trace in traces:
        ax = axes[trace.get("xaxis", "x")[1:]]
        pen.draw(ax, trace)
        labels[ax] += _member_labels(trace, style, labels[ax])
    for shape in layout.get("shapes", []):
        ax = axes[""]
        where = ax.get_xaxis_transform() if shape.get("yref") == "paper" else ax.transData
        ax.plot([shape["x0"], shape["x1"]], [shape["y0"], shape["y1"]], transform=where, **pen.line(shape["line"]))
    for n, ax in axes.items():
        xaxis, yaxis = layout.get(f"xaxis{n}", {}), layout.get(f"yaxis{n}", {})
        ax.tick_params(labelbottom=True)
        _set_axis(ax, ax.xaxis, xaxis, grid=False)
        _set_axis(ax, ax.yaxis, layout.get("yaxis", {}) | yaxis if rows > 1 else yaxis, grid=True)
    for note in layout.get("annotations", []):
        ax, text = axes[re.sub(r"\D", "", note.get("xref", ""))], _text(note["text"])
        if note.get("name") == "title":
            ax.set_title(text)
        elif note.get("name") == "stamp":
            grid[0, -1].set_title(text, loc="right", fontsize=6, color="0.4")
        elif not note.get("showarrow", True):
            ax.text(note["x"], note["y"], text, ha=note["xanchor"], va="center")
        elif text not in [label.text for label in labels[ax]]:
            labels[ax].append(Label(note["x"], note["y"], text))
    if pen.scale_bar:
        bar = printed.colorbar(pen.scale_bar[0], ax=grid, label=pen.scale_bar[1], aspect=35)
        bar.solids.set(rasterized=False, edgecolor="face")  # type: ignore[union-attr]
    if entries:
        printed.legend(pen.handles, entries, loc="outside lower center", ncols=in_a_row)
    if any(labels.values()):
        printed.draw_without_rendering()
        printed.set_layout_engine("none")
        for ax, own in labels.items():
            place_labels(ax, own)
    return printed


class _Pen:
    """Draws traces, and keeps what the legend and the colour bar need."""

    def __init__(self, traces: list[Trace], scale: float, *, greyscale: bool) -> None:
        self.scale, self.greyscale = scale, greyscale
        self.handles: list[Any] = []
        self.scale_bar: tuple[ScalarMappable, str] | None = None
        self._stacks: dict[tuple[Axes, float, bool], float] = {}
        # Red and blue are the same grey, so each colour takes its own step from dark to light.
        used = [trace.get("marker", {}).get("color", trace.get("fillcolor")) for trace in traces]
        self._colours = list(dict.fromkeys(colour for colour in used if isinstance(colour, str) and colour != GREY))
        # From blue to red, so that a party is dark, or light, in every figure.
        self._colours.sort(key=lambda colour: to_rgb(colour)[0] - to_rgb(colour)[2])
        self._bar_width = _least_step([trace for trace in traces if trace.get("type") == "bar"]) * 0.88

    def draw(self, ax: Axes, trace: Trace) -> None:
        x, y = _numbers(trace["x"]), _numbers(trace["y"])
        if np.asarray(trace["x"]).dtype.kind == "M":
            ax.xaxis.set_major_locator(locator := dates.AutoDateLocator(minticks=3, maxticks=8))
            ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, show_offset=False))
        parts: list[Any] = []
        if trace["type"] == "bar":
            parts.append(self._bars(ax, trace, x, y))
        elif trace.get("fill"):
            parts += ax.fill(x, y, color=self.colour(trace["fillcolor"]), alpha=trace["opacity"], linewidth=0)
        else:
            if "lines" in trace["mode"]:
                parts += ax.plot(x, y, alpha=trace.get("opacity"), zorder=1, **self.line(trace["line"]))
            if "markers" in trace["mode"]:
                parts.append(self._markers(ax, trace["marker"], x, y))
        if "name" in trace and trace.get("showlegend", True):
            self.handles.append(tuple(parts))

    def colour(self, colour: str) -> str:
        if not self.greyscale:
            return colour
        if colour not in self._colours:
            return "0.55"
        steps = np.linspace(0.08, 0.66, len(self._colours)) if len(self._colours) > 1 else [0.3]
        return f"{steps[self._colours.index(colour)]:.3f}"

    def line(self, line: dict[str, Any]) -> dict[str, Any]:
        width, dash = max(0.25, line.get("width", 2) * 0.55), _DASHES[line.get("dash", "solid")]
        return {"color": self.colour(line["color"]), "linewidth": width, "linestyle": dash}

    def _markers(self, ax: Axes, marker: dict[str, Any], x: np.ndarray, y: np.ndarray) -> Any:
        """Draw the points, and return a plain one for the legend."""
        if "colorscale" in marker:
            stops: Any = [(0, "0.85"), (1, "0.0")] if self.greyscale else marker["colorscale"]
            shades = LinearSegmentedColormap.from_list("", [tuple(stop) for stop in stops], N=64)
            mappable = ScalarMappable(Normalize(marker["cmin"], marker["cmax"]), shades)
            self.scale_bar = mappable, _text(marker["colorbar"]["title"]["text"])
            inks = mappable.to_rgba(np.asarray(marker["color"], float))
        else:
            inks = np.repeat(to_rgba_array(self.colour(marker["color"])), len(x), axis=0)
        solid, inks[:, 3] = inks[:1].copy(), marker.get("opacity", 1)
        symbols = np.broadcast_to(marker.get("symbol", "circle"), len(x))
        areas = np.broadcast_to(np.asarray(marker["size"], float) * self.scale, len(x)) ** 2

        def dots(symbol: str, among: Any, inks: np.ndarray, areas: Any) -> Any:
            shape = _MARKERS[symbol.removesuffix("-open")]
            fill: dict[str, Any] = {"facecolors": inks, "linewidths": 0}
            if symbol.endswith("-open"):
                fill = {"facecolors": "none", "edgecolors": inks, "linewidths": 1.2 * self.scale}
            return ax.scatter(x[among], y[among], areas * (0.7 if shape in "Ds" else 1), marker=shape, zorder=2, **fill)

        for symbol in dict.fromkeys(symbols):
            dots(symbol, symbols == symbol, inks[symbols == symbol], areas[symbols == symbol])
        return dots(symbols[0], slice(0), solid, np.array([24]))

    def _bars(self, ax: Axes, trace: Trace, x: np.ndarray, y: np.ndarray) -> Any:
        lying = trace.get("orientation") == "h"
        places, lengths = (y, x) if lying else (x, y)
        keys = [(ax, place, length < 0) for place, length in zip(places, lengths, strict=True)]
        starts = np.array(trace.get("base", [self._stacks.get(key, 0.0) for key in keys]))
        self._stacks |= dict(zip(keys, starts + lengths, strict=True))
        colour = trace["marker"]["color"]
        hatch = _HATCHES[self._colours.index(colour) % len(_HATCHES)] if colour in self._colours else ""
        look: dict[str, Any] = {
            "color": self.colour(colour),
            "hatch": hatch * self.greyscale,
            "edgecolor": "white",
            "linewidth": 0,
        }
        if error := trace.get("error_x"):
            ax.errorbar(x, y, xerr=[error["arrayminus"], error["array"]], fmt="none", ecolor="0.1", elinewidth=0.7)
        (ax.barh if lying else ax.bar)(places, lengths, trace.get("width", self._bar_width), starts, **look)
        return ax.fill([], [], facecolor=look.pop("color"), **look)[0]


def _set_axis(ax: Axes, axis: Axis, about: dict[str, Any], *, grid: bool) -> None:
    is_x = axis is ax.xaxis
    axis.set_label_text(_text(about.get("title", {}).get("text", "")))
    spec = about.get("tickformat")
    if "tickvals" in about:
        axis.set_ticks(about["tickvals"])
    elif "dtick" in about:
        axis.set_major_locator(ticker.MultipleLocator(about["dtick"]))
    elif isinstance(axis.get_major_locator(), ticker.AutoLocator):
        # Steps of 2.5 would be rounded by a format with no decimals.
        whole = spec == "d" or (not is_x and bool(ax.patches) and not spec and not ax.collections)
        axis.set_major_locator(ticker.MaxNLocator(6, steps=[1, 2, 5, 10], integer=whole))
    if "ticktext" in about:
        axis.set_ticklabels([_text(text) for text in about["ticktext"]])
    elif spec and spec.endswith("%"):
        axis.set_major_formatter(lambda value, _: f"{round(100 * value, 1):g}%")
    elif not isinstance(axis.get_major_formatter(), dates.ConciseDateFormatter):
        axis.set_major_formatter(
            lambda value, _: f"{round(value, 9):z{'' if spec else ','}.10g}".replace("-", "\u2212")
        )
    if "range" in about:
        (ax.set_xlim if is_x else ax.set_ylim)(*_numbers(about["range"]))
    if "scaleanchor" in about:
        ax.set_aspect("equal")
    visible = about.get("visible", True) and about.get("showticklabels", True)
    if not visible:
        axis.set_ticks([])
    ax.spines["bottom" if is_x else "left"].set_visible(visible)
    axis.grid(visible and about.get("showgrid", grid))


def _member_labels(trace: Trace, style: Print, labelled: list[Label]) -> list[Label]:
    """A member's name is the first line of their hover text. One who is drawn twice is named once."""
    members = enumerate(trace.get("customdata", []) if style.labels else [])
    chosen = [position for position, (member_id, _) in members if member_id in style.labels]
    names = {position: _text(trace["hovertext"][position]).partition("\n")[0] for position in chosen}
    known = {label.text for label in labelled}
    return [Label(trace["x"][at], trace["y"][at], name) for at, name in names.items() if name not in known]


def _least_step(bars: list[Trace]) -> float:
    """Between upright bars. A lone date is a month."""
    places = np.unique(np.concatenate([[], *(_numbers(trace["x"]) for trace in bars)]))
    dated = any(np.asarray(trace["x"]).dtype.kind == "M" for trace in bars)
    return 28.0 if dated else float(np.diff(places).min()) if len(places) > 1 else 1.0


def _numbers(values: Any) -> np.ndarray:
    series = pd.Series(values)
    return dates.date2num(series) if series.dtype.kind == "M" else series.to_numpy(float, na_value=np.nan)


def _text(markup: str) -> str:
    """Plotly's tags go, and a user's, which were escaped, come back as they were typed."""
    return html.unescape(re.sub(r"</?b>", "", markup).replace("<br>", "\n"))
