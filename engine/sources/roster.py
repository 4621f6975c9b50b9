"""The sitting members of Congress, from the @unitedstates project's legislators-current.json."""

import re
from datetime import date
from typing import Any

import pandas as pd

from engine import congress
from engine.dataset.merge import Batch
from engine.sources.files import shaped_as
from engine.sources.grids import as_text
from engine.sources.intake import Intake


def is_roster(records: list[dict[str, Any]]) -> bool:
    return bool(records) and {"id", "terms"} <= set(records[0])


def read(records: list[dict[str, Any]], source: str, intake: Intake) -> Batch:
    """The file does not say which Congress it is of. It is the one in which the newest term began."""
    intake.is_of_congress("roster", source)
    with shaped_as("the roster of Congress", source):
        newest = max(date.fromisoformat(record["terms"][-1]["start"]) for record in records)
        grid = pd.DataFrame([_member(record) for record in records], range(1, len(records) + 1), dtype=object)
        sits = [date.fromisoformat(record["terms"][-1]["end"]) > newest for record in records]
    grid = as_text(grid).assign(session=str(congress.sitting(newest)))
    intake.report.read["members"] += len(grid)
    return intake.checked(
        "members", intake.report.keep("members", grid, pd.Series(sits, grid.index), "who no longer sit"), source
    )


def _member(record: dict[str, Any]) -> dict[str, object]:
    term, name = record["terms"][-1], record["name"]
    roles = [role["title"] for role in record.get("leadership_roles", []) if "end" not in role]
    return {
        "chamber": {"rep": "House", "sen": "Senate"}[term["type"]],
        "member_id": record["id"]["bioguide"],
        "name": " ".join(filter(None, [name.get("nickname") or name["first"], name["last"], name.get("suffix")])),
        "party": term["party"],
        "state": term["state"],
        "district": term.get("district"),
        "icpsr": record["id"].get("icpsr"),
        "floor_leader": "yes"
        if any(re.search(r"(Majority|Minority) Leader$", role) and "Assistant" not in role for role in roles)
        else None,
    }
