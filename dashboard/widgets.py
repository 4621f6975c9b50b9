"""Controls whose choices live in the URL, links between pages, and text that stays text."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from engine.analysis.names import Directory
from engine.dataset.time import Window
from engine.figures.style import MODEL_NAMES
from engine.session import Session
from engine.spreadsheet import to_csv

HOME, ROLL_CALL, LEGISLATORS = "views/overview.py", "views/roll_call.py", "views/legislators.py"
CLUSTERS, COLD_START, BENCHMARKS = "views/clusters.py", "views/cold_start.py", "views/benchmarks.py"
HASHTAGS, DISCIPLINE, GAPS = "views/hashtags.py", "views/discipline.py", "views/gaps.py"

DATA = "views/data.py"

NETWORK_NAMES = {model: MODEL_NAMES[model] for model in ("joint", "vote")}


def plain(text: str) -> str:
    """Text that Streamlit will show as it is, though it reads Markdown, maths and icons in every label."""
    # Addresses, :icons: and arrows are found after escapes are undone, so an invisible joiner breaks those up.
    text = re.sub(r"(:(?=\S)|@|www(?=\.)|[-<>](?=[-=>]))", "\\1\u2060", " ".join(text.split()), flags=re.IGNORECASE)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def day(when: pd.Timestamp) -> str:
    return f"{when.day} {when:%b %Y}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def few_statements(session: Session) -> str:
    """The start of a sentence about a session that is thin."""
    rows = session.run.dataset.rows("statements", session.run.session)
    return f"This session has {'only ' + counted(rows, 'statement') if rows else 'no statements'}"


def chance(probability: float) -> str:
    percent = f"{probability:.0%}"
    return (
        "a chance under 1%"
        if probability < 0.01
        else f"{'an' if percent in ('8%', '11%', '18%') else 'a'} {percent} chance"
    )


def choice(
    label: str,
    param: str,
    options: Mapping[str, str] | Sequence[str],
    *,
    default: str | None = None,
    widget: Callable[..., Any] = st.selectbox,
    resets: Sequence[str] = (),
    **look: Any,
) -> Any:
    """A choice among values, shown by their names. Changing it takes the parameters in `resets` out of the URL."""
    names = options if isinstance(options, Mapping) else {value: value for value in options}
    asked = st.query_params.get(param)
    st.session_state[f"choice-{param}"] = asked if asked in names else default

    def remember() -> None:
        set_params(dict.fromkeys(resets) | {param: st.session_state[f"choice-{param}"]})

    return widget(
        label,
        list(names),
        format_func=lambda value: names.get(value, value),
        key=f"choice-{param}",
        on_change=remember,
        **look,
    )


def switch(label: str, param: str, options: Mapping[str, str], **look: Any) -> str:
    """A row of buttons. The first is the default."""
    names = {value: plain(name) for value, name in options.items()}
    row = partial(st.segmented_control, required=True, wrap=True)
    return choice(label, param, names, default=next(iter(names)), widget=row, **look)


def choices(label: str, param: str, names: Mapping[str, str]) -> list[str]:
    key = f"choices-{param}"
    st.session_state[key] = [value for value in dict.fromkeys(st.query_params.get_all(param)) if value in names]
    return st.multiselect(
        label, names, format_func=names.__getitem__, key=key, on_change=lambda: set_list(param, st.session_state[key])
    )


def text(label: str, param: str, widget: Callable[..., Any], **look: Any) -> str:
    key = f"text-{param}"
    st.session_state[key] = st.query_params.get(param, "")
    return widget(label, key=key, on_change=lambda: set_params({param: st.session_state[key] or None}), **look)


def flag(label: str, param: str) -> bool:
    key = f"flag-{param}"
    st.session_state[key] = param in st.query_params
    return st.toggle(label, key=key, on_change=lambda: set_params({param: "1" if st.session_state[key] else None}))


def any_chamber(directory: Directory, resets: Sequence[str] = ()) -> str | None:
    """One chamber, or None for all. A legislature with one has no choice to make."""
    if len(directory.chambers) == 1:
        return None
    chamber = switch("Chamber", "chamber", {"*": "All"} | {name: name for name in directory.chambers}, resets=resets)
    return None if chamber == "*" else chamber


def dates(label: str, first: pd.Timestamp, last: pd.Timestamp) -> tuple[str, str] | None:
    """A window within these days, or None for all of them."""
    whole = Window(str(first), str(last))
    asked = Window(st.query_params.get("from", whole.first), st.query_params.get("to", whole.last))
    with st.popover(label if asked == whole else str(asked), icon=":material/date_range:"):
        with st.form("dates", border=False):
            limits: dict[str, Any] = {"min_value": "1700-01-01", "max_value": "2200-01-01", "format": "YYYY-MM-DD"}
            start, end = st.date_input("From", asked.first, **limits), st.date_input("To", asked.last, **limits)
            if st.form_submit_button("Use these dates", type="primary"):
                asked = Window(str(start), str(end))
                set_params({"from": asked.first, "to": asked.last})
                st.rerun()
        st.button("Use the whole session", on_click=set_params, args=[{"from": None, "to": None}])
    return None if asked == whole else (asked.first, asked.last)


def member_names(members: pd.DataFrame) -> dict[str, str]:
    return members.sort_values("name").set_index("member_id")["label"].to_dict()


def search_box(label: str, param: str, placeholder: str) -> str:
    if param not in st.session_state:
        st.session_state[param] = st.query_params.get(param, "")
    typed = st.text_input(label, key=param, type="search", live=True, placeholder=placeholder, max_chars=200)
    set_params({param: typed or None})
    return typed.strip()


def set_params(params: Mapping[str, str | None]) -> None:
    for param, value in params.items():
        if value is None:
            st.query_params.pop(param, None)
        elif st.query_params.get(param) != value:
            st.query_params[param] = value


def set_list(param: str, values: list[str]) -> None:
    st.query_params[param] = values
    if not values:
        st.query_params.pop(param, None)


def member_link(member: Any, note: str = "") -> None:
    """`member` is a row with `member_id` and `label`, and perhaps `chamber`."""
    _link(LEGISLATORS, member.label, note, member=member.member_id, seat=getattr(member, "chamber", None))


def bill_link(measure: str, label: str, note: str = "", chamber: str | None = None) -> None:
    _link(ROLL_CALL, label, note, bill=measure, chamber=chamber)


def case_links(cases: pd.DataFrame, *, about: str = "both") -> None:
    """`about` says which of a case's member and bill to name."""
    for case in cases.itertuples():
        label = {"both": f"{case.label} on {case.title}", "member": case.label, "bill": case.title}[about]
        _link(
            GAPS,
            label,
            f"{case.kind}, voted {case.vote}{', text may have changed' * case.changed}",
            case=case_key(case),
        )


