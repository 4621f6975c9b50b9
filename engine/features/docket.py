"""What a model is asked, and what it may learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.dataset.deciding import measures
from engine.dataset.schema import ROLLCALL_KEY, is_cast
from engine.dataset.tables import Tables
from engine.dataset.time import as_put
from engine.features.topics import Topics

#: The three votes, from the warmest to the coldest. `ABSENT` is any way of not voting.
YEA, ABSENT, NAY = range(3)
#: The characters that are read of a summary. That of an omnibus bill runs to a book.
_SUMMARY = 1500


@dataclass(frozen=True)
class Docket:
    """Bills to be voted on, each as it stood before its vote. It holds no vote, and not the question put.

    An item is one bill before one chamber. The other tables name it by its position in `items`.
    """

    #: measure, session, chamber, text
    items: pd.DataFrame
    #: item, member_id, role
    sponsors: pd.DataFrame
    #: session, member_id, chamber, party, state
    roster: pd.DataFrame
    #: item, session, chamber, roll, member_id, party: the votes to predict
    ballots: pd.DataFrame

    def sitting(self) -> pd.DataFrame:
        """Each item with each member of its chamber, whether or not they voted."""
        return self.items[["session", "chamber"]].reset_index(names="item").merge(self.roster)

    def without_bills(self) -> Docket:
        return Docket(self.items.head(0), self.sponsors.head(0), self.roster, self.ballots.head(0))


@dataclass(frozen=True)
class Record:
    """A docket, and whether each of its ballots was a yea."""

    docket: Docket
    yea: np.ndarray
    #: The ballots that were not cast, where a model is to predict those too.
    absent: pd.DataFrame | None = None

    def three_way(self) -> tuple[Docket, np.ndarray]:
        """Every ballot, cast or not, in an order that tells nothing, and whether it was `YEA`, `ABSENT` or `NAY`."""
        votes = np.where(self.yea, YEA, NAY)
        if self.absent is None:
            return self.docket, votes
        ballots = pd.concat([self.docket.ballots, self.absent], ignore_index=True)
        order = np.lexsort((pd.factorize(ballots["member_id"], sort=True)[0], ballots["item"]))
        votes = np.r_[votes, np.full(len(self.absent), ABSENT)]
        return replace(self.docket, ballots=ballots.take(order).reset_index(drop=True)), votes[order]

    def ratios(self) -> np.ndarray:
        """Each item's shares of the three votes."""
        item, size = self.docket.ballots["item"].to_numpy(), len(self.docket.items)
        absent = item[:0] if self.absent is None else self.absent["item"]
        counts = np.stack([np.bincount(each, minlength=size) for each in (item[self.yea], absent, item[~self.yea])], 1)
        return (counts / np.maximum(1, counts.sum(axis=1, keepdims=True))).astype(np.float32)

    def only(self, kept: pd.Series) -> Record:
        """The items for which `kept` is true."""
        docket, chosen = self.docket, kept.to_numpy()

        def of_those(rows: pd.DataFrame) -> pd.DataFrame:
            rows = rows[chosen[rows["item"]]].reset_index(drop=True)
            return rows.assign(item=(chosen.cumsum() - 1)[rows["item"]])

        items = docket.items[chosen].reset_index(drop=True)
        return Record(
            Docket(items, of_those(docket.sponsors), docket.roster, of_those(docket.ballots)),
            self.yea[chosen[docket.ballots["item"]]],
            None if self.absent is None else of_those(self.absent),
        )


