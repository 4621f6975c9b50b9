"""What a model may see. Every model input passes through `as_of`, or through `as_put` for one vote's own bill."""

from dataclasses import dataclass, replace
from datetime import date

import pandas as pd

from engine.dataset.schema import ROLLCALL_KEY
from engine.dataset.tables import DAY, MEMBER_INPUTS, Tables, start_of
from engine.errors import UserError

# Every other column derives from the votes (results, NOMINATE), or may have been assigned after them.
_ROLLCALL_INPUTS = [*ROLLCALL_KEY, "date", "bill", "subject", "question", "kind", "description", "required"]
_BILL_INPUTS = ["session", "bill", "title", "summary", "summary_date", "introduced"]

#: One day for every row, or each row's own.
type Day = pd.Timestamp | pd.Series


@dataclass(frozen=True)
class Window:
    """Some days of a session, both ends included, written as 2018-12-31."""

    first: str
    last: str

    def __post_init__(self) -> None:
        for name, typed in vars(self).items():
            try:
                object.__setattr__(self, name, date.fromisoformat(str(typed).strip()[:10]).isoformat())
            except ValueError:
                raise UserError(f"A window's {name} day is written as 2018-12-31, not {typed!r}.") from None
        if self.first > self.last:
            raise UserError(f"The window starts on {self.first}, after it ends on {self.last}.")

    def __str__(self) -> str:
        return f"{self.first} to {self.last}"


def within(tables: Tables, window: Window) -> Tables:
    """Only a window's roll calls, statements and signings. Whoever sponsored a bill that is voted on stays on it."""
    first, after = pd.Timestamp(window.first), pd.Timestamp(window.last) + DAY
    rollcalls = tables.rollcalls[tables.rollcalls["date"].between(first, after, inclusive="left")]
    begins, ends = start_of(first, tables.timezone), start_of(after, tables.timezone)
    sponsors = _with_start(tables)
    current = ~(sponsors["date"] < first) | sponsors["bill"].isin(rollcalls["bill"])
    return replace(
        tables,
        rollcalls=rollcalls,
        sponsors=sponsors[current & _signed(sponsors, after)],
        statements=tables.statements[tables.statements["time"].between(begins, ends, inclusive="left")],
    )


def as_of(tables: Tables, day: pd.Timestamp) -> Tables:
    """The tables as they were public before `day` began, less the columns that no model may read."""
    rollcalls = tables.rollcalls.loc[tables.rollcalls["date"] < day, _ROLLCALL_INPUTS]
    bills = tables.bills.loc[~(tables.bills["introduced"] >= day), _BILL_INPUTS]
    sponsors = _with_start(tables)
    # One who has since withdrawn stays, since they were on the bill at any vote before that.
    sponsors = sponsors[_signed(sponsors, day)]
    return replace(
        tables,
        members=tables.members[MEMBER_INPUTS],
        rollcalls=rollcalls,
        votes=tables.votes.merge(rollcalls[ROLLCALL_KEY]),
        bills=_without_later_summaries(bills, day),
        summaries=tables.summaries[tables.summaries["date"] < day],
        sponsors=sponsors.assign(withdrawn=sponsors["withdrawn"].where(_withdrew(sponsors, day))),
        amendments=tables.amendments.merge(rollcalls[ROLLCALL_KEY]),
        statements=tables.statements[tables.statements["time"] < start_of(day, tables.timezone)],
        follows=tables.follows[~(tables.follows["date"] >= day)],
    )


def as_put(tables: Tables, rollcalls: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each roll call's bill and sponsors, by the rules of `as_of` on its own day.

    A bill that is introduced on the day of its vote is before the chamber, so its title and main sponsor count.
    The bills come back in the order of `rollcalls`, and the sponsors name that position as `item`.
    """
    put = rollcalls[["session", "bill", "date"]].reset_index(drop=True).rename(columns={"date": "day"})
    bills = _without_later_summaries(put.merge(tables.bills[_BILL_INPUTS], how="left"), put["day"])
    versions = put.reset_index(names="item").merge(tables.summaries).query("date < day")
    latest = versions.sort_values("date").drop_duplicates("item", keep="last").set_index("item").reindex(put.index)
    is_later = latest["date"].notna() & ~(bills["summary_date"] >= latest["date"])
    bills["summary"], bills["summary_date"] = (
        bills["summary"].mask(is_later, latest["text"]),
        bills["summary_date"].mask(is_later, latest["date"]),
    )
    sponsors = put.reset_index(names="item").merge(_with_start(tables))
    offers = (sponsors["role"] == "sponsor") & (sponsors["date"] == sponsors["day"])
    on_it = (_signed(sponsors, sponsors["day"]) | offers) & ~_withdrew(sponsors, sponsors["day"])
    return bills, sponsors.loc[on_it, ["item", "member_id", "role"]]


def nearest_follows(follows: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The follow snapshot nearest to `day`, for a run in hindsight.

    Lists are often collected over several days, so each member's own nearest list counts if it dates from within
    a month of the nearest of all. Undated rows always count.
    """
    distance = (follows["date"] - day).abs()
    own_nearest = distance == distance.groupby(follows["follower_id"]).transform("min")
    return follows[distance.isna() | (own_nearest & (distance <= distance.min() + pd.Timedelta(days=31)))]


def _with_start(tables: Tables) -> pd.DataFrame:
    """Sponsors, an undated one counting from the bill's introduction."""
    sponsors = tables.sponsors.merge(tables.bills[["session", "bill", "introduced"]], how="left")
    return sponsors.assign(date=sponsors["date"].fillna(sponsors["introduced"])).drop(columns="introduced")


def _signed(sponsors: pd.DataFrame, day: Day) -> pd.Series:
    return ~(sponsors["date"] >= day)


def _withdrew(sponsors: pd.DataFrame, day: Day) -> pd.Series:
    return sponsors["withdrawn"] < day


def _without_later_summaries(bills: pd.DataFrame, day: Day) -> pd.DataFrame:
    """Summaries tell the outcome, so one counts only if it is known to be earlier."""
    earlier = bills["summary_date"] < day
    return bills.assign(summary=bills["summary"].where(earlier), summary_date=bills["summary_date"].where(earlier))
