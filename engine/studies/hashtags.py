"""A session's hashtags: their valence, one tag, one bill, and the corpus as a whole."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.analysis import hashtags, projection, rollcall
from engine.dataset.deciding import HOSTILE
from engine.errors import UserError

if TYPE_CHECKING:
    from engine.session import Session

#: The days before and after a vote whose posts count as near it.
BEFORE, AFTER = 30, 7
#: The share of a tag's posts near a vote that must mention the bill for it to count as the bill's.
ABOUT = 0.2


@dataclass(frozen=True)
class Hashtags:
    session: Session

    @cached_property
    def uses(self) -> pd.DataFrame:
        """post, tag, member_id, time, tone."""
        return self.session.read("corpus", "tags")

    @cached_property
    def tags(self) -> pd.DataFrame:
        """Indexed by tag, from the most widely used."""
        return hashtags.tag_summary(self.uses).join(hashtags.tag_valence(self.uses, self._sides))

    @cached_property
    def featured(self) -> str | None:
        """A tag worth a first look: widely used, and mostly by one side."""
        interest = self.tags["members"] * self.tags["valence"].fillna(0).abs()
        return interest.idxmax() if len(interest) else None

    @cached_property
    def has_nominate(self) -> bool:
        return self.session.directory.members["nominate_dim1"].notna().any()

    @cached_property
    def members(self) -> pd.DataFrame:
        """Those who used a tag, with their `valence`, and their `position` by NOMINATE or else by the `vote` map."""
        return self._placed.join(hashtags.member_valence(self.uses, self.tags["valence"]), on="member_id", how="inner")

    @cached_property
    def correlations(self) -> pd.DataFrame:
        return hashtags.correlations(self.members, "position", "valence")

    def tag(self, typed: str) -> str:
        """The tag that the user means in any letter case, with or without its sign."""
        if (tag := "#" + typed.strip().lstrip("#").lower()) not in self.tags.index:
            raise UserError(f"No member used {tag} in session {self.session.run.session}.")
        return tag

    def over_time(self, tag: str) -> pd.DataFrame:
        """A tag's posts by month and party."""
        uses = self._uses_of(tag)
        return uses.groupby([_month(uses["time"]), "party"]).size().reset_index(name="posts")

    def users(self, tag: str) -> pd.DataFrame:
        users = self._uses_of(tag).groupby("member_id").agg(posts=("post", "size"), first=("time", "min"))
        return self._people.join(users, on="member_id", how="inner").sort_values("posts", ascending=False)

    def tones(self, tag: str) -> pd.DataFrame:
        """A tag's posts by party and tone."""
        uses = self._uses_of(tag)
        return uses.groupby(["party", hashtags.tone_of(uses)]).size().reset_index(name="posts")

    def examples(self, tag: str) -> pd.DataFrame:
        """The first post with a tag by each party's most frequent user of it."""
        firsts = self._uses_of(tag).drop_duplicates("member_id").set_index("member_id")["post"]
        return self.session.corpus.posts_at(firsts[self.users(tag).drop_duplicates("party")["member_id"]])

    def uptake(self, tag: str) -> pd.DataFrame:
        """Members who post but never used a tag, with `joint`'s `chance` that one like them would have.

        It is empty for a tag that the model does not predict.
        """
        tag, chances = self.tag(tag), self.session.read("map", "uptake")
        if tag not in chances or self.tags.loc[tag, "members"] < self.session.run.settings.min_label_members:
            return self._people.head(0).assign(chance=0.0)
        members = self._people.join(chances[tag].rename("chance"), on=["member_id", "chamber"])
        could = members["member_id"].isin(self.session.statements.index)
        return members[could & ~members["member_id"].isin(self._uses_of(tag)["member_id"])].sort_values(
            "chance", ascending=False
        )

    def on_bill(self, bill: str, chamber: str | None = None, *, related: bool = True) -> pd.DataFrame:
        """The tags that a bill's supporters and opponents used near its deciding vote: all, or the `related` alone."""
        directory = self.session.directory
        vote = rollcall.choose_rollcalls(directory, bill, chamber).iloc[-1]
        ballots = self._votes[(self._votes["roll"] == vote["roll"]) & (self._votes["chamber"] == vote["chamber"])]
        supports = (rollcall.cast(ballots).set_index("member_id")["vote"] == "yea") ^ (vote["kind"] in HOSTILE)
        days = (self.uses["time"] - vote["date"]).dt.days
        near = self.uses[days.between(-BEFORE, AFTER)]
        if related:
            about = directory.bills.loc[vote["measure"]].fillna({"name": ""})
            texts = self.session.corpus.posts["text"].take(near["post"]).set_axis(near.index)
            mentions = hashtags.mentions_bill(texts, about["number"], about["name"], directory.bills["name"])
            near = near[mentions | (mentions.groupby(near["tag"]).transform("mean") >= ABOUT)]
        return hashtags.by_side(near, supports)

    @cached_property
    def coverage(self) -> pd.DataFrame:
        """For each chamber and month of the session, its posts and the share of its members who made any."""
        directory, posts = self.session.directory, self.session.corpus.posts
        monthly = posts.groupby(["member_id", _month(posts["time"])]).size().reset_index(name="posts")
        chambers = monthly.merge(directory.members[["member_id", "chamber"]]).groupby(["chamber", "month"])
        months = pd.concat([monthly["month"], _month(directory.rollcalls["date"])])
        seats = directory.members["chamber"].value_counts().sort_index()
        every = pd.MultiIndex.from_product([seats.index, pd.date_range(months.min(), months.max(), freq="MS")])
        table = chambers["posts"].agg(posts="sum", members="size").reindex(every, fill_value=0)
        table = table.rename_axis(["chamber", "month"]).reset_index()
        span = self.session.run.dataset.span(directory.session)
        assert span is not None
        # A month that the session barely reaches would look thin.
        counts = table["month"] + pd.Timedelta(days=10) <= span.last
        return table.assign(share=(table["members"] / table["chamber"].map(seats)).where(counts))

    @cached_property
    def _placed(self) -> pd.DataFrame:
        if self.has_nominate:
            return self.session.directory.members.assign(position=lambda members: members["nominate_dim1"])
        return self.session.map("vote").rename(columns={"x": "position"}).drop(columns="y")

    @cached_property
    def _sides(self) -> pd.Series:
        """A party's side as it is set or, unless one is set on each, the side of the mean that its members are on."""
        members = self._placed.drop_duplicates("member_id", keep="last").set_index("member_id")
        sides = projection.party_sides(members, self.session.run.dataset.settings)
        if {-1, 1} <= set(sides):
            return sides
        return np.sign(members["position"].groupby(members["party"]).transform("mean") - members["position"].mean())

    @cached_property
    def _votes(self) -> pd.DataFrame:
        return self.session.run.dataset.table("votes", self.session.run.session)

    @cached_property
    def _people(self) -> pd.DataFrame:
        return self.session.directory.members.drop_duplicates("member_id", keep="last")

    def _uses_of(self, tag: str) -> pd.DataFrame:
        return self.uses[self.uses["tag"] == self.tag(tag)].merge(self._people[["member_id", "party"]])


def _month(times: pd.Series) -> pd.Series:
    return pd.Series(times.to_numpy().astype("datetime64[M]"), times.index, name="month")
