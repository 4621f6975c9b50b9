"""Forecasts of a session's questions: stored for its roll calls, and made on demand for any other."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import pandas as pd

from engine.analysis import odds, rollcall
from engine.analysis.names import member_labels
from engine.analysis.odds import Odds
from engine.analysis.shells import shell_warning
from engine.analysis.what_if import WhatIf
from engine.dataset.majorities import majority_for
from engine.errors import UserError
from engine.features.forecast import REASONS
from engine.models.forecast import Outlook

if TYPE_CHECKING:
    from engine.pipeline.live import Live
    from engine.session import Session

#: A member with a lower chance of voting is left out of the whip count.
_EXPECTED = 0.3


@dataclass(frozen=True)
class Forecast:
    session: Session
    #: None for a draft.
    measure: str | None
    #: The directory's roll call, if this question was put.
    vote: pd.Series | None
    changes: WhatIf
    odds: Odds
    #: A row for each member of the chamber in this session, with their `vote` if there was one.
    seats: pd.DataFrame

    def __repr__(self) -> str:
        return f"Forecast({self.label}: {self.finding()})"

    @property
    def question(self) -> pd.Series:
        return self.odds.question

    @property
    def chance(self) -> float:
        """Of passing."""
        return self.odds.chance

    @property
    def text(self) -> str:
        """What the model read."""
        return self.question["text"]

    @property
    def label(self) -> str:
        if self.measure is None:
            return f"Draft: {self.changes.text[:90]}{'…' * (len(self.changes.text) > 90)}"
        return self.session.directory.bills.loc[self.measure, "label"]

    @property
    def cautions(self) -> list[str]:
        """What was assumed of it, and what the model had too little of."""
        asked, changes, said = self.question, self.changes, []
        if (self.measure is None or changes.as_new) and not changes.sponsor and pd.notna(asked["sponsor"]):
            typical = self.session.directory.member(asked["sponsor"])["label"]
            said.append(f"With no sponsor named, it is taken to come from {typical}, a typical member of that party.")
        if (learned := int(asked["learned"])) < 100:
            said.append(f"The model had {learned} roll call{'s' * (learned != 1)} to learn from, so this is rough.")
        elif changes.question and not asked["precedents"]:
            said.append(f"The {asked['chamber']} has lately put no question of this kind, so this is rough.")
        return said

    @cached_property
    def members(self) -> pd.DataFrame:
        """Those in the roll call's record or, with none, those who sit."""
        voted = self.seats["vote"].notna()
        members = self.seats[voted if voted.any() else self.seats["sitting"] | self.seats["pinned"].notna()]
        return members.assign(reasons=odds.main_reasons(members)).reset_index(drop=True)

    @cached_property
    def expected(self) -> pd.DataFrame:
        """Those who are expected to vote."""
        return self.seats[self.seats["turnout"] >= _EXPECTED]

    def whip_count(self) -> pd.DataFrame:
        """The `members` in each `band` and `party`, from firm yea to firm nay."""
        counts = pd.crosstab(self.expected["band"], self.expected["party"]).reindex(odds.BANDS, fill_value=0)
        return counts.stack().reset_index(name="members")

    def deciders(self, count: int = 8) -> pd.DataFrame:
        return odds.deciders(self.expected, self.odds.needed, count)

    def reasons(self, member: str) -> pd.DataFrame:
        """Each `reason`, and its `effect` on the member's log odds of a yea, from the strongest."""
        effects = self._seat(member)[list(REASONS)].astype(float).round(2).rename(REASONS)
        return (
            effects[effects != 0].sort_values(key=abs, ascending=False).rename_axis("reason").reset_index(name="effect")
        )

    def similar(self, member: str) -> pd.DataFrame:
        """The member's votes on the most similar past bills."""
        return odds.similar_votes(self.question, self._seat(member))

    @cached_property
    def shell(self) -> str | None:
        """Why the bill looks like a shell, if it does and its text has not been replaced."""
        run = self.session.run
        if self.measure is None or self.changes.text or not run.dataset.is_congress(run.session):
            return None
        rollcalls = self.session.directory.rollcalls
        bill = self.session.directory.bills.loc[self.measure]
        return shell_warning(bill, rollcalls[rollcalls["measure"] == self.measure], self.question)

    def finding(self) -> str:
        low, high = self.odds.interval
        verb = "passing" if self.question["kind"] in ("passage", "suspension") else "carrying"
        reach = f" (80% interval: {low} to {high})" * (low < high)
        count = f"about {self.odds.yeas} yeas{reach} and {self.odds.needed} needed"
        return f"{odds.percent(self.chance)} chance of {verb}, with {count}"

    def table(self) -> pd.DataFrame:
        """As `predict` gives it."""
        low, high = self.odds.interval
        whole: dict[str, object] = {"p_pass": self.chance, "yeas": self.odds.yeas, "yeas_low": low, "yeas_high": high}
        whole |= {
            "needed": self.odds.needed,
            "required": str(self.odds.majority),
            "assumed": self.odds.majority.assumed,
        }
        own = ["band", "turnout", "newcomer", "reasons"]
        return self.members[[*rollcall.PREDICTED, *own]].assign(**whole)

    def _seat(self, member: str) -> pd.Series:
        seats = self.seats[self.seats["member_id"] == self.session.directory.find_member(member)]
        if seats.empty:
            raise UserError(f"{member} does not sit in the {self.question['chamber']}.")
        return seats.iloc[0]