def case_key(case: Any) -> str:
    return f"{case.member_id} {case.bill} {case.chamber}"


def page_link(page: str, label: str, icon: str, **params: str) -> None:
    st.page_link(page, label=label, icon=icon, query_params=_address(**params))


def open_member(member_id: str, chamber: str) -> None:
    st.switch_page(LEGISLATORS, query_params=_address(member=member_id, seat=chamber))


def csv_button(label: str, table: Callable[[], pd.DataFrame], *name: str) -> None:
    """The table is made only on a click. The file is named after the dataset, the session and `name`."""
    file_name = "-".join([st.query_params["dataset"], st.query_params["session"], *name]) + ".csv"
    st.download_button(
        label, lambda: to_csv(table()), file_name, "text/csv", icon=":material/download:", on_click="ignore"
    )


def last_click() -> tuple[str, str] | None:
    """The id and chamber of the member who has just been clicked in a figure."""
    return st.session_state.pop("click", None)


def _address(**params: str | None) -> dict[str, str]:
    """A link keeps the dataset, the session and the model."""
    kept = {param: st.query_params.get(param) for param in ("dataset", "session", "model")}
    return {param: value for param, value in (kept | params).items() if value is not None}


def _link(page: str, label: str, note: str, **params: str | None) -> None:
    text = f":primary[{plain(label)}]" + (f"\u2002:gray[{plain(note)}]" if note else "")
    st.page_link(page, label=text, query_params=_address(**params))
