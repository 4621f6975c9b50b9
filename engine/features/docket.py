"""What a model is asked, and what it may learn from."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.dataset.deciding import measures
from engine.dataset.schema import ROLLCALL_KEY, is_cast
from engine.dataset.tables import Tables
from engine.dataset.time import as_put
from engine.features.topics import Topics


@dataclass(frozen=True)
class Docket:
    """Bills to be voted on, each as it stood before its vote. It holds no vote, and not the question put.

    An item is one bill before one chamber. The other tables name it by its position in `items`.
    """

    #: measure, chamber, text
    items: pd.DataFrame
    #: item, member_id, role
    sponsors: pd.DataFrame
    #: member_id, chamber, party, state
    roster: pd.DataFrame
    #: item, session, chamber, roll, member_id, party: the votes to predict
    ballots: pd.DataFrame


@dataclass(frozen=True)
class Record:
    """A docket, and whether each of its ballots was a yea."""

    docket: Docket
    yea: np.ndarray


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

    def pooled(self) -> "Evidence":
        """With the validation bills among the training bills, once they have done their work."""
        if self.validation is None:
            return self
        first, second = self.training.docket, self.validation.docket

        def joined(name: str) -> pd.DataFrame:
            later = getattr(second, name)
            later = later.assign(item=later["item"] + len(first.items)) if "item" in later else later
            return pd.concat([getattr(first, name), later], ignore_index=True)

        docket = Docket(joined("items"), joined("sponsors"), first.roster, joined("ballots"))
        signed = second.sponsors.assign(bill=second.sponsors["item"].map(second.items["measure"]).astype("str"))
        return replace(
            self,
            training=Record(docket, np.concatenate([self.training.yea, self.validation.yea])),
            validation=None,
            signatures=pd.concat([self.signatures, signed[["bill", "member_id"]].drop_duplicates()]),
        )


def build_docket(visible: Tables, rollcalls: pd.DataFrame, ballots: pd.DataFrame) -> Docket:
    """One item for each of `rollcalls`, in their order. `ballots` name their item."""
    rollcalls = rollcalls[ROLLCALL_KEY].merge(visible.rollcalls, how="left")
    bills, sponsors = as_put(visible, rollcalls)
    title, description = bills["title"].fillna(""), rollcalls["description"].fillna("")
    repeats = [part.casefold() in whole.casefold() for part, whole in zip(description, title, strict=True)]
    text = (description.mask(repeats, "") + " " + title + " " + bills["summary"].fillna("")).str.strip()
    return Docket(
        items=pd.DataFrame({"measure": measures(rollcalls), "chamber": rollcalls["chamber"], "text": text}),
        sponsors=sponsors,
        roster=visible.members[["member_id", "chamber", "party", "state"]],
        ballots=ballots[["item", *ROLLCALL_KEY, "member_id", "party"]].reset_index(drop=True),
    )


def ballots_of(visible: Tables, rollcalls: pd.DataFrame) -> pd.DataFrame:
    """The votes on these roll calls. Each takes its roll call's `item`, which is by default its position."""
    items = rollcalls["item"] if "item" in rollcalls else np.arange(len(rollcalls))
    return rollcalls[ROLLCALL_KEY].assign(item=items).merge(visible.votes)


def build_record(visible: Tables, rollcalls: pd.DataFrame, ballots: pd.DataFrame | None = None) -> Record:
    """The yeas and nays among `ballots`, which are by default all the votes on `rollcalls`."""
    ballots = ballots_of(visible, rollcalls) if ballots is None else ballots
    cast = ballots[is_cast(ballots)]
    return Record(build_docket(visible, rollcalls, cast), (cast["vote"] == "yea").to_numpy())


def signatures_without(visible: Tables, held_out: pd.Series) -> pd.DataFrame:
    standing = visible.sponsors[visible.sponsors["withdrawn"].isna() & ~visible.sponsors["bill"].isin(held_out)]
    return standing[["bill", "member_id"]].drop_duplicates()