class Forecasts:
    def __init__(self, session: Session) -> None:
        self.session, self._loading = session, threading.Lock()
        self._outlook: Callable[..., Outlook] = lru_cache(32)(self._new_outlook)
        self._votes: Callable[[str, int], pd.DataFrame] = lru_cache(32)(self._read_votes)

    def of(
        self,
        bill: str | None,
        chamber: str | None,
        roll: int | None,
        changes: WhatIf,
        required: str | int | None = None,
    ) -> list[Forecast]:
        """Of a roll call, of a bill's deciding vote in each chamber, or else of a vote that has not been held."""
        directory = self.session.directory
        measure, chamber = bill and directory.measure(bill), chamber and directory.chamber(chamber)
        held = directory.rollcalls[directory.rollcalls["measure"] == measure]
        if roll is not None or len(held[held["chamber"] == chamber] if chamber else held):
            votes = rollcall.choose_rollcalls(directory, bill, chamber, roll)
            return [self.one(vote["measure"], vote["chamber"], vote, changes, required) for _, vote in votes.iterrows()]
        if not measure and not changes.text:
            raise UserError("Name a bill or a roll call, or give a draft's title.")
        return [self.one(measure or None, chamber or self.first_chamber(measure, changes), None, changes, required)]

    def one(
        self,
        measure: str | None,
        chamber: str,
        vote: pd.Series | None,
        changes: WhatIf,
        required: str | int | None = None,
    ) -> Forecast:
        """Of the directory's roll call `vote` or, with none, of a new question."""
        session, dataset = self.session, self.session.run.dataset
        roster = session.directory.members.query("chamber == @chamber")[
            ["member_id", "name", "party", "state", "icpsr"]
        ]
        if strangers := {*dict(changes.pins), changes.offerer} - {*roster["member_id"], None}:
            raise UserError(f"{session.directory.member(str(strangers.pop()))['label']} does not sit in the {chamber}.")
        outlook = self._outlook(measure, chamber, None if vote is None else int(vote["roll"]), changes)
        asked = outlook.questions.iloc[0]
        majority = majority_for(asked, federal=dataset.is_congress(session.run.session))
        majority = majority if required is None else majority.changed(str(required))
        if (majority.yeas or 0) > len(roster):
            raise UserError(f"The {chamber} has {len(roster)} members, so {majority} cannot be needed.")

        # Another question had no answer.
        vote = vote if vote is not None and vote["kind"] == asked["kind"] else None
        cast = self._votes(chamber, -1 if vote is None else int(vote["roll"]))
        seats = outlook.seats.merge(roster).merge(cast, how="left", on="member_id", suffixes=("_listed", ""))
        seats = seats.assign(party=seats["party"].fillna(seats["party_listed"]), band=odds.bands(seats["p_yea"]))
        seats["pinned"] = seats["member_id"].map(dict(changes.pins)).astype("str")
        seats = seats.assign(label=member_labels(seats, dataset), announced=seats["announced"].fillna(False))
        return Forecast(session, measure, vote, changes, Odds(asked, majority), seats)

    def first_chamber(self, measure: str | None, changes: WhatIf) -> str:
        """Its sponsor's, or else the largest."""
        members, sponsor = self.session.directory.members, changes.sponsor
        if measure and not sponsor:
            sponsor = next(iter(self.session.sponsors(measure).query("role == 'sponsor'")["member_id"]), None)
        own = members[members["member_id"] == sponsor]
        return (own if len(own) else members)["chamber"].mode().iloc[0]

    @cached_property
    def unvoted(self) -> pd.DataFrame:
        """The bills that have had no roll call, from the most signed."""
        bills = self.session.directory.bills.query("rollcalls == 0")
        signed = self.session.run.dataset.table("sponsors", self.session.run.session)["bill"].value_counts()
        return bills.loc[signed.reindex(bills.index, fill_value=0).sort_values(ascending=False, kind="stable").index]

    def live(self) -> Live:
        """The fitted model, which takes some seconds to load the first time."""
        self.session.build([(self.session.run, "forecast")])
        with self._loading:
            return self._live

    def _new_outlook(self, measure: str | None, chamber: str, roll: int | None, changes: WhatIf) -> Outlook:
        if roll is not None and changes == WhatIf():
            return Outlook(
                *(self.session.read("forecast", name, chamber=chamber, roll=roll) for name in ("questions", "seats"))
            )
        return self.live().ask(measure, chamber, roll, changes)

    @cached_property
    def _live(self) -> Live:
        from engine.pipeline.live import Live

        return Live(self.session.run)

    def _read_votes(self, chamber: str, roll: int) -> pd.DataFrame:
        run = self.session.run
        votes = run.dataset.manifest.read("votes", [run.session], where={"chamber": chamber, "roll": roll})
        return votes[["member_id", "party", "vote", "announced"]]