@dataclass(frozen=True)
class Evidence:
    """All that a fit may read."""

    training: Record
    #: For early stopping. Its bills are held out of the graph, as test bills will be.
    validation: Record | None
    #: bill, member_id: who signed each bill that is not held out, voted on or not
    signatures: pd.DataFrame
    topics: Topics | None
    follows: pd.DataFrame

    def members(self) -> set[str]:
        """Those who voted, signed, spoke, followed or were followed."""
        named = [self.training.docket.ballots["member_id"], self.signatures["member_id"]]
        named += [self.follows["follower_id"], self.follows["followed_id"]]
        named += [] if self.topics is None else [self.topics.authors["member_id"]]
        return {member for column in named for member in column.unique()}

    def pooled(self) -> Evidence:
        """With the validation bills among the training bills, once they have done their work."""
        if self.validation is None:
            return self
        second = self.validation.docket
        signed = second.sponsors.assign(bill=second.sponsors["item"].map(second.items["measure"]).astype("str"))
        return replace(
            self,
            training=joined([self.training, self.validation]),
            validation=None,
            signatures=pd.concat([self.signatures, signed[["bill", "member_id"]].drop_duplicates()]),
        )


def joined(records: Sequence[Record]) -> Record:
    """One record, with the items of each in turn."""
    dockets = [record.docket for record in records]
    starts = np.cumsum([0, *(len(docket.items) for docket in dockets)])

    def stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
        moved = (rows.assign(item=rows["item"] + start) for rows, start in zip(tables, starts, strict=False))
        return pd.concat(moved, ignore_index=True)

    docket = Docket(
        items=pd.concat([docket.items for docket in dockets], ignore_index=True),
        sponsors=stacked([docket.sponsors for docket in dockets]),
        roster=pd.concat([docket.roster for docket in dockets]).drop_duplicates(ignore_index=True),
        ballots=stacked([docket.ballots for docket in dockets]),
    )
    absent = None if records[0].absent is None else stacked([record.absent for record in records])
    return Record(docket, np.concatenate([record.yea for record in records]), absent)


def build_docket(visible: Tables, rollcalls: pd.DataFrame, ballots: pd.DataFrame) -> Docket:
    """One item for each of `rollcalls`, in their order. `ballots` name their item."""
    rollcalls = rollcalls[ROLLCALL_KEY].merge(visible.rollcalls, how="left")
    bills, sponsors = as_put(visible, rollcalls)
    text = bill_texts(bills, rollcalls["description"])
    return Docket(
        items=rollcalls[["session", "chamber"]].assign(measure=measures(rollcalls), text=text),
        sponsors=sponsors,
        roster=visible.members[["session", "member_id", "chamber", "party", "state"]],
        ballots=ballots[["item", *ROLLCALL_KEY, "member_id", "party"]].reset_index(drop=True),
    )


def bill_texts(bills: pd.DataFrame, descriptions: pd.Series) -> pd.Series:
    """What a model reads of each bill: the roll call's description, unless the title has it, the title and summary."""
    title, description = bills["title"].fillna(""), descriptions.fillna("")
    repeats = np.array(
        [part.casefold() in whole.casefold() for part, whole in zip(description, title, strict=True)], bool
    )
    return (
        description.mask(repeats, "") + " " + title + " " + bills["summary"].fillna("").str.slice(0, _SUMMARY)
    ).str.strip()


def ballots_of(visible: Tables, rollcalls: pd.DataFrame) -> pd.DataFrame:
    """The votes on these roll calls. Each takes its roll call's `item`, which is by default its position."""
    items = rollcalls["item"] if "item" in rollcalls else np.arange(len(rollcalls))
    return rollcalls[ROLLCALL_KEY].assign(item=items).merge(visible.votes)


def build_record(
    visible: Tables, rollcalls: pd.DataFrame, ballots: pd.DataFrame | None = None, *, three_way: bool = False
) -> Record:
    """The yeas and nays among `ballots`, which are by default all the votes on `rollcalls`."""
    ballots = ballots_of(visible, rollcalls) if ballots is None else ballots
    cast = ballots[is_cast(ballots)]
    docket = build_docket(visible, rollcalls, cast)
    absent = ballots.loc[~is_cast(ballots), list(docket.ballots)] if three_way else None
    return Record(docket, (cast["vote"] == "yea").to_numpy(), absent)


def signatures_without(sponsors: pd.DataFrame, held_out: pd.Series) -> pd.DataFrame:
    standing = sponsors[sponsors["withdrawn"].isna() & ~sponsors["bill"].isin(held_out)]
    return standing[["bill", "member_id"]].drop_duplicates()
