"""The files of an import that are LegiScan's, gathered into the tables of its CSV form."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from engine.dataset.checks import convert, need_filled
from engine.dataset.merge import Batch
from engine.dataset.schema import Column
from engine.errors import UserError
from engine.sources.files import Source, shaped_as
from engine.sources.grids import as_text
from engine.sources.intake import Intake
from engine.sources.legiscan.tables import our_tables

#: The columns that tell each file, and those that are read of it.
_FILES = {
    "votes": ("roll_call_id people_id", "vote"),
    "rollcalls": ("roll_call_id bill_id", "date chamber description passed"),
    "sponsors": ("bill_id people_id", "position"),
    "people": ("people_id party_id", "name party role district committee_id"),
    "bills": ("bill_id session_id", "bill_number title description url subject"),
    "history": ("bill_id sequence", "date"),
    "documents": ("bill_id document_id", ""),
}
_NEEDED = ("bill_id", "people_id", "roll_call_id", "chamber", "bill_number")
_ONLY_IN_JSON = ("passed", "subject")
_TYPES: dict[str, Any] = {"date": "date", "position": "integer", "vote": "integer", "roll_call_id": "integer"}
_TYPES |= dict.fromkeys(("bill_id", "people_id", "session_id", "committee_id"), "label")
_CHAMBERS = {"H": "House", "S": "Senate", "A": "Assembly", "J": "Joint", "L": "Legislature", "C": "Council"}


class Reader:
    """Each folder is one session's, as LegiScan's zips have it."""

    def __init__(self, intake: Intake) -> None:
        self.intake = intake
        self._grids: dict[Path, dict[str, list[pd.DataFrame]]] = defaultdict(lambda: defaultdict(list))
        self._records: dict[Path, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
        self._labels: dict[Path, str] = {}

    def add_grid(self, grid: pd.DataFrame, source: Source) -> bool:
        """Whether it is one of LegiScan's."""
        name = next((name for name, (told_by, _) in _FILES.items() if set(told_by.split()) <= set(grid)), None)
        if name:
            folder = source.path if source.sheet else source.path.parent
            self._labels[folder] = source.label
            self._grids[folder][name].append(_typed(name, grid, source.label))
        return name is not None

    def add_document(self, document: Any, source: Source) -> bool:
        kind = next((kind for kind in _DOCUMENTS if isinstance(document, dict) and kind in document), None)
        if kind:
            folder = source.path.parent
            folder = folder.parent if folder.name in ("bill", "people", "vote") else folder
            self._labels[folder] = source.label
            with shaped_as("LegiScan's JSON", source.label):
                for name, row in _DOCUMENTS[kind](document[kind]):
                    self._records[folder][name].append(row | {"file": source.label})
        return kind is not None

    def batches(self) -> Iterator[Batch]:
        for folder, label in self._labels.items():
            grids = self._grids.pop(folder, defaultdict(list))
            for name, rows in self._records.pop(folder, {}).items():
                grids[name].append(_typed(name, as_text(pd.DataFrame(rows, dtype=object)).set_index("file"), ""))
            if missing := [name for name in ("bills", "people") if name not in grids]:
                raise UserError(f"{label} is LegiScan's, and needs its {' and '.join(missing)}. Import the whole zip.")
            tables = {name: pd.concat(grids[name] or [_typed(name, None, "")], ignore_index=True) for name in _FILES}
            yield from our_tables(tables, str(Path(label).parent), self.intake)


def _typed(name: str, grid: pd.DataFrame | None, source: str) -> pd.DataFrame:
    columns = " ".join(_FILES[name]).split()
    grid = pd.DataFrame(columns=columns, dtype="str") if grid is None else grid
    if missing := [column for column in columns if column not in grid and column not in _ONLY_IN_JSON]:
        raise UserError(f"{source} looks like LegiScan's {name}, but has no column {', '.join(missing)}.")
    grid = grid.reindex(columns=columns)
    typed = pd.DataFrame(
        {each: convert(grid[each], Column(each, _TYPES.get(each, "text")), source=source).array for each in columns}
    )

    for column in typed.columns.intersection(_NEEDED):
        need_filled(typed[column].set_axis(grid.index), source)
    return typed


def _bill(bill: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    key = {"bill_id": bill["bill_id"]}
    about = {name: bill[name] for name in ("session_id", "bill_number", "title", "description", "url")}
    yield "bills", key | about | {"subject": next((each["subject_name"] for each in bill.get("subjects", [])), None)}
    for sequence, step in enumerate(bill["history"]):
        yield "history", key | {"sequence": sequence, "date": None if step["date"] == "0000-00-00" else step["date"]}
    # A bill may have several primary sponsors. Where none is marked, the first is.
    is_marked = any(int(sponsor["sponsor_type_id"]) == 1 for sponsor in bill["sponsors"])
    for sponsor in bill["sponsors"]:
        leads = int(sponsor["sponsor_type_id" if is_marked else "sponsor_order"]) == 1
        yield "sponsors", key | {"people_id": sponsor["people_id"], "position": 1 if leads else 2}


def _roll_call(vote: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    key = {"roll_call_id": vote["roll_call_id"]}
    about = {"bill_id": vote["bill_id"], "date": vote["date"], "description": vote["desc"], "passed": vote["passed"]}
    yield "rollcalls", key | about | {"chamber": _CHAMBERS.get(vote["chamber"], vote["chamber"])}
    yield from (("votes", key | {"people_id": each["people_id"], "vote": each["vote_id"]}) for each in vote["votes"])


def _person(person: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "people", {name: person[name] for name in " ".join(_FILES["people"]).split()}


_DOCUMENTS = {"bill": _bill, "roll_call": _roll_call, "person": _person}
