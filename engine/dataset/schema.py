"""The tables of a dataset: their columns, types and keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

Type = Literal["text", "label", "bill", "choice", "integer", "number", "flag", "date", "time"]

DTYPES: dict[Type, str] = {
    "text": "str",
    "label": "str",
    "bill": "str",
    "choice": "str",
    "integer": "Int64",
    "number": "float64",
    "flag": "boolean",
    "date": "datetime64[ms]",
    "time": "datetime64[ms, UTC]",
}

VOTES = {
    "yea": ("yes", "aye", "y", "yay", "for"),
    "nay": ("no", "n", "against"),
    "present": ("abstain", "abstained", "abstention"),
    "absent": ("not voting", "nv", "excused", "did not vote", "absence"),
}

KINDS = (
    *("passage", "suspension", "concur", "conference", "override", "nomination", "treaty", "conviction"),
    *("cloture", "proceed", "previous_question", "motion", "table", "recommit"),
    *("amendment", "table_amendment", "instruct", "reconsider", "election", "procedure", "other"),
)


@dataclass(frozen=True)
class Column:
    name: str
    type: Type = "text"
    required: bool = False
    #: Each allowed value of a choice, with its other spellings.
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: A blank in this required column is a row with nothing to say, not a fault in the file.
    skip_blank: bool = False


@dataclass(frozen=True)
class Table:
    name: str
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    #: Whether columns of the user's own are kept.
    open: bool = False
    #: Whether users may bring it as a file of their own.
    plain: bool = True
    #: Columns in which a blank does not erase a stored value, since one source has them and another does not.
    lasting: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def required(self) -> list[str]:
        return [column.name for column in self.columns if column.required]

    def empty(self) -> pd.DataFrame:
        return pd.DataFrame({column.name: pd.Series(dtype=DTYPES[column.type]) for column in self.columns})


_SESSION = Column("session", "label", required=True)
_CHAMBER = Column("chamber", "label", required=True)
_ROLL = Column("roll", "integer", required=True)
_MEMBER = Column("member_id", "label", required=True)
_BILL = Column("bill", "bill", required=True)
_MEMBER_COLUMNS = (
    *(_SESSION, _CHAMBER, _MEMBER),
    Column("name", required=True),
    Column("party", "label", required=True),
    Column("state", "label"),
    Column("district", "label"),
    Column("icpsr", "integer"),
    Column("nominate_dim1", "number"),
    Column("nominate_dim2", "number"),
    Column("nokken_poole_dim1", "number"),
)

ROLLCALL_KEY = ["session", "chamber", "roll"]

_TABLES = (
    Table(
        "members",
        ("session", "chamber", "member_id"),
        _MEMBER_COLUMNS,
        open=True,
        lasting=("icpsr", "nominate_dim1", "nominate_dim2", "nokken_poole_dim1"),
    ),
    Table(
        "rollcalls",
        ("session", "chamber", "roll"),
        (
            *(_SESSION, _CHAMBER, _ROLL),
            Column("date", "date", required=True),
            Column("bill", "bill"),
            Column("subject", "choice", choices={"bill": (), "nomination": (), "treaty": ()}),
            Column("question"),
            Column("kind", "choice", choices=dict.fromkeys(KINDS, ())),
            Column("description"),
            Column("result"),
            Column("passed", "flag"),
            Column("required"),
            Column("committee"),
            Column("official_number", "integer"),
        ),
    ),
    Table(
        "votes",
        ("session", "chamber", "roll", "member_id"),
        (
            *(_SESSION, _CHAMBER, _ROLL, _MEMBER),
            Column("vote", "choice", required=True, choices=VOTES, skip_blank=True),
            Column("party", "label"),
            # A paired or announced position: models learn from it, and tallies leave it out.
            Column("announced", "flag"),
        ),
    ),
    Table(
        "bills",
        ("session", "bill"),
        (
            *(_SESSION, _BILL),
            Column("title"),
            Column("short_title"),
            Column("summary"),
            Column("summary_date", "date"),
            Column("policy_area"),
            Column("introduced", "date"),
        ),
    ),
    Table(
        "sponsors",
        ("session", "bill", "member_id", "role"),
        (
            *(_SESSION, _BILL, _MEMBER),
            Column("role", "choice", required=True, choices={"sponsor": (), "cosponsor": ("co-sponsor", "co sponsor")}),
            Column("date", "date"),
            Column("withdrawn", "date"),
        ),
    ),
    Table(
        "summaries",
        ("session", "bill", "date"),
        (_SESSION, _BILL, Column("date", "date", required=True), Column("text", required=True, skip_blank=True)),
    ),
    Table("titles", ("session", "bill", "title"), (_SESSION, _BILL, Column("title", required=True, skip_blank=True))),
    Table("amendments", ("session", "chamber", "roll"), (_SESSION, _CHAMBER, _ROLL, _MEMBER, Column("purpose"))),
    Table(
        "accounts",
        ("handle",),
        (Column("handle", "label", required=True, skip_blank=True), _MEMBER, Column("user_id", "label")),
        lasting=("user_id",),
    ),
    Table(
        "statements",
        ("time", "member_id", "text"),
        (
            Column("member_id", "label"),
            Column("handle", "label"),
            Column("time", "time", required=True),
            Column("text", required=True, skip_blank=True),
            Column("url"),
        ),
    ),
    Table(
        "follows",
        ("date", "follower_id", "followed_id"),
        (
            Column("follower_id", "label", required=True),
            Column("followed_id", "label", required=True),
            Column("date", "date"),
        ),
    ),
    # Voteview's members as it lists them, a party switcher twice, so that its votes can be imported on their own.
    Table("icpsr_ids", ("session", "chamber", "icpsr"), _MEMBER_COLUMNS, plain=False),
    # Amendments by the clerk's numbers, as GovInfo has them, so that their roll calls can be imported later.
    Table(
        "offers",
        ("session", "chamber", "year", "official_number"),
        (
            *(_SESSION, _CHAMBER, _MEMBER),
            *(Column(name, "integer", required=True) for name in ("year", "official_number")),
            Column("purpose"),
        ),
        plain=False,
    ),
)

#: In the order of import: a table refers only to those before it.
TABLES = {table.name: table for table in _TABLES}


def bill_id(typed: str) -> str:
    """In capitals, without stops or spaces."""
    return "".join(typed.split()).replace(".", "").upper()


def is_cast(votes: pd.DataFrame) -> pd.Series:
    """Which votes are yeas or nays, which alone can be learned from, or predicted rightly or wrongly."""
    return votes["vote"].isin(["yea", "nay"])
