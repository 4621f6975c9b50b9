"""Which files some Congresses need."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

import pandas as pd

from engine import congress
from engine.errors import UserError
from engine.sources.accounts import PICKLES
from engine.sources.publishers import PUBLISHERS

_RAW = "https://raw.githubusercontent.com"
_ROSTER = "https://unitedstates.github.io/congress-legislators/legislators-current.json"
_ACCOUNTS = (
    f"{_RAW}/alexlitel/congresstweets-accounts/b0271d542992ac13bcb71513b5d11e4dbcafe64b/historical-users-filtered.json"
)
_MOU = f"{_RAW}/xymou/Align-Voting-Behavior-with-Public-Statements/178f2061d69ebbc8ae45e2ff0ea5de12834e4dd5/code/data"
_MOU_TWEETS = "https://www.dropbox.com/s/jq04755oj4akbea/Leg_Twitter_v1.zip?dl=1"
_EARLY_TWEETS = "https://github.com/datahoarder/congress_twitter/archive/02df6a3243a2148651ff57856176c57cf9754e1a.zip"
_BILL_TYPES = ("hr", "s", "hres", "sres", "hjres", "sjres", "hconres", "sconres")
_FIRST_BILL_STATUS = 108
#: The first day with tweets, the end of the early archive, and the first and last of the daily files.
_TWITTER, _EARLY_END, _DAILY, _DAILY_END = date(2007, 1, 3), date(2015, 8, 1), date(2017, 6, 21), date(2023, 7, 11)
#: Publishers go on correcting a period for a while after it ends.
_SETTLING = timedelta(days=60)


@dataclass(frozen=True)
class Parcel:
    """Files of one publisher that are imported together."""

    publisher: str
    title: str
    urls: tuple[str, ...]
    #: A copy from before this day may be out of date.
    settled: date = date.min
    #: What its files are, if some may be missing without a fault.
    may_lack: str = ""
    #: A pattern for the paths to read of a zip.
    within: str = ""
    #: Whether it names its authors by their accounts.
    needs_accounts: bool = False


def congresses(typed: str | int, today: date) -> list[int]:
    """As in `113`, `113-115`, `113th,117th` or `current`."""
    latest, numbers = congress.sitting(today), set[int]()
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", str(typed).lower()).replace("current", str(latest))
    for piece in plain.split(","):
        found = re.fullmatch(r"\s*(\d{1,3})(?:\s*[-\u2013]\s*(\d{1,3}))?\s*", piece)
        ends = sorted(int(end) for end in found.groups() if end) if found else [0]
        if not 1 <= ends[0] <= ends[-1] <= latest:
            raise UserError(
                f"Congresses are numbered from 1 to {latest}, and written as 113 or 113-115, not {typed!r}."
            )
        numbers.update(range(ends[0], ends[-1] + 1))
    return sorted(numbers)


def plan(numbers: list[int], *, statements: bool, today: date) -> list[Parcel]:
    """In the order of import."""
    parcels = [parcel for number in numbers for parcel in _of_congress(number, today)]
    if congress.sitting(today) in numbers:
        parcels.append(Parcel("roster", "today's roster", (_ROSTER,), date.max))
    terms = [term for number in numbers if statements and (term := congress.term(number))]
    days = pd.DatetimeIndex([day for first, last in terms for day in pd.date_range(first, min(last, today))])
    return parcels + list(_of_statements(days))


def described(parcels: list[Parcel]) -> pd.DataFrame:
    """A row for each publisher: what it gives, in how many files, and on what terms."""
    rows = []
    for key in dict.fromkeys(parcel.publisher for parcel in parcels):
        publisher, own = PUBLISHERS[key], [parcel for parcel in parcels if parcel.publisher == key]
        titles = ", ".join(parcel.title for parcel in own)
        gives = publisher.gives or titles[0].upper() + titles[1:]
        rows.append((publisher.name, gives, sum(len(parcel.urls) for parcel in own), publisher.terms))
    return pd.DataFrame(rows, columns=["source", "gives", "files", "terms"])


def _of_congress(number: int, today: date) -> Iterator[Parcel]:
    settled, is_sitting = date(congress.first_year(number) + 2, 1, 3) + _SETTLING, number == congress.sitting(today)
    files = [
        f"{kind}/{chamber}{number:03d}_{kind}.csv" for kind in ("members", "rollcalls", "votes") for chamber in "HS"
    ]
    urls = tuple(f"https://voteview.com/static/data/out/{file}" for file in files)
    yield Parcel(
        "voteview", f"the votes of Congress {number}", urls, settled, "files of the sitting Congress" * is_sitting
    )
    if number >= _FIRST_BILL_STATUS:
        folder = f"https://www.govinfo.gov/bulkdata/BILLSTATUS/{number}"
        urls = tuple(f"{folder}/{kind}/BILLSTATUS-{number}-{kind}.zip" for kind in _BILL_TYPES)
        yield Parcel("govinfo", f"the bills of Congress {number}", urls, settled, "kinds of bill" * is_sitting)


def _of_statements(days: pd.DatetimeIndex) -> Iterator[Parcel]:
    def between(first: date, last: date) -> pd.DatetimeIndex:
        return days[(days >= pd.Timestamp(first)) & (days <= pd.Timestamp(last))]

    if len(between(_TWITTER, _DAILY_END)):
        yield Parcel("mou", "accounts and follow lists", tuple(f"{_MOU}/{name}.pkl" for name in PICKLES))
        yield Parcel("congresstweets", "accounts", (_ACCOUNTS,))
    if len(between(_TWITTER, _EARLY_END)):
        within = r"stash/(compiled/tweets/[^/]+|ancillary/social-media-accounts)\.csv$"
        yield Parcel("congress_twitter", "tweets to August 2015", (_EARLY_TWEETS,), within=within, needs_accounts=True)
    if len(between(_EARLY_END, _DAILY)):
        yield Parcel("mou", "tweets to July 2020", (_MOU_TWEETS,), needs_accounts=True)
    daily = between(_DAILY, _DAILY_END)
    for year, own in daily.groupby(daily.year).items():
        urls = tuple(f"{_RAW}/alexlitel/congresstweets/master/data/{day:%Y-%m-%d}.json" for day in own)
        yield Parcel("congresstweets", f"tweets of {year}", urls, may_lack="days of tweets", needs_accounts=True)
    for month in between(_DAILY_END, date(2200, 1, 1)).to_period("M").unique():
        url = f"{_RAW}/dwillis/congress-press/main/data/{month.year}/{month}.jsonl"
        yield Parcel("press", f"press releases of {month}", (url,), month.end_time.date() + _SETTLING, "months")
