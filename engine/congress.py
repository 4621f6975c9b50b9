"""What the product knows about the US Congress, outside its readers."""

import re
from datetime import date

LEGISLATURE = "us-congress"
TIMEZONE = "America/New_York"

_CITATIONS = {
    "HR": "H.R.",
    "S": "S.",
    "HRES": "H.Res.",
    "SRES": "S.Res.",
    "HJRES": "H.J.Res.",
    "SJRES": "S.J.Res.",
    "HCONRES": "H.Con.Res.",
    "SCONRES": "S.Con.Res.",
    "PN": "PN",
    "TREATYDOC": "Treaty Doc.",
}


def usual_party(name: str) -> tuple[str, str] | None:
    """The side and colour that readers expect of an American party, however it is abbreviated."""
    if re.fullmatch(r"d|dem\.?|democrats?|democratic( party)?", name, re.IGNORECASE):
        return "left", "#2f74c8"
    if re.fullmatch(r"r|rep\.?|gop|republicans?( party)?", name, re.IGNORECASE):
        return "right", "#d9482b"
    if re.fullmatch(r"i|ind\.?|independents?", name, re.IGNORECASE):
        return "centre", "#8d8d8d"
    return None


def term(congress: int) -> tuple[date, date] | None:
    """First and last day of a Congress, which has begun on 3 January since the 74th."""
    year = 1787 + 2 * congress
    return (date(year, 1, 3), date(year + 2, 1, 2)) if congress >= 74 else None


def cite_bill(bill: str) -> str:
    """`S2223` as `S. 2223`."""
    parts = re.fullmatch(r"([A-Z]+)(\d+)", bill)
    return f"{_CITATIONS[parts[1]]} {parts[2]}" if parts and parts[1] in _CITATIONS else bill


def cite_rollcall(congress: int, chamber: str, official_number: int, day: date) -> str:
    """A roll call by the clerk's number. Votes in a Congress's last days carry on the year before's series."""
    return f"{chamber} vote {official_number} of {min(day.year, 1788 + 2 * congress)}"


def rollcall_url(congress: int, chamber: str, roll: int) -> str:
    return f"https://voteview.com/rollcall/R{chamber[0]}{congress:03d}{roll:04d}"
