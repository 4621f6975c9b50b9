"""One session of the demo: its bills, how members vote on them, and what they say."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from engine.sources.demo import script

_BILLS, _VOTED = 150, 110
_REVERSALS, _CREDITS = 5, 3
_WAGE_SESSION = "2023-24"


@dataclass(frozen=True)
class Bill:
    number: str
    name: str
    area: script.Area
    lean: str
    chamber: str
    introduced: pd.Timestamp
    #: Each member's log odds of backing it.
    support: np.ndarray
    sponsor: int


class Sitting:
    """Fills `rows` with one session's tables, and with its planted `cases`."""

    def __init__(self, session: str, members: pd.DataFrame, rng: np.random.Generator) -> None:
        self.session, self.members, self.rng = session, members.reset_index(drop=True), rng
        self.people = list(self.members.itertuples())
        self.opens = pd.Timestamp(script.SESSIONS[session][0], 1, 15)
        self.rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.planted = {"reversal": 0, "credit": 0}

        ideas = [
            (area, subject, lean, wording)
            for area in script.AREAS
            for subject, (lean, wordings) in product(area.subjects, script.TITLES.items())
            for wording in wordings
        ]
        for position, choice in enumerate(rng.permutation(len(ideas))[:_BILLS]):
            area, subject, lean, (short, full) = ideas[choice]
            bill = self._introduce(position, area, lean, f"{subject} {short} Act", full.format(subject.lower()))
            if position < _VOTED:
                self._debate(bill)
        if session == _WAGE_SESSION:
            self._wage_fight()
        self._chatter()

    def _introduce(self, position: int, area: script.Area, lean: str, name: str, title: str) -> Bill:
        rng, ideal, coastal = self.rng, self.members["ideal"].to_numpy(), self.members["coastal"].to_numpy()
        if lean == "consensus":
            support = rng.normal(4, 0.8) + rng.normal(0, 2) * ideal
        elif lean == "regional":
            support = rng.normal(1, 0.5) + (7 if "Coastal" in name else -7) * coastal
        else:
            side = -1 if lean == "left" else 1
            support = rng.normal(1.2, 1.3) + side * 9 * ideal + rng.normal(0, 1.2) * coastal
        is_wage_bill = name == script.WAGE_BILL[0]
        chamber = "Senate" if is_wage_bill or rng.random() < 0.35 else "Assembly"
        at_home = (self.members["chamber"] == chamber).to_numpy()
        keenness = at_home * expit(support - 3)
        sponsor = int(rng.choice(len(ideal), p=keenness / keenness.sum()))
        introduced = self.opens + pd.Timedelta(days=position * 37 % 560)
        bill = Bill(
            f"{script.CHAMBERS[chamber][1]}{position + 1}", name, area, lean, chamber, introduced, support, sponsor
        )

        about = {"title": title, "short_title": name, "policy_area": area.name, "introduced": introduced}
        self._add("bills", bill=bill.number, summary=f"{name}. {title}", summary_date=introduced, **about)
        self._sign(bill, sponsor, "sponsor", 0)
        for member in np.flatnonzero(rng.random(len(ideal)) < keenness * rng.uniform(0.05, 0.45)):
            if member != sponsor:
                self._sign(bill, int(member), "cosponsor", int(rng.integers(0, 25)))
        return bill

    def _debate(self, bill: Bill) -> None:
        """An amendment or two and a vote on passage, in the bill's own chamber and, if it passes, perhaps the other."""
        rng, day = self.rng, bill.introduced + pd.Timedelta(days=int(self.rng.integers(30, 70)))
        for chamber in sorted(script.CHAMBERS, key=lambda name: name != bill.chamber):
            for _ in range(rng.poisson(0.7)):
                pull = rng.normal(0, 1.5) + self.members[["ideal", "coastal"]].to_numpy() @ rng.normal(0, (8, 3))
                self._roll(bill, chamber, day, "On the Amendment", self._cast(pull), rng.choice(script.AMENDMENTS))
            yea = self._cast(bill.support)
            votes, passed = self._roll(bill, chamber, day, "On Passage", yea, bill.name)
            if bill.lean != "consensus":
                self._speak(bill, day, votes, passed)
            if not passed or rng.random() < 0.4:
                return
            day += pd.Timedelta(days=int(rng.integers(20, 50)))

    def _speak(self, bill: Bill, day: pd.Timestamp, votes: dict[int, str], passed: bool) -> None:
        """Members say beforehand how they will vote. Now and then one says the opposite, or takes credit after."""
        speakers = [member for member, vote in votes.items() if vote != "absent" and self.people[member].volume]
        opponents = [member for member in speakers if votes[member] == "nay" and not self.people[member].leader]
        odd_one = None
        if opponents and bill.chamber == self.people[opponents[0]].chamber:
            waverer = max(opponents, key=lambda member: bill.support[member])
            if self.planted["reversal"] < _REVERSALS:
                odd_one = self._plant("reversal", bill, waverer)
                for _ in range(3):
                    self._say_before(bill, waverer, day, script.FOR, self._tag(bill, backs=True))
            elif self.planted["credit"] < _CREDITS and passed:
                odd_one = self._plant("credit", bill, waverer)
                self._say(waverer, day + pd.Timedelta(days=60), [script.CREDIT], bill=bill.name)
        for member in speakers:
            if member != odd_one and self.rng.random() < 0.2 * self.people[member].volume:
                backs = votes[member] == "yea"
                self._say_before(bill, member, day, script.FOR if backs else script.AGAINST, self._tag(bill, backs))

    def _wage_fight(self) -> None:
        """The left's Senate leader campaigns for a bill, and votes nay when cloture fails so as to move it again."""
        bill = self._introduce(_BILLS, script.AREAS[0], "left", *script.WAGE_BILL)
        day = bill.introduced + pd.Timedelta(days=45)
        senators = [person for person in self.people if person.chamber == "Senate"]
        leader = next(person.Index for person in senators if person.leader and person.party == script.LEFT)
        if not any(
            row["bill"] == bill.number and row["member_id"] == self.people[leader].member_id
            for row in self.rows["sponsors"]
        ):
            self._sign(bill, leader, "cosponsor", 0)
        yea = (self.members["party"] == script.LEFT).to_numpy(copy=True)
        yea[leader] = False
        self._roll(bill, "Senate", day, "On Cloture on the Motion to Proceed", yea, bill.name, needs=0.6, absent=0)
        self._plant("procedural", bill, leader)
        hijackers = [person.Index for person in senators if person.party == script.RIGHT and person.volume][1:4]
        for person in senators:
            if person.party == script.LEFT and person.volume:
                for _ in range(6 if person.Index == leader else 2):
                    self._say_before(bill, person.Index, day, script.FOR, script.WAGE_TAG)
        for member in hijackers:
            self._plant("hijack", bill, member)
            self._say_before(bill, member, day, script.HIJACK, script.WAGE_TAG)

    def _chatter(self) -> None:
        rng = self.rng
        for person in self.people:
            lines, tags = script.VOICES[person.voice]
            home = "#" + script.PROVINCES[person.state].replace(" ", "")
            for _ in range(round(30 * person.volume)):
                day = self.opens + pd.Timedelta(days=int(rng.integers(0, 600)))
                if rng.random() < 0.2:
                    self._say(person.Index, day, script.HOME, tag=home)
                else:
                    chosen = " ".join(tags[i] for i in rng.permutation(len(tags))[: rng.integers(1, 3)])
                    self._say(person.Index, day, [line.format(chosen) for line in lines])
            if person.volume and rng.random() < 0.6:
                self._say(person.Index, self.opens + pd.Timedelta(days=290), script.HOLIDAY)

    def _cast(self, support: np.ndarray) -> np.ndarray:
        return self.rng.random(len(support)) < expit(support)

    def _roll(
        self,
        bill: Bill,
        chamber: str,
        day: pd.Timestamp,
        question: str,
        yea: np.ndarray,
        description: str,
        *,
        needs: float = 0.5,
        absent: float = 0.02,
    ) -> tuple[dict[int, str], bool]:
        away = self.rng.random(len(yea)) < absent
        votes = {
            person.Index: "absent" if away[person.Index] else "yea" if yea[person.Index] else "nay"
            for person in self.people
            if person.chamber == chamber
        }
        cast = [vote == "yea" for vote in votes.values() if vote != "absent"]
        passed = bool(np.mean(cast) > needs)
        about = {"chamber": chamber, "roll": len(self.rows["rollcalls"])}
        result, required = "Passed" if passed else "Failed", "1/2" if needs == 0.5 else "3/5"
        wording = {"question": question, "description": description, "result": result, "required": required}
        self._add("rollcalls", date=day, bill=bill.number, **about, **wording)
        for member, vote in votes.items():
            self._add("votes", member_id=self.people[member].member_id, vote=vote, **about)
        return votes, passed

    def _tag(self, bill: Bill, backs: bool) -> str:
        if bill.lean == "regional":
            return ""
        return bill.area.left_tag if backs == (bill.lean == "left") else bill.area.right_tag

    def _plant(self, kind: str, bill: Bill, member: int) -> int:
        self.planted[kind] = self.planted.get(kind, 0) + 1
        self._add("cases", kind=kind, bill=bill.number, member_id=self.people[member].member_id)
        return member

    def _sign(self, bill: Bill, member: int, role: str, days: int) -> None:
        date = bill.introduced + pd.Timedelta(days=days)
        self._add("sponsors", bill=bill.number, member_id=self.people[member].member_id, role=role, date=date)

    def _say_before(self, bill: Bill, member: int, day: pd.Timestamp, lines: Sequence[str], tag: str) -> None:
        self._say(member, day - pd.Timedelta(days=int(self.rng.integers(1, 20))), lines, bill=bill.name, tag=tag)

    def _say(self, member: int, day: pd.Timestamp, lines: Sequence[str], **blanks: str) -> None:
        person = self.people[member]
        text = str(self.rng.choice(lines)).format(place=script.PROVINCES[person.state], **blanks).strip()
        time = day + pd.Timedelta(seconds=int(self.rng.integers(8 * 3600, 20 * 3600)))
        self.rows["statements"].append({"member_id": person.member_id, "time": time, "text": text})

    def _add(self, table: str, **row: Any) -> None:
        self.rows[table].append({"session": self.session, **row})
