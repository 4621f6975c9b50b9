"""Figures and tables on a page, each with the way to export it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from dashboard import scope, widgets
from dashboard.widgets import plain
from engine import UserError
from engine.exhibits import Exhibit
from engine.export import FORMATS, MAX_LABELS, Print, bundle
from engine.store.runs import Run


def figure(
    exhibit: Exhibit, title: str = "", *, run: Run | None = None, caption: bool = True, tools: bool = False
) -> None:
    """`widgets.last_click` tells of a click on a member."""

    def clicked() -> None:
        st.session_state["click"] = next(iter(_selected(exhibit.name)), None)

    config = {"modeBarButtonsToRemove": ["select2d", "lasso2d"]} if tools else {"displayModeBar": False}
    has_members = bool(_members_in(exhibit))
    _heading(title)
    _chart(exhibit, exhibit.name, config, on_select=clicked if has_members else "ignore", selection_mode="points")
    if opened := scope.session():
        _footer(exhibit, run or opened.run, caption)


def lasso_figure(exhibit: Exhibit, run: Run, on_select: Callable[[list[str]], None]) -> None:
    """`on_select` is given the ids of the members in a lasso, or of the one who is clicked."""
    # A new key clears Plotly's own selection, which would hold for one panel alone.
    key = f"{exhibit.name} {st.session_state.get('lassos', 0)}"

    def selected() -> None:
        st.session_state["lassos"] = st.session_state.get("lassos", 0) + 1
        on_select(list(dict.fromkeys(member_id for member_id, _ in _selected(key))))

    _chart(exhibit, key, {}, on_select=selected, selection_mode=("points", "box", "lasso"))
    _footer(exhibit, run, True)


def table(exhibit: Exhibit, title: str = "", *, run: Run | None = None, caption: bool = True, rows: int = 10) -> None:
    """`rows` show without scrolling. A member's name in it opens their profile."""
    _heading(title)
    cells = exhibit.data[list(exhibit.columns)]
    config: dict[str, Any] = {}
    for name, (heading, spec) in exhibit.columns.items():
        if name == "label":
            config[name] = st.column_config.ButtonColumn(heading, type="tertiary", alignment="left", key=exhibit.name)
        elif spec.startswith("%"):
            config[name] = st.column_config.DateColumn(heading, format="D MMM YYYY")
        elif spec:
            if spec.endswith(("%", "f")):
                # Adding zero turns a rounded -0.00 into 0.00.
                cells[name] = (cells[name] * (100 if spec.endswith("%") else 1)).round(int(spec[-2])) + 0.0
            printf = "%" + spec.lstrip("z").replace("%", "f%%") + "d" * (spec == ",")
            config[name] = st.column_config.NumberColumn(heading, format=printf)
        else:
            config[name] = st.column_config.TextColumn(heading)
    height: Any = "content" if len(cells) <= rows + 2 else 38 + 35 * rows
    st.dataframe(cells, hide_index=True, column_config=config, height=height, placeholder="")
    if "label" in config and (click := st.session_state.get(exhibit.name)):
        widgets.open_member(*exhibit.data[["member_id", "chamber"]].iloc[click["row"]])
    _footer(exhibit, run or scope.session().run, caption)


def posts(rows: pd.DataFrame) -> None:
    """Statements, each under its author's name and its date."""
    for post in rows.itertuples():
        with st.container(gap=None):
            widgets.member_link(scope.session().directory.member(post.member_id), widgets.day(post.time))
            st.markdown(f"> {plain(post.text[:400])}{'…' * (len(post.text) > 400)}")


def _chart(exhibit: Exhibit, key: str, config: dict[str, Any], **selection: Any) -> None:
    config = config | {"displaylogo": False}
    st.plotly_chart(exhibit.figure, key=key, config=config, alt=exhibit.caption, **selection)


def _selected(key: str) -> list[tuple[str, str]]:
    points = st.session_state[key].selection.points
    return [(point["customdata"][0], point["customdata"][1]) for point in points if "customdata" in point]


def _members_in(exhibit: Exhibit) -> list[str]:
    has_points = exhibit.figure is not None and {"member_id", "name"} <= set(exhibit.data)
    return list(exhibit.data["member_id"].unique()) if has_points else []


def _heading(title: str) -> None:
    if title:
        st.subheader(plain(title), anchor=False)


@st.fragment
def _footer(exhibit: Exhibit, run: Run, caption: bool) -> None:
    with st.container(horizontal=True, horizontal_alignment="right", wrap=False):
        if caption:
            st.caption(plain(exhibit.caption))
        if st.button("Export", f"export-{exhibit.name}", type="tertiary", icon=":material/download:"):
            _export(exhibit, run)


@st.dialog("Export", width="medium")
def _export(exhibit: Exhibit, run: Run) -> None:
    choices = {param: ",".join(st.query_params.get_all(param)) for param in st.query_params}
    style = Print() if exhibit.figure is None else _print_options(exhibit)
    if exhibit.figure is not None:
        try:
            preview = bundle.main_file(exhibit, run, replace(style, format="png"), choices)[1]
        except UserError as error:
            st.warning(plain(str(error)))
            return
        st.image(preview, width=340 * style.columns)
    st.code(bundle.caption(exhibit, run), language=None, wrap_lines=True)

    stem = f"{run.dataset.name}-{run.session}-{exhibit.name}"
    kind, suffix = ("LaTeX", "tex") if exhibit.figure is None else (style.format.upper(), style.format)
    download = partial(st.download_button, icon=":material/download:", on_click="ignore")
    with st.container(horizontal=True):
        download(kind, lambda: bundle.main_file(exhibit, run, style, choices)[1], f"{stem}.{suffix}", type="primary")
        download("Data as CSV", lambda: bundle.data_file(exhibit)[1], f"{stem}.csv", "text/csv")
        everything = partial(bundle.files, [exhibit], run, style, choices)
        download("Both, with caption and record", lambda: bundle.zipped(everything()), f"{stem}.zip")


def _print_options(exhibit: Exhibit) -> Print:
    """The last choices hold for the next figure, since a paper's figures should match."""
    last: Print = st.session_state.setdefault("print", Print())
    kept: dict[str, Any] = {"required": True}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        format = st.segmented_control(
            "Format", FORMATS, default=last.format, format_func=str.upper, key="format", **kept
        )
        widths = {1: "One column", 2: "Two columns"}
        columns = st.segmented_control(
            "Width", widths, default=last.columns, format_func=widths.__getitem__, key="width", **kept
        )
        greyscale = st.toggle("Greyscale", last.greyscale, key="greyscale")
    labels = []
    if members := _members_in(exhibit):
        names = widgets.member_names(scope.session().directory.members.query("member_id in @members"))
        known = [member for member in last.labels if member in names]
        labels = st.multiselect(
            "Label members",
            names,
            known,
            format_func=names.__getitem__,
            max_selections=MAX_LABELS,
            key=f"labels {exhibit.name}",
        )
    st.session_state["print"] = Print(format, columns, greyscale, tuple(labels) if members else last.labels)
    return st.session_state["print"]
