"""Lists of members' accounts: Alex Litel's, and Mou et al.'s with their follow lists."""

import io
import pickle
from collections.abc import Iterator
from typing import Any, NoReturn

import pandas as pd

from engine.dataset.merge import Batch
from engine.errors import UserError
from engine.sources import limits
from engine.sources.files import Source, shaped_as
from engine.sources.intake import Intake

PICKLES = ("objid2account", "objfollow_dict", "objmem2party")
_FOLLOWS_COLLECTED = "2020-07-20"


def is_account_list(records: list[dict[str, Any]]) -> bool:
    return bool(records) and {"accounts", "type"} <= set(records[0])


def read_account_list(records: list[dict[str, Any]], source: str, intake: Intake) -> Batch:
    intake.is_of_congress("congresstweets", source)
    former, current = [], []
    with shaped_as("congresstweets' accounts", source):
        for entry in records:
            for account in entry["accounts"]:
                owner = entry["id"]["bioguide"] if entry["type"] == "member" else None
                names = [
                    each
                    for name in account.get("prev_names", [])
                    for each in (name.values() if isinstance(name, dict) else [name])
                ]
                former += [(name, owner, account["id"]) for name in names]
                current.append((account["screen_name"], owner, account["id"]))
    # Of two accounts that have had one name, the later row is kept.
    grid = pd.DataFrame(former + current, columns=["handle", "member_id", "user_id"], dtype="str")
    intake.report.read["accounts"] += len(grid)
    return intake.checked(
        "accounts", intake.report.keep("accounts", grid, grid["member_id"].notna(), "of no member"), source
    )


def read_pickles(sources: dict[str, Source], intake: Intake) -> Iterator[Batch]:
    """`sources` go by the names in `PICKLES`."""
    if accounts := sources.get("objid2account"):
        intake.is_of_congress("mou", accounts.label)
        with shaped_as("Mou et al.'s accounts", accounts.label):
            rows = [pair for pair in _load(accounts).items() if all(isinstance(part, str) for part in pair)]
        yield intake.read("accounts", pd.DataFrame(rows, columns=["member_id", "handle"], dtype="str"), accounts.label)
    if follows := sources.get("objfollow_dict"):
        intake.is_of_congress("mou", follows.label)
        if "objmem2party" not in sources:
            raise UserError(
                f"{follows.label} names members by their place in objmem2party.pkl. Import the two together."
            )
        with shaped_as("Mou et al.'s follow lists", follows.label):
            members, lists = [key for key in _load(sources["objmem2party"]) if isinstance(key, str)], _load(follows)
            limits.refuse_rows(follows.label, sum(map(len, lists.values())))
            rows = [(members[follower], members[followed]) for follower, each in lists.items() for followed in each]
        grid = pd.DataFrame(rows, columns=["follower_id", "followed_id"], dtype="str")
        yield intake.read("follows", grid.assign(date=_FOLLOWS_COLLECTED), follows.label)


class _PlainUnpickler(pickle.Unpickler):
    """With no class and no function to call, a pickle can make only containers, text and numbers."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"it asks to run {module}.{name}"[:100])


def _load(source: Source) -> Any:
    try:
        return _PlainUnpickler(io.BytesIO(source.content())).load()
    except (pickle.UnpicklingError, EOFError, MemoryError, OverflowError) as error:
        raise UserError(f"{source.label} is not a pickle of plain data, and was not opened: {error}.") from None
