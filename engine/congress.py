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

#: The majority and minority leaders since 1989, by bioguide id, with the first and last Congress in which each led.
_FLOOR_LEADERS = (
    ("Senate", "M000811", 101, 103),  # George Mitchell
    ("Senate", "D000401", 99, 104),  # Bob Dole
    ("Senate", "D000064", 104, 108),  # Tom Daschle
    ("Senate", "L000447", 104, 107),  # Trent Lott
    ("Senate", "F000439", 108, 109),  # Bill Frist
    ("Senate", "R000146", 109, 114),  # Harry Reid
    ("Senate", "M000355", 110, 118),  # Mitch McConnell
    ("Senate", "S000148", 115, 119),  # Chuck Schumer
    ("Senate", "T000250", 119, 119),  # John Thune
    ("House", "M000692", 97, 103),  # Bob Michel
    ("House", "G000132", 101, 107),  # Dick Gephardt
    ("House", "A000217", 104, 107),  # Dick Armey
    ("House", "D000217", 108, 109),  # Tom DeLay
    ("House", "B000575", 109, 109),  # Roy Blunt
    ("House", "B000589", 109, 111),  # John Boehner
    ("House", "P000197", 108, 109),  # Nancy Pelosi
    ("House", "P000197", 112, 115),
    ("House", "H000874", 110, 111),  # Steny Hoyer
    ("House", "H000874", 116, 117),
    ("House", "C001046", 112, 113),  # Eric Cantor
    ("House", "M001165", 113, 117),  # Kevin McCarthy
    ("House", "S001176", 118, 119),  # Steve Scalise
    ("House", "J000294", 118, 119),  # Hakeem Jeffries
)


#: The year in which each party took the White House, on 20 January.
_PRESIDENCIES = dict(
    zip((1953, 1961, 1969, 1977, 1981, 1993, 2001, 2009, 2017, 2021, 2025), "RDRDRDRDRDR", strict=True)
)
#: The first day that they do not cover.
_NEXT_INAUGURATION = date(2029, 1, 20)


def presidents_party(day: date) -> str | None:
    began = [party for year, party in _PRESIDENCIES.items() if date(year, 1, 20) <= day < _NEXT_INAUGURATION]
    return began[-1] if began else None


def majority(chamber: str, kind: str, subject: str, text: str, day: date) -> tuple[str, bool]:
    """The share that a question needs, and whether that is sure. The Senate may agree on sixty votes for one case."""
    amends_constitution = re.search(r"(?i)proposing an? [\w -]*amendment to the constitution", text)
    if kind in ("suspension", "override", "treaty", "conviction") or (kind == "passage" and amends_constitution):
        return "2/3", True
    if chamber != "Senate":
        return "1/2", True
    if kind == "cloture":
        is_justice = re.search(r"(?i)justice of the (supreme court|united states)", text)
        since = date(2017, 4, 6) if is_justice else date(2013, 11, 21)
        # On each of those two days, cloture was tried under both rules.
        return "1/2" if subject == "nomination" and day >= since else "3/5", subject != "nomination" or day != since
    return "1/2", kind not in ("amendment", "motion", "passage", "concur", "conference", "proceed", "other")


def is_floor_leader(member_id: str, chamber: str, day: date) -> bool:
    congress = sitting(day)
    return any(
        (where, leader) == (chamber, member_id) and first <= congress <= last
        for where, leader, first, last in _FLOOR_LEADERS
    )


def usual_party(name: str) -> tuple[str, str] | None:
    """The side and colour that readers expect of an American party, however it is abbreviated."""
    if re.fullmatch(r"d|dem\.?|democrats?|democratic( party)?", name, re.IGNORECASE):
        return "left", "#2f74c8"
    if re.fullmatch(r"r|rep\.?|gop|republicans?( party)?", name, re.IGNORECASE):
        return "right", "#d9482b"
    if re.fullmatch(r"i|ind\.?|independents?", name, re.IGNORECASE):
        return "centre", "#8d8d8d"
    return None


def sitting(day: date) -> int:
    """The Congress that sits on a day."""
    return (day.year - ((day.month, day.day) < (1, 3)) - 1787) // 2


def first_year(congress: int) -> int:
    return 1787 + 2 * congress


def term(congress: int) -> tuple[date, date] | None:
    """First and last day of a Congress, which has begun on 3 January since the 74th."""
    year = first_year(congress)
    return (date(year, 1, 3), date(year + 2, 1, 2)) if congress >= 74 else None


def cite_bill(bill: str) -> str:
    """With the stops and the space that a citation has."""
    parts = re.fullmatch(r"([A-Z]+)(\d+)", bill)
    return f"{_CITATIONS[parts[1]]} {parts[2]}" if parts and parts[1] in _CITATIONS else bill


def cite_rollcall(congress: int, chamber: str, official_number: int, day: date) -> str:
    return f"{chamber} vote {official_number} of {series(congress, day)}"


def official_url(congress: int, chamber: str, official_number: int, day: date) -> str:
    """The chamber's own record of a roll call."""
    year = series(congress, day)
    if chamber == "House":
        return f"https://clerk.house.gov/Votes/{year}{official_number}"
    session = year - first_year(congress) + 1
    folder = "https://www.senate.gov/legislative/LIS/roll_call_votes"
    return f"{folder}/vote{congress}{session}/vote_{congress}_{session}_{official_number:05d}.htm"


def rollcall_url(congress: int, chamber: str, roll: int) -> str:
    return f"https://voteview.com/rollcall/R{chamber[0]}{congress:03d}{roll:04d}"


def series(congress: int, day: date) -> int:
    """The year by which the clerk numbers a vote. Votes in a Congress's last days carry on the year before's series."""
    return min(day.year, first_year(congress) + 1)
