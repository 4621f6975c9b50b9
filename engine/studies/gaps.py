"""A session's mismatches of word and deed, with their evidence, their rates, and the user's dismissals."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from engine.analysis.gaps import BALLOT, KINDS, LEADER, SURE, rates
from engine.analysis.gaps.cases import is_marked, list_cases
from engine.analysis.gaps.doubts import DOUBTS, has_changed
from engine.analysis.gaps.words import is_at_odds
from engine.analysis.names import attribute_column
from engine.dataset.dismissals import dismissals, set_dismissed
from engine.errors import UserError
from engine.features.hashtags import hashtags

if TYPE_CHECKING:
    from engine.session import Session

GROUPS = ("party", "policy_area", "session")
#: What a user types for the link of posts that are tied to a bill by their meaning alone.
MEANING = "meaning"
_CASE = """member_id icpsr name party state label bill title policy_area chamber roll date question vote tally kind
score posts hashtags evidence signed notes changed url dismissed dismissal_note"""


class Gaps:
    """Dismissals apply as soon as they are stored, whoever stores them."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._last: tuple[str, pd.DataFrame] | None = None

    def cases(
        self,
        *,
        kind: str | None = None,
        party: str | None = None,
        chamber: str | None = None,
        policy_area: str | None = None,
        bill: str | None = None,
        member: str | None = None,
        changed: bool = True,
        dismissed: bool = False,
    ) -> pd.DataFrame:
        """From the highest score. `changed` keeps cases whose text may have changed, and `dismissed` adds those."""
        directory = self.session.directory
        if kind and kind.strip().lower() not in KINDS:
            raise UserError(f"There is no kind {kind!r}. The kinds are {', '.join(KINDS)}.")
        wanted = {
            "kind": kind and kind.strip().lower(),
            "party": party and directory.party(party),
            "chamber": chamber and directory.chamber(chamber),
            "policy_area": policy_area and directory.policy_area(policy_area),
            "bill": bill and directory.measure(bill),
            "member_id": member and directory.find_member(member),
        }
        cases = self._cases()
        for column, value in wanted.items():
            cases = cases[cases[column] == value] if value else cases
        return cases[(changed | ~cases["changed"]) & (dismissed | ~cases["dismissed"])].reset_index(drop=True)

    def featured(self) -> pd.DataFrame:
        """The surest case of each kind, and then the surest on other bills. None is on a text that may have changed."""
        cases = self.cases(changed=False)
        rest = cases[cases["score"] >= 0.5].drop_duplicates("bill")
        return pd.concat([cases.drop_duplicates("kind"), rest]).drop_duplicates(BALLOT).head(4)

    def posts(self, member: str, bill: str, chamber: str | None = None) -> pd.DataFrame:
        """A member's posts on a bill around its deciding vote, in order, each with its stance."""
        directory, posts = self.session.directory, self._posts
        own = posts[(posts["member_id"] == directory.find_member(member)) & (posts["bill"] == directory.measure(bill))]
        own = own[own["chamber"] == directory.chamber(chamber)] if chamber else own
        is_read = own["weight"] >= SURE
        own = own.assign(stance=own["stance"].where(is_read, 0), at_odds=is_at_odds(own) & is_read)
        columns = ["member_id", "bill", "chamber", "time", "days", "text", "url", "by", "key", "called", "stance"]
        return own[[*columns, "at_odds"]].assign(dismissed=self._by_dismissed_link(own)).reset_index(drop=True)

    def said(self, bill: str | None = None) -> pd.DataFrame:
        """Each vote on which its member took a stance: what they `said`, from -1 to 1, and the `kind` of any case."""
        posts = (
            self._posts if bill is None else self._posts[self._posts["bill"] == self.session.directory.measure(bill)]
        )
        votes = rates.stances(posts[~self._by_dismissed_link(posts)])
        return self._named(votes).merge(self.cases()[[*BALLOT, "kind", "changed"]], how="left")

    def rates(self, by: str = "party", *, changed: bool = True) -> pd.DataFrame:
        """The share of stances that are a reversal or a credit. By session, it has those that have been analysed."""
        if by not in GROUPS:
            raise UserError(f"Rates are by {', '.join(GROUPS)}, not {by!r}.")
        studies = self._every_session() if by == "session" else [self]
        votes = pd.concat(study.said().assign(session=study.session.run.session) for study in studies)
        is_case = votes["kind"].isin(["reversal", "credit"]) & (changed | ~votes["changed"].eq(True))
        table = rates.rates(votes.assign(is_case=is_case).fillna({"policy_area": "No policy area"}), by)
        order = {label: position for position, label in enumerate(self.session.run.dataset.sessions)}
        if by == "session":
            return table.sort_values(by, key=lambda labels: labels.map(order), ignore_index=True)
        return table.sort_values("stances", ascending=False, kind="stable", ignore_index=True)

    def links(self, bill: str | None = None) -> pd.DataFrame:
        """Each number, name, nickname, programme and hashtag that ties posts to a bill, and `meaning` for the rest."""
        links = (
            self._links if bill is None else self._links[self._links["bill"] == self.session.directory.measure(bill)]
        )
        return self._with_dismissals(links.assign(term=links["term"].replace("", MEANING)))

    def hashtags(self) -> pd.DataFrame:
        """The hashtags among those."""
        return self._with_dismissals(self.session.read("gaps", "hashtags")).drop(columns="key")

    def drivers(self, case: pd.Series) -> pd.DataFrame:
        """How far each of a case's member's hashtags moved the joint model's chance of a yea, from the furthest."""
        effects = self.session.read("drivers", "effects", chamber=case["chamber"], roll=int(case["roll"]))
        own = effects.loc[effects["member_id"] == case["member_id"], ["topic", "effect"]]
        return own.sort_values("effect", key=abs, ascending=False, ignore_index=True)

    def dismiss(self, bill: str, *, member: str | None = None, link: str | None = None, note: str = "") -> None:
        """Dismiss a member's case on a bill, or one of the bill's links, and so the posts that rest on it."""
        for about in self._about(bill, member, link):
            set_dismissed(self.session.run.dataset, about, note.strip())

    def restore(self, bill: str, *, member: str | None = None, link: str | None = None) -> None:
        for about in self._about(bill, member, link):
            set_dismissed(self.session.run.dataset, about, None)

    def _about(self, bill: str, member: str | None, link: str | None) -> list[dict[str, str]]:
        if (member is None) == (link is None):
            raise UserError("Name either a member, for their case, or one of the bill's links.")
        about: dict[str, str] = {"session": self.session.run.session, "bill": self.session.directory.measure(bill)}
        if link is None:
            cases = self.cases(bill=bill, member=member, dismissed=True)
            if cases.empty:
                raise UserError(f"There is no case of {member!r} on {bill}.")
            return [about | seat for seat in cases[["member_id", "chamber"]].to_dict("records")]
        links, typed = self.links(bill), re.sub(r"\W", "", link.lower())
        tags = self.session.read("gaps", "hashtags", bill=about["bill"])
        keys = {MEANING: ""} | dict(zip(tags["hashtag"].str.lstrip("#"), tags["key"], strict=True))
        key = typed if typed and typed in set(links["key"]) else keys.get(typed)
        if key is None or key not in set(links["key"]):
            raise UserError(f"{bill} has no link {link!r}. It has {', '.join(links['term'].head(12)) or 'none'}.")
        return [about | {"key": key}]

    def _cases(self) -> pd.DataFrame:
        stored, last = self._dismissals(), self._last
        if last is None or last[0] != stored.to_json():
            self._last = last = (stored.to_json(), self._described(stored))
        return last[1]

    def _described(self, stored: pd.DataFrame) -> pd.DataFrame:
        directory, posts = self.session.directory, self._posts[is_at_odds(self._posts)]
        marks = directory.members.get(attribute_column(LEADER), directory.members["name"].iloc[:0])
        leaders = directory.members.loc[marks.index[is_marked(marks)]]
        is_dropped = self._by_dismissed_link(posts)
        # A case that rests on dismissed links alone is dismissed with them.
        lost = self._with_dismissals(list_cases(posts, leaders)).assign(dismissed=True)
        cases = pd.concat([list_cases(posts[~is_dropped], leaders).assign(dismissed=False), lost])
        cases = cases.drop_duplicates(BALLOT).merge(stored[[*BALLOT, "note"]].dropna(), how="left")
        cases["dismissed"] |= cases["note"].notna()
        cases["dismissal_note"] = cases["note"].fillna(cases["dismissal_note"].astype("str"))

        odds = posts.assign(dropped=is_dropped).merge(cases[[*BALLOT, "dismissed"]])
        odds = odds[(odds["weight"] >= SURE) & (odds["dismissed"] | ~odds["dropped"])]
        dated = (
            odds["time"].dt.strftime("%Y-%m-%d").astype("str") + ": " + odds["text"] + (" " + odds["url"]).fillna("")
        )
        tags = hashtags(odds["text"]).join(odds[BALLOT], on="post").drop_duplicates([*BALLOT, "topic"])
        cases = cases.join(dated.groupby([odds[name] for name in BALLOT]).agg(" | ".join).rename("evidence"), on=BALLOT)
        cases = cases.join(tags.groupby(BALLOT)["topic"].agg(" ".join).rename("hashtags"), on=BALLOT)

        rollcalls = directory.rollcalls[["chamber", "roll", "question", "official_url"]]
        cases = self._named(cases).merge(rollcalls).drop(columns="url").rename(columns={"official_url": "url"})
        sponsors = self.session.run.dataset.table("sponsors", self.session.run.session).merge(cases[BALLOT[:2]])
        signed = sponsors["role"].mask(sponsors["withdrawn"].notna(), "withdrew as " + sponsors["role"])
        cases = cases.merge(
            sponsors.assign(signed=signed).drop_duplicates(BALLOT[:2])[[*BALLOT[:2], "signed"]], how="left"
        )
        notes = [" ".join(DOUBTS[name].note for name in names.split()) for names in cases["doubts"]]
        cases = cases.assign(
            notes=pd.array(notes, "str"), changed=has_changed(cases["doubts"]), score=cases["score"].round(3)
        )
        cases = cases.astype({"hashtags": "str", "evidence": "str"}).fillna({"hashtags": ""})
        return cases.sort_values("score", ascending=False, kind="stable", ignore_index=True)[_CASE.split()]

    def _named(self, votes: pd.DataFrame) -> pd.DataFrame:
        directory = self.session.directory
        votes = votes.merge(directory.members[["member_id", "chamber", "icpsr", "name", "state", "label"]])
        return votes.join(directory.bills[["label", "policy_area"]].rename(columns={"label": "title"}), on="bill")

    def _with_dismissals(self, links: pd.DataFrame) -> pd.DataFrame:
        stored = self._dismissals().dropna(subset="key").rename(columns={"note": "dismissal_note"})
        links = links.merge(stored[["bill", "key", "dismissal_note"]], how="left")
        return links.assign(dismissed=links["dismissal_note"].notna(), dismissal_note=links.pop("dismissal_note"))

    def _by_dismissed_link(self, posts: pd.DataFrame) -> pd.Series:
        return self._with_dismissals(posts[["bill", "key"]])["dismissed"].set_axis(posts.index)

    def _dismissals(self) -> pd.DataFrame:
        return dismissals(self.session.run.dataset, self.session.run.session)

    def _every_session(self) -> list[Gaps]:
        own = self.session.run
        for label in own.dataset.sessions:
            if label not in self._siblings and (run := replace(own, session=label)).has("gaps"):
                self._siblings[label] = type(self.session)(run, trains=False).gaps
        return list(self._siblings.values())

    @cached_property
    def _siblings(self) -> dict[str, Gaps]:
        return {self.session.run.session: self}

    @cached_property
    def _posts(self) -> pd.DataFrame:
        return self.session.read("gaps", "posts")

    @cached_property
    def _links(self) -> pd.DataFrame:
        return self.session.read("gaps", "links")
