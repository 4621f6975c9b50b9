"""One session of LegiScan's as members, roll calls, votes, bills and sponsors."""

import re
from collections.abc import Iterator

import pandas as pd

from engine.dataset.merge import Batch
from engine.errors import UserError
from engine.sources import questions
from engine.sources.intake import Intake
from engine.sources.legiscan.states import STATES

_PARTIES = {
    "D": "Democrat",
    "R": "Republican",
    "I": "Independent",
    "G": "Green",
    "L": "Libertarian",
    "N": "Nonpartisan",
}
_VOTES = {1: "yea", 2: "nay", 3: "absent", 4: "absent"}
#: A roll call is on the floor if this share of the chamber is in its record.
_FLOOR = 0.55
#: Clerks' shorthand, which is tried before the usual wording.
_KINDS = (
    ("procedure", r"\bperm\b|\bnot (concur|cncr)|\badhere|(beyond|byd) sc|\d(st|nd) comm|\blo$|lay ?over|adopt report"),
    ("reconsider", r"\brecon\b"),
    ("previous_question", r"\bprev \?"),
    ("passage", r"\brepass|\b(res|resolution|mem|memorial|otp)$"),
    ("conference", r"conference committee report adopt"),
    ("amendment", r"\b(amd|cow)\b"),
    ("recommit", r"\brerefer"),
    ("table", r"postpone.*indefinitely|inexpedient to legislate"),
)


def our_tables(theirs: dict[str, pd.DataFrame], source: str, intake: Intake) -> Iterator[Batch]:
    bills, report = theirs["bills"].drop_duplicates("bill_id", keep="last"), intake.report
    # Only a bill's address says, in both forms, which state and session it is of.
    places = bills["url"].str.extract(r"legiscan\.com/(\w\w)/bill/[^/]+/(\d{4}(?:/\w+)?)").dropna()
    if places.empty or bills["session_id"].nunique() > 1:
        raise UserError(
            f"{source} must hold one session's bills, each with its url at LegiScan. Import the zip as it came."
        )
    state, session = (places[part].mode().iloc[0] for part in (0, 1))
    intake.is_of(f"legiscan-{state}", *STATES.get(state, (state, "UTC")), source=source, late_cosponsors=True)
    report.publishers.add("legiscan")
    for ours, name in {
        "members": "people",
        **{name: name for name in ("rollcalls", "votes", "bills", "sponsors")},
    }.items():
        report.read[ours] += len(theirs[name])

    def checked(table: str, rows: pd.DataFrame) -> Batch:
        return intake.checked(table, rows.assign(session=session.replace("/", " ")), source)

    people = theirs["people"].drop_duplicates("people_id", keep="last")
    people = report.keep("members", people, people["committee_id"].fillna("0") == "0", "that are committees")
    people = people.assign(party=people["party"].replace(_PARTIES).fillna("Nonpartisan")).set_index("people_id")
    number = bills.set_index("bill_id")["bill_number"]
    rollcalls = _rollcalls(theirs["rollcalls"], theirs["votes"], people, intake).assign(
        bill=lambda rows: rows["bill_id"].map(number)
    )
    votes = theirs["votes"].merge(rollcalls[["roll_call_id", "chamber", "committee"]], how="left")
    votes = report.keep("votes", votes, votes["chamber"].notna(), "naming a roll call missing from rollcalls")

    seats = _seats(people, votes[votes["committee"].isna()], set(rollcalls["chamber"]) - {"Joint"})
    report.read["members"] += len(seats) - len(people)
    yield checked("members", seats.join(people[["name", "party", "district"]], on="member_id"))
    rollcalls = rollcalls.rename(columns={"roll_call_id": "roll"}).drop(columns="bill_id")
    yield "rollcalls", questions.complete(checked("rollcalls", rollcalls)[1])
    cast = {"roll": votes["roll_call_id"], "member_id": votes["people_id"], "vote": votes["vote"].map(_VOTES)}
    yield checked("votes", votes[["chamber"]].assign(**cast, party=votes["people_id"].map(people["party"])))

    # Its `title` is the short one, and its `description` the long title.
    about = {
        "title": bills["description"].fillna(bills["title"]),
        "short_title": bills["title"],
        "policy_area": bills["subject"],
    }
    introduced = theirs["history"].groupby("bill_id")["date"].min().reindex(bills["bill_id"]).array
    yield checked("bills", pd.DataFrame({"bill": bills["bill_number"], "introduced": introduced, **about}))
    sponsors = theirs["sponsors"].assign(bill=lambda rows: rows["bill_id"].map(number))
    known = sponsors["people_id"].isin(people.index) & sponsors["bill"].notna()
    sponsors = report.keep("sponsors", sponsors, known, "naming a committee, or someone or a bill that is not listed")
    role = (sponsors["position"] == 1).map({True: "sponsor", False: "cosponsor"})
    yield checked("sponsors", sponsors[["bill"]].assign(member_id=sponsors["people_id"], role=role))


def _rollcalls(rollcalls: pd.DataFrame, votes: pd.DataFrame, people: pd.DataFrame, intake: Intake) -> pd.DataFrame:
    """A floor vote's description may say "Committee", so only the number in the record tells the two apart."""
    rollcalls = rollcalls.drop_duplicates("roll_call_id", keep="last")
    listed = rollcalls["roll_call_id"].map(votes["roll_call_id"].value_counts()).fillna(0).astype(float)
    rollcalls = intake.report.keep("rollcalls", rollcalls, listed > 0, "with no votes")
    listed, is_senate = listed[rollcalls.index], rollcalls["chamber"] == "Senate"
    # Roles are rough, but they keep the largest committee from passing for a chamber that has yet to vote.
    by_role = is_senate.map({True: (people["role"] == "Sen").sum(), False: (people["role"] == "Rep").sum()})
    size = listed.groupby(rollcalls["chamber"]).transform("max").clip(lower=0.8 * by_role)
    in_committee = (listed < _FLOOR * size) | (rollcalls["chamber"] == "Joint")

    parts = rollcalls["description"].fillna("").str.extract(r"^(?:([^:]{3,120}): )?(.*)$", flags=re.DOTALL)
    question = parts[1].where(in_committee | (parts[0] == rollcalls["chamber"]), rollcalls["description"])
    kind = question.map({wording: _kind(wording) for wording in question.dropna().unique()})
    # To refer a bill onward is how a committee passes it.
    kind = kind.mask(in_committee & kind.isin(["recommit", "passage"]), "proceed")
    committee = parts[0].fillna("Committee").where(in_committee)
    return rollcalls.drop(columns="description").assign(question=question, kind=kind, committee=committee)


def _kind(question: str) -> str:
    return next((kind for kind, pattern in _KINDS if re.search(pattern, question.lower())), questions.kind_of(question))


def _seats(people: pd.DataFrame, floor_votes: pd.DataFrame, chambers: set[str]) -> pd.DataFrame:
    """A person's role may be that of a later session, so it gives a chamber only to one who cast no floor vote."""
    voted = floor_votes.loc[floor_votes["people_id"].isin(people.index), ["people_id", "chamber"]].drop_duplicates()
    lower = min(chambers - {"Senate"}, default="House")
    upper = lower if chambers == {"Legislature"} else "Senate"
    rest = (
        (people["role"].drop(voted["people_id"]) == "Sen").map({True: upper, False: lower}).reset_index(name="chamber")
    )
    return pd.concat([voted, rest], ignore_index=True).rename(columns={"people_id": "member_id"})
