"""The forecast's networks together: fitting them at their dates, asking them, and their file."""

import copy
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from engine.features.forecast.sheets import Sheet
from engine.models.forecast import reasons
from engine.models.forecast.defections import Defections, Seats, context_of
from engine.models.forecast.positions import Positions, spread_out
from engine.models.forecast.scenarios import MOODS, others
from engine.models.forecast.tallies import Draws, Floor, draw, whipped
from engine.models.training import seeded

#: Days into a session on which the model is refitted if its record has grown by half, and always each half year.
_EARLY, _HALF_YEAR, _GROWTH = (1, 3, 7, 14, 28, 42, 56, 91, 126), 182, 1.5


@dataclass(frozen=True)
class Answer:
    """Questions by seats."""

    p_yea: np.ndarray
    turnout: np.ndarray
    #: By reason too.
    reasons: np.ndarray
    draws: Draws
    weights: np.ndarray


class Forecaster(nn.Module):
    """It is small enough that a GPU would only wait for its inputs, so it keeps to the processor."""

    def __init__(self, bench_names: list[str], member_names: list[str], day: str, learned: int = 0) -> None:
        super().__init__()
        #: It has learned from so many roll calls, all before this day.
        self.day, self.learned = day, learned
        self.positions, self.defections = Positions(bench_names), Defections(member_names)
        self.eval()

    @torch.no_grad()
    def forward(self, sheet: Sheet, pins: Mapping[str, str] | None = None) -> Answer:
        """`pins` fixes members' votes as `yea`, `nay` or `absent`, and leaves the others' chances as they were."""
        inputs, seats = self.positions.inputs(sheet.benches), Seats.of(sheet, context_of(sheet))
        stands, sitting = self.positions(inputs), torch.from_numpy(sheet.sitting).float()
        # A roster may list both a member and their successor, and only one of them can vote.
        could = sitting * (torch.tensor(sheet.seated) / sitting.sum(dim=1)).clamp(max=1).float()[:, None]
        turnout = could * self.defections.turnout(seats)
        chances = self.defections.chances(seats, turnout)
        moods = torch.einsum("qab,qbpm->qapm", others(inputs.sizes), stands.bands.unflatten(3, (MOODS, -1)).sum(dim=4))
        scenarios = seats.on @ torch.einsum("qp,qbpn,qbpm->qbnm", stands.parts, stands.bands, moods).flatten(2)
        executive = spread_out(sheet.benches, ["control.executive"])[..., 0] > 0

        def drawn(free: Tensor) -> Draws:
            on = (seats.on * free[:, None]).mT
            present = on @ turnout[..., None]
            shares = on @ (chances * turnout[..., None]) / present.clamp(min=1e-6)
            floor = Floor((on @ could[..., None])[..., 0], present[..., 0], shares)
            return draw(stands, inputs.sizes, executive, floor, self.defections.shocks)

        draws, p_yea = drawn(torch.ones(len(sheet.seats))), (chances * scenarios).sum(dim=2).clamp(0, 1).numpy()
        tallies = zip(sheet.majorities, draws.yeas, draws.nays, sheet.seated, draws.executive_backs, strict=True)
        weights = whipped(np.stack([majority.carries(*each) for majority, *each in tallies]), stands.carries.numpy())
        effects = seats.on @ reasons.of_benches(self.positions, inputs)
        effects += reasons.of_members(self.defections, seats, scenarios)
        if not pins:
            return Answer(p_yea, turnout.numpy(), effects.numpy(), draws, weights)
        pinned = sheet.seats["member_id"].map(pins)
        yea, nay, free = (pinned == "yea").to_numpy(), (pinned == "nay").to_numpy(), pinned.isna().to_numpy()
        rest = drawn(torch.tensor(free).float())
        draws = Draws(rest.yeas + yea.sum(), rest.nays + nay.sum(), rest.executive_backs)
        p_yea = np.where(yea | nay, yea, p_yea)
        return Answer(p_yea, np.where(free, turnout.numpy(), yea | nay), effects.numpy(), draws, weights)

    def save(self, path: Path) -> None:
        about = [self.positions.names, self.defections.names, self.day, self.learned]
        tensors = {name: each.contiguous() for name, each in self.state_dict().items()}
        path.write_bytes(save(tensors, {"about": json.dumps(about)}))

    @classmethod
    def load(cls, path: Path) -> Forecaster:
        with safe_open(path, "pt") as file, seeded(0):
            model = cls(*json.loads(file.metadata()["about"]))
        model.load_state_dict(load_file(path))
        return model


def fits(
    benches: pd.DataFrame, sheets: list[Sheet], session: str, days: tuple[pd.Timestamp, pd.Timestamp], seed: int
) -> Iterator[Forecaster]:
    """One for the first of a session's `days`, and one for each date up to the last on which a refit falls due.

    `benches` has every earlier session's roll calls and the session's own, and `sheets` those of the last two. Each fit
    takes what is dated before its own day. Unless its record has grown by half, it goes on from the fit before.
    """
    names = [name for name in benches if "." in name]
    benches = benches[benches["share"].notna().groupby((benches["place"] == 0).cumsum()).transform("any")]
    model, founded = None, 0
    for offset in chain([0], _EARLY, count(_HALF_YEAR, _HALF_YEAR)):
        if (day := days[0] + pd.Timedelta(days=offset)) > days[1]:
            return
        known = benches[benches["date"] < day]
        learned = int((known["place"] == 0).sum())
        anew = model is None or learned > _GROWTH * founded
        if not (anew or (offset >= _HALF_YEAR and model is not None and learned > model.learned)):
            continue
        with seeded(seed):
            if model is None or anew:
                model, founded = Forecaster(names, sheets[0].member_names, ""), learned
            model = copy.deepcopy(model)
            model.day, model.learned = f"{day:%Y-%m-%d}", learned
            if learned:
                model.positions.learn(known, day, session, anew=anew)
            if recent := [(sheet, rows) for sheet in sheets if len(rows := _held_before(sheet, day))]:
                model.defections.learn(recent, anew=anew)
        yield model


def _held_before(sheet: Sheet, day: pd.Timestamp) -> np.ndarray:
    held = False if sheet.votes is None else sheet.votes.cast.any(axis=1)
    return np.flatnonzero((sheet.questions["date"] < day) & held)
