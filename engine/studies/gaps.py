"""A session's mismatches of word and deed, with their evidence, their rates, and the user's dismissals."""

import re
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from engine.analysis.gaps import BALLOT, KINDS, LEADER, rates
from engine.analysis.gaps.cases import is_marked, list_cases, with_kinds
from engine.analysis.gaps.evidence import with_evidence, with_names
from engine.analysis.names import attribute_column
from engine.dataset.dismissals import dismissals, set_dismissed
from engine.errors import UserError

if TYPE_CHECKING:
    from engine.session import Session

GROUPS = ("party", "policy_area", "session")
#: What a user types for the link of posts that are tied to a bill by their meaning alone.
MEANING = "meaning"


class _Findings(NamedTuple):
    posts: pd.DataFrame
    cases: pd.DataFrame
    said: pd.DataFrame


class Gaps:
    """Dismissals apply as soon as they are stored, whoever stores them."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._last: tuple[str, _Findings] | None = None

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
        cases = self._now().cases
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
        directory, posts = self.session.directory, self._now().posts
        own = posts[(posts["member_id"] == directory.find_member(member)) & (posts["bill"] == directory.measure(bill))]
        own = own[own["chamber"] == directory.chamber(chamber)] if chamber else own
        columns = [*BALLOT, "time", "days", "text", "url", "by", "key", "called", "stance", "at_odds", "dismissed"]
        return own.assign(at_odds=own["kind"].notna())[columns].reset_index(drop=True)

    def said(self, bill: str | None = None) -> pd.DataFrame:
        """Each vote on which its member took a stance: what they `said`, from -1 to 1, and the `kind` of any case."""
        said = self._now().said
        return said if bill is None else said[said["bill"] == self.session.directory.measure(bill)]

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
        links = self._links
        links = links if bill is None else links[links["bill"] == self.session.directory.measure(bill)]
        return _marked(links.assign(term=links["term"].replace("", MEANING)), self._dismissals())

    def hashtags(self) -> pd.DataFrame:
        """The hashtags among those."""
        return _marked(self.session.read("gaps", "hashtags"), self._dismissals()).drop(columns="key")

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

    def _now(self) -> _Findings:
        stored, last = self._dismissals(), self._last
        if last is None or last[0] != stored.to_json():
            self._last = last = (stored.to_json(), self._findings(stored))
        return last[1]

    def _findings(self, stored: pd.DataFrame) -> _Findings:
        run, directory, posts = self.session.run, self.session.directory, _marked(self._posts, stored)
        # A case that rests on dismissed links alone is dismissed with them.
        cases = pd.concat([list_cases(posts[~posts["dismissed"]]), list_cases(posts)]).drop_duplicates(BALLOT)
        cases = cases.merge(stored[[*BALLOT, "note"]].dropna(), how="left")
        cases["dismissed"] |= cases["note"].notna()
        cases["dismissal_note"] = cases["note"].fillna(cases["dismissal_note"])

        is_lost = posts[BALLOT].merge(cases[[*BALLOT, "dismissed"]], how="left")["dismissed"].eq(True)
        evidence = posts[posts["kind"].notna() & (is_lost | ~posts["dismissed"])]
        cases = with_evidence(cases, evidence, run.dataset.table("sponsors", run.session), directory)
        said = rates.stances(posts[~posts["dismissed"] & ~(is_lost & posts["kind"].notna())])
        said = with_names(said, directory).merge(
            cases.loc[~cases["dismissed"], [*BALLOT, "kind", "changed"]], how="left"
        )
        return _Findings(posts, cases, said)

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
        members, column = self.session.directory.members, attribute_column(LEADER)
        leaders = members[is_marked(members[column])] if column in members else members[:0]
        return with_kinds(self.session.read("gaps", "posts"), leaders)

    @cached_property
    def _links(self) -> pd.DataFrame:
        return self.session.read("gaps", "links")


def _marked(rows: pd.DataFrame, stored: pd.DataFrame) -> pd.DataFrame:
    """With whether each row's link, a `bill` and a `key`, is `dismissed`, and why."""
    rows = rows.merge(stored[["bill", "key", "note"]].dropna(), how="left")
    return rows.assign(dismissed=rows["note"].notna(), dismissal_note=rows["note"]).drop(columns="note")
