"""The exhibits of the Roll call page."""

from dataclasses import dataclass

import pandas as pd

from engine.analysis import rollcall
from engine.exhibits import MEMBER, WHO, Exhibit
from engine.figures.rollcall import bill_among_members, chance_strip, model_comparison, seat_chart
from engine.figures.style import MODEL_NAMES
from engine.models import FORECAST
from engine.session import Session


@dataclass(frozen=True)
class RollCall:
    session: Session
    #: A row of the directory's roll calls, and its ballots.
    vote: pd.Series
    ballots: pd.DataFrame
    model: str

    def seats(self, *, actual: bool) -> Exhibit:
        figure = seat_chart(self.ballots, self.session.run.dataset.settings, self.model, actual=actual)
        if actual:
            caption = f"The votes on {self._what}: {rollcall.actual_tally(self.ballots)}. A square marks each miss."
        else:
            tally = rollcall.predicted_tally(self.ballots, self.model)
            caption = f"The predicted votes on {self._what}: {tally}."
        return Exhibit("seats-actual" if actual else "seats-predicted", f"{caption} {self._how}", self._data, figure)

    def chances(self) -> Exhibit:
        figure = chance_strip(self.ballots, self.session.run.dataset.settings, self.model)
        caption = f"Each member's chance of a yea on {self._what}, marked with the vote cast. {self._how}"
        return Exhibit("chances", caption, self._data, figure)

    def models(self) -> Exhibit:
        figure = model_comparison(self.ballots, self.session.run.dataset.settings)
        caption = f"Each member's chance of a yea on {self._what}, with words and without, marked with the vote cast."
        return Exhibit("what-words-change", caption, self._data, figure)

    def space(self) -> Exhibit:
        """Yang et al.'s Figure 5."""
        members, bill = self.session.among_members(self.vote["chamber"], self.vote["roll"])
        figure = bill_among_members(members, bill, self.session.run.dataset.settings)
        caption = (
            f"{self._what} among the members, in the triplet model's space by PCA. The nearer a member is to the bill, "
            "the likelier they are to back it. Marks show the votes cast, none of which the fit saw."
        )
        data = self._data.merge(members[["member_id", "x", "y"]])
        return Exhibit("bill-among-members", caption, data.assign(bill_x=bill[0], bill_y=bill[1]), figure)

    def accuracy(self) -> Exhibit:
        whole = self.session.scorecard(self.model)
        here = rollcall.scorecard(self.session.ballots(self.vote["chamber"], self.vote["roll"], self.model))
        scores = pd.DataFrame({"vote": here["accuracy"], "session": whole["accuracy"]})
        table = (scores[::-1] / 100).rename(MODEL_NAMES).reset_index()
        caption = f"Accuracy on {self._what}, and on the session's {whole['votes'].iloc[0]:,} deciding yeas and nays."
        columns = {"model": ("Model", ""), "vote": ("This vote", ".1%"), "session": ("Whole session", ".1%")}
        return Exhibit("accuracy", caption, table, columns=columns)

    def members(self) -> Exhibit:
        chances = {f"p_{model}": (f"Chance of a yea: {MODEL_NAMES[model].lower()}", ".0%") for model in self._models}
        table = rollcall.by_surprise(self._data, self.model)
        table["as_predicted"] = table["as_predicted"].map({True: "Yes", False: "No"})
        columns = MEMBER | {"vote": ("Vote", "")} | chances | {"as_predicted": ("As predicted", "")}
        return Exhibit("votes", f"The votes on {self._what}, from the least expected.", table, columns=columns)

    @property
    def _models(self) -> list[str]:
        return [model for model in dict.fromkeys(["joint", "vote", self.model]) if f"p_{model}" in self.ballots]

    @property
    def _data(self) -> pd.DataFrame:
        ballots = self.ballots.merge(self.session.directory.members[["member_id", "chamber", "icpsr"]])
        return ballots[[*WHO, "label", "roll", "vote", "announced", *(f"p_{model}" for model in self._models)]]

    @property
    def _what(self) -> str:
        return f"{self.session.directory.bills.loc[self.vote['measure'], 'label']} ({self.vote['label']})"

    @property
    def _how(self) -> str:
        if self.model == FORECAST:
            return f"Forecast from what was public before {self.vote['date']:%Y-%m-%d}."
        source = "Yang et al.'s triplet model" if self.model == "triplet" else MODEL_NAMES[self.model].lower()
        return f"Predicted in hindsight from {source}, by a fit that saw no vote on this bill."
