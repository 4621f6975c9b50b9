"""One roll call: what was predicted, beside what happened."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.analysis.names import Directory
from engine.dataset.deciding import HOSTILE, deciding_votes
from engine.dataset.schema import is_cast
from engine.errors import UserError
from engine.evaluation.metrics import accuracy, says_yea
from engine.models import FORECAST, MODELS

#: The columns of every model's prediction.
PREDICTED = ["member_id", "name", "party", "state", "chamber", "roll", "p_yea", "vote", "announced"]


@dataclass(frozen=True)
class Tally:
    yea: int
    nay: int

    def __str__(self) -> str:
        return f"{self.yea}-{self.nay}"


def choose_rollcalls(
    directory: Directory, bill: str | None, chamber: str | None = None, roll: int | None = None
) -> pd.DataFrame:
    """The roll call with that number or, with none given, the bill's deciding vote in each chamber."""
    if bill is None and roll is None:
        raise UserError("Name a bill, or a roll call by its number.")
    rollcalls, what = directory.rollcalls, f"Session {directory.session}"
    if bill is not None:
        measure = directory.measure(bill)
        rollcalls, what = rollcalls[rollcalls["measure"] == measure], directory.bills.loc[measure, "number"]
    chosen = deciding_votes(rollcalls) if roll is None else rollcalls[rollcalls["roll"] == roll]
    if chamber is not None:
        chosen = chosen[chosen["chamber"] == directory.chamber(chamber)]
    if chosen.empty:
        number = "" if roll is None else f" {roll}"
        where = f" in the {directory.chamber(chamber)}" if chamber else ""
        raise UserError(f"{what} had no roll call{number}{where}, so there is no vote to show.")
    if roll is not None and len(chosen) > 1:
        raise UserError(f"The {' and the '.join(chosen['chamber'])} each have a roll call {roll}. Name the chamber.")
    if (chosen["kind"] == "election").any():
        raise UserError("That roll call was an election. Its votes are for candidates, and are not predicted.")
    return chosen.reset_index(drop=True)


def questions_on(directory: Directory, measure: str, chamber: str | None, *, unheld: bool) -> pd.DataFrame:
    """A bill's roll calls by date, each with an `option` to choose it by, and perhaps a vote to come in each chamber.

    The one that `is_first` is the deciding vote in `chamber`, or else the last deciding vote.
    """
    held = directory.rollcalls.query("measure == @measure and kind != 'election'").sort_values(
        ["date", "chamber", "roll"]
    )
    deciding = held["label"].isin(deciding_votes(held)["label"])
    asked = held["question"].fillna(held["kind"].str.replace("_", " "))
    option = held["label"] + ", " + held["date"].dt.strftime("%d %b").str.lstrip("0") + ": " + asked
    held = held.assign(option=option + deciding.map({True: " (deciding)", False: ""}).astype("str"), rank=deciding * 2)
    held.index = held["chamber"] + " " + held["roll"].astype("str")
    if unheld and (held.empty or held["bill"].notna().any()):
        coming = pd.DataFrame({"chamber": directory.chambers, "rank": 1}, index=directory.chambers)
        held = pd.concat([held, coming.assign(option=coming["chamber"] + ": a vote not yet held")])
    if held.empty:
        raise UserError("That roll call was an election. Its votes are for candidates, and are not predicted.")
    rank = held.pop("rank") + 3 * (held["chamber"] == chamber)
    return held.assign(is_first=held.index == rank[::-1].idxmax())


def caveat(kind: str, standing: int) -> str | None:
    """What a reader must know about a roll call that was not a plain vote to pass or block its bill."""
    if kind in HOSTILE:
        return "A yea on this motion opposes the bill, so each chance of a yea is the chance of opposing it."
    if standing == 0:
        return (
            "This vote was on a side issue, such as an amendment or a point of procedure. The models are not told "
            "the question, so what they predict is support for the bill, which may be another matter."
        )
    return None


def cast(ballots: pd.DataFrame) -> pd.DataFrame:
    return ballots[is_cast(ballots)]


def counted(ballots: pd.DataFrame) -> pd.DataFrame:
    """The yeas and nays of the official tally, which leaves out paired and announced positions."""
    return ballots[_is_counted(ballots)]


def _is_counted(ballots: pd.DataFrame) -> pd.Series:
    return is_cast(ballots) & ~ballots["announced"].fillna(False)


def actual_tally(ballots: pd.DataFrame) -> Tally:
    votes = ballots["vote"][_is_counted(ballots)]
    return Tally(int((votes == "yea").sum()), int((votes == "nay").sum()))


def predicted_tally(ballots: pd.DataFrame, model: str) -> Tally:
    """Each member's likelier vote, over the same members as the actual tally."""
    yea = says_yea(ballots[f"p_{model}"][_is_counted(ballots)].to_numpy())
    return Tally(int(yea.sum()), int((~yea).sum()))


def close_calls(ballots: pd.DataFrame, model: str) -> int:
    """How many of the predicted tally's members had odds of under two to one."""
    return int(ballots[f"p_{model}"][_is_counted(ballots)].between(1 / 3, 2 / 3).sum())


def scorecard(ballots: pd.DataFrame) -> pd.DataFrame:
    """Every model's accuracy on the same votes."""
    votes = cast(ballots)
    yea = (votes["vote"] == "yea").to_numpy()
    models = [model for model in (*MODELS, FORECAST) if f"p_{model}" in votes]
    scores = [accuracy(yea, votes[f"p_{model}"].to_numpy()) if len(votes) else np.nan for model in models]
    return pd.DataFrame({"accuracy": scores, "votes": len(votes)}, index=pd.Index(models, name="model"))


def by_surprise(ballots: pd.DataFrame, model: str) -> pd.DataFrame:
    """From the least expected vote, with the `chance` that the model gave it, and whether it was `as_predicted`."""
    yea, p_yea, voted = ballots["vote"] == "yea", ballots[f"p_{model}"], is_cast(ballots)
    return ballots.assign(
        chance=p_yea.where(yea, 1 - p_yea).where(voted),
        as_predicted=(says_yea(p_yea.to_numpy()) == yea).astype("boolean").where(voted),
    ).sort_values("chance", kind="stable")


def surprises(ballots: pd.DataFrame, model: str) -> pd.DataFrame:
    """The votes that the model got wrong, from the least expected."""
    votes = by_surprise(cast(ballots), model)
    return votes[~votes["as_predicted"]]


def featured(ballots: pd.DataFrame, directory: Directory, sponsors: pd.DataFrame) -> pd.DataFrame:
    """Deciding votes from the most worth a first look: contested, and on a widely signed bill with a short name.

    How well a vote was predicted plays no part.
    """
    votes = cast(ballots)
    share = (votes["vote"] == "yea").groupby([votes["chamber"], votes["roll"]]).mean()
    rollcalls = directory.rollcalls.merge(np.minimum(share, 1 - share).reset_index(name="dissent"))
    signed = rollcalls["measure"].map(sponsors["bill"].value_counts()).fillna(0)
    named = rollcalls["measure"].map(directory.bills["name"].str.len() < 50)
    signed_share = signed / rollcalls["chamber"].map(directory.members["chamber"].value_counts())
    interest = 2 * rollcalls["dissent"] + signed_share.clip(upper=0.5) + named + (rollcalls["standing"] == 2)
    return rollcalls.loc[interest.sort_values(ascending=False, kind="stable").index].drop_duplicates("measure")
