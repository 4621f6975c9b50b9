"""Score the forecast. It has its own rules on time and its own stage, and shares only a protocol's test votes."""

import shutil
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.analysis.odds import Odds
from engine.analysis.rollcall import counted
from engine.dataset.majorities import majority_for
from engine.dataset.tables import Dataset
from engine.evaluation.protocols import Split
from engine.evaluation.tallies import ODDS
from engine.evaluation.trial import Outcome, Trial, hardware, score
from engine.features.docket import Docket
from engine.pipeline import ensure
from engine.store.jobs import Progress
from engine.store.runs import Run


@dataclass(frozen=True)
class _Stored:
    run: Run

    def predict(self, docket: Docket) -> np.ndarray:
        key = ["chamber", "roll", "member_id"]
        return (
            docket.ballots[key]
            .merge(self.run.read("forecast", "seats", [*key, "p_yea"]), how="left")["p_yea"]
            .to_numpy()
        )


def forecast_trial(dataset: Dataset, trial: Trial, split: Split, *, fresh: bool, progress: Progress) -> Outcome:
    run = Run(dataset, trial.session, trial.settings, trial.seed)
    if fresh:
        shutil.rmtree(run.folder("forecast"), ignore_errors=True)
    ensure(run, ["forecast"], progress)
    rollcalls = split.test.docket.ballots.drop_duplicates("item").set_index("item")[["chamber", "roll"]]
    odds = rollcalls.join(scored_odds(run).set_index(["chamber", "roll"]), on=["chamber", "roll"])
    tallies, predictions = score(_Stored(run), split.test, split, trial, per_item=odds[ODDS].fillna(0))
    about = {"reading": "", "fit_seconds": run.about("forecast")["seconds"], "hardware": hardware()}
    return Outcome(tallies.assign(**about), predictions.assign(reading=""))


def scored_odds(run: Run) -> pd.DataFrame:
    """For each roll call, whether the interval held its yeas, and the squared error of its chance of passing.

    The base rate is the session's own for that chamber and kind of question, which no forecaster could have known.
    """
    questions, federal = run.read("forecast", "questions"), run.dataset.is_congress(run.session)
    votes = counted(run.dataset.table("votes", run.session))
    yeas = (votes["vote"] == "yea").groupby([votes["chamber"], votes["roll"]]).sum().rename("yeas").reset_index()
    odds = [Odds(asked, majority_for(asked, federal=federal)) for _, asked in questions.iterrows()]
    low, high = np.array([each.interval for each in odds]).T
    table = questions[["chamber", "roll", "kind"]].assign(low=low, high=high, chance=[each.chance for each in odds])
    table = table.merge(yeas).merge(run.dataset.table("rollcalls", run.session)[["chamber", "roll", "passed"]])
    passed = table["passed"].astype(float)
    usual = passed.groupby([table["chamber"], table["kind"]]).transform("mean")
    return table.assign(
        intervals=1,
        covered=table["yeas"].between(table["low"], table["high"]) * 1,
        results=passed.notna() * 1,
        brier=(table["chance"] - passed) ** 2,
        base_brier=(usual - passed) ** 2,
    )
