"""Cold-start sweeps: a trial for each mask and seed, each cached apart (Mou et al. 2021, section 5.1)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import pandas as pd

from engine.dataset import masks
from engine.dataset.masks import Mask
from engine.errors import UserError
from engine.store.runs import Task

if TYPE_CHECKING:
    from engine.session import Session

RATIOS = (0.0, 0.25, 0.5, 0.75)
SEEDS = 3
#: Of the members, on the map that the page opens on.
SHOWN_SHARE = 0.25
MAX_TRIALS = 200
SCORES = ("accuracy", "macro_f1", "masked_accuracy", "masked_log_loss", "log_loss", "masked_macro_f1")


@dataclass(frozen=True)
class Sweep:
    """What to run. Nothing is fitted until `scores` is asked for."""

    session: Session
    masks: tuple[Mask, ...]
    seeds: int
    #: Whether to fit to the session before and score the whole of this one, and not its held-out bills.
    across: bool

    @property
    def tasks(self) -> list[Task]:
        run, stage = self.session.run, "across" if self.across else "within"
        return [(replace(run, mask=mask, seed=seed), stage) for seed in range(self.seeds) for mask in self.masks]

    def scores(self) -> pd.DataFrame:
        """A row for each ratio, model and seed. With named members, the ratio is their share of the session's."""
        self.session.build(self.tasks)
        everyone = self.session.directory.members["member_id"].nunique()
        trials = [
            run.read(stage, "scores").assign(ratio=run.mask.share or len(run.mask.members) / everyone, seed=run.seed)
            for run, stage in self.tasks
        ]
        table = pd.concat(trials).sort_values(["ratio", "seed"], kind="stable", ignore_index=True)
        return table[["ratio", "model", "seed", *SCORES, "masked_members", "votes", "masked_votes"]]


def sweep(
    session: Session, ratios: Iterable[float] | None, members: Iterable[str], newcomers: bool, seeds: int, across: bool
) -> Sweep:
    run = session.run
    named = [session.directory.find_member(typed) for typed in members]
    if newcomers:
        if not (new := masks.newcomers(run.dataset, run.session)):
            raise UserError(f"Nobody was new in session {run.session}.")
        named += new
    if named and ratios is not None:
        raise UserError("Mask either shares of the members, or members by name and newcomers.")
    shares = sorted(set(RATIOS if ratios is None else ratios))
    chosen = (Mask(members=tuple(named)),) if named else tuple(map(Mask, shares))
    if not 1 <= seeds * len(chosen) <= MAX_TRIALS:
        raise UserError(f"A sweep has from 1 to {MAX_TRIALS} trials, ratios times seeds, not {seeds * len(chosen)}.")
    if across and run.session == run.dataset.sessions[0]:
        raise UserError(f"There is no session before {run.session} in {run.dataset.name} to train on.")
    return Sweep(session, chosen, seeds, across)


def summary(scores: pd.DataFrame) -> pd.DataFrame:
    """The mean over seeds of each ratio and model."""
    return scores.groupby(["ratio", "model"], sort=False)[list(SCORES)].mean().reset_index()


def gain_from_words(scores: pd.DataFrame) -> pd.Series:
    """For each trial with a masked vote, how much lower the masked members' log loss is under `joint` than `vote`."""
    losses = scores.pivot(index=["ratio", "seed"], columns="model", values="masked_log_loss")
    return (losses["vote"] - losses["joint"]).dropna()
