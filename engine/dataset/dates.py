"""Dates and times as people write them."""

import pandas as pd

_NUMERIC = r"^(\d{1,2})[./-](\d{1,2})[./-](\d{4}|\d{2})(?!\d)(.*)$"
_YEAR_FIRST = r"^(\d{4})[./](\d{1,2})[./](\d{1,2})"
_OFFSET = r"(?i)\d:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?)(?: \d{4})?$"
# A day and a year beside the month's name. The parser would make up whichever was missing.
_WORDY = r"(?i)^(?=.*(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec))\D*\d{1,2}[^\d:]+\d{2}"
_EXCEL_EPOCH = "1899-12-30"


class AmbiguousDates(ValueError):
    """Nothing in a column says whether 03/04/2020 is in March or April."""

    def __init__(self, position: int) -> None:
        self.position = position


def parse_times(written: pd.Series, timezone: str) -> pd.Series:
    """Instants in UTC. One written without an offset is in `timezone`; one that cannot be read is missing."""
    written = _year_first(written)
    has_offset = written.str.contains(_OFFSET)
    local = localise(_parse(written[~has_offset]).dt.tz_localize(None), timezone)
    return pd.concat([_parse(written[has_offset]), local]).reindex(written.index)


def parse_dates(written: pd.Series) -> pd.Series:
    """The calendar day as written, whatever time and offset follow it."""
    day = _year_first(written).str.replace(r"^(\d{4}-\d\d?-\d\d?)[T ].*", r"\1", regex=True)
    return _parse(day).dt.tz_localize(None).dt.normalize()


def localise(clock: pd.Series, timezone: str) -> pd.Series:
    return clock.dt.tz_localize(timezone, ambiguous=False, nonexistent="shift_forward").dt.tz_convert("UTC")


def _parse(written: pd.Series) -> pd.Series:
    is_iso = written.str.match(r"\d{4}-\d\d?-\d\d?(?!\d)|\d{8}$")
    times = pd.to_datetime(written.where(is_iso), format="ISO8601", errors="coerce", utc=True).dt.as_unit("us")
    rest = times.isna() & (is_iso | written.str.contains(_WORDY))
    times[rest] = pd.to_datetime(written[rest], format="mixed", errors="coerce", utc=True).dt.as_unit("us")
    return times


def _year_first(written: pd.Series) -> pd.Series:
    """Rewrite dates in figures as year-month-day. The whole column decides whether day or month comes first."""
    written = written.str.replace(_YEAR_FIRST, r"\1-\2-\3", regex=True)
    serial = written.str.fullmatch(r"[2-6]\d{4}(\.\d+)?")
    days = pd.to_datetime(written[serial].astype(float), unit="D", origin=_EXCEL_EPOCH)
    written[serial] = days.dt.round("s").dt.strftime("%Y-%m-%d %H:%M:%S")

    numeric = written.str.match(_NUMERIC)
    if not numeric.any():
        return written
    parts = written[numeric].str.extract(_NUMERIC)
    first, second = parts[0].astype(int), parts[1].astype(int)
    day_first, month_first = (first > 12).any(), (second > 12).any()
    if day_first == month_first and (first != second).any():
        raise AmbiguousDates(int((first != second).idxmax()))
    year = parts[2].astype(int)
    this_year = pd.Timestamp.now().year
    year = year.where(year >= 100, this_year + 1 - (this_year + 1 - year) % 100)
    day, month = (parts[0], parts[1]) if day_first else (parts[1], parts[0])
    written[numeric] = year.astype(str) + "-" + month.str.zfill(2) + "-" + day.str.zfill(2) + parts[3]
    return written
