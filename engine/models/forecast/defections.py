"""Who breaks from their bench, given how many do, and who turns up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.features.forecast.agenda import STAGES
from engine.features.forecast.members import ATTENDANCE
from engine.features.forecast.sheets import Sheet
from engine.models.forecast.positions import spread_out
from engine.models.forecast.scenarios import BANDS, CENTRES, MOODS, band_of, mood_of, others
from engine.models.training import Schedule, train

_HIDDEN, _AXES = 48, 6
_CONTEXT = ["control.majority", "control.executive", "author.side", "sponsor.side"]
_CONTEXT += ["earlier.final_weight", "earlier.again_weight"]
_STEPS, _BATCH = {True: 200, False: 40}, 24
_SHOCKS = 64
#: The furthest, in log odds, that a member can stand from their bench.
_REACH = 8


@dataclass(frozen=True)
class Seats:
    """Some of a sheet's questions, as tensors of questions by seats."""

    x: Tensor
    #: Questions by benches by features.
    context: Tensor
    #: Questions by seats by benches: which one each is on.
    on: Tensor
    attendance: Tensor

    @classmethod
    def of(cls, sheet: Sheet, context: Tensor, rows: np.ndarray | slice = slice(None)) -> Seats:
        on = functional.one_hot(torch.from_numpy(sheet.bench[rows]).long(), context.shape[1]).float()
        x, attendance = (torch.from_numpy(each[rows]).float() for each in (sheet.members, sheet.attendance))
        return cls(x, context[rows], on, attendance)


def context_of(sheet: Sheet) -> Tensor:
    """What a member's network is told of the question and the bench."""
    benches = sheet.benches
    told = {stage: benches["stage"] == stage for stage in STAGES} | {"suspension": benches["kind"] == "suspension"}
    told["bulk"] = np.log1p(benches["size"]) / 5
    return spread_out(benches[["place", *_CONTEXT]].assign(**told), [*_CONTEXT, *told])


class Defections(nn.Module):
    """Each member has a place on a few axes, and each scenario has a direction along which the bench divides."""

    shocks: Tensor

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names
        self.features, self.context = (
            nn.Linear(len(names), _HIDDEN),
            nn.Linear(len(_CONTEXT) + len(STAGES) + 2, _HIDDEN),
        )
        self.axes = nn.Sequential(nn.SiLU(), nn.Linear(_HIDDEN, _HIDDEN), nn.SiLU(), nn.Linear(_HIDDEN, _AXES))
        #: For each mood, a quadratic in the band.
        self.bends = nn.Parameter(0.3 * torch.randn(MOODS, 3, _AXES))
        self.turns_up = nn.Sequential(nn.Linear(ATTENDANCE, 16), nn.SiLU(), last := nn.Linear(16, 1))
        # How far the number of absences strays from what is expected, as quantiles of the logarithm.
        self.register_buffer("shocks", 0.5 * torch.special.ndtri((torch.arange(_SHOCKS) + 0.5) / _SHOCKS))
        with torch.no_grad():
            last.bias.add_(3)
            # The joint model has a say only in its own session, and must earn it there.
            self.features.weight[:, names.index("joint.lean")] = 0

    def places(self, seats: Seats) -> Tensor:
        return self.axes(self.features(seats.x) + seats.on @ self.context(seats.context))

    def directions(self) -> Tensor:
        """Scenarios by axes. A scenario's number is its band times `MOODS`, plus its mood."""
        steps = torch.linspace(-1, 1, BANDS)[:, None] ** torch.arange(3)
        return torch.einsum("bq,mqa->bma", steps, self.bends).flatten(0, 1)

    def chances(self, seats: Seats, weights: Tensor) -> Tensor:
        """Of a yea, questions by seats by scenarios. Under `weights`, each bench's mean is its scenario's share."""
        scores = self.places(seats) @ self.directions().T
        return _log_odds(scores, seats.on, weights, CENTRES.repeat_interleave(MOODS)).sigmoid()

    def turnout(self, seats: Seats) -> Tensor:
        return self.turns_up(seats.attendance)[..., 0].sigmoid()

    def learn(self, sheets: list[tuple[Sheet, np.ndarray]], *, anew: bool) -> None:
        """From these rows of these sheets."""
        contexts, counts = [context_of(sheet) for sheet, _ in sheets], torch.tensor([len(rows) for _, rows in sheets])
        shares = [spread_out(sheet.benches, ["share"])[..., 0].nan_to_num(0.5) for sheet, _ in sheets]
        steps = min(_STEPS[anew], 15 + int(counts.sum()) // 8)

        def losses() -> Iterator[Tensor]:
            for pair in torch.multinomial(counts.float(), 2 * steps, replacement=True).view(-1, 2).tolist():
                drawn = [(n, sheets[n][1][torch.randint(len(sheets[n][1]), [_BATCH]).numpy()]) for n in pair]
                yield torch.stack(
                    [self._loss(sheets[n][0], contexts[n], shares[n][rows], rows) for n, rows in drawn]
                ).sum()

        train(self, losses, None, Schedule(1e-2 if anew else 3e-3, 0.05), 1)
        with torch.no_grad():
            strays = torch.cat([self._strays(sheet, rows) for sheet, rows in sheets])
        if len(strays) >= _SHOCKS:
            self.shocks = strays.quantile((torch.arange(_SHOCKS) + 0.5) / _SHOCKS)

    def _loss(self, sheet: Sheet, context: Tensor, shares: Tensor, rows: np.ndarray) -> Tensor:
        assert sheet.votes is not None
        seats = Seats.of(sheet, context, rows)
        cast, yea, sitting = (
            torch.from_numpy(a[rows]).float() for a in (sheet.votes.cast, sheet.votes.yea, sheet.sitting)
        )
        rest = (others((cast[:, None] @ seats.on)[:, 0]) @ shares[..., None])[..., 0]
        direction = self.directions()[band_of(shares) * MOODS + mood_of(band_of(rest))]
        scores = (self.places(seats) * (seats.on @ direction)).sum(dim=2, keepdim=True)
        odds = _log_odds(scores, seats.on, cast, shares.clamp(1e-4, 1 - 1e-4)[..., None])
        divided = seats.on @ ((shares > 0) & (shares < 1)).float()[..., None]
        voted = functional.binary_cross_entropy_with_logits(odds[..., 0], yea, cast * divided[..., 0])
        return voted + functional.binary_cross_entropy_with_logits(
            self.turns_up(seats.attendance)[..., 0], cast, sitting
        )

    def _strays(self, sheet: Sheet, rows: np.ndarray) -> Tensor:
        assert sheet.votes is not None
        turnout = self.turns_up(torch.from_numpy(sheet.attendance[rows]).float())[..., 0].sigmoid()
        sitting, cast = torch.from_numpy(sheet.sitting[rows]), torch.from_numpy(sheet.votes.cast[rows])
        return (((sitting & ~cast).sum(dim=1) + 1) / (((1 - turnout) * sitting).sum(dim=1) + 1)).log()


def _log_odds(scores: Tensor, on: Tensor, weights: Tensor, shares: Tensor) -> Tensor:
    """The scores, moved bench by bench until each has its share, by a damped Newton's method."""
    mean = functional.normalize((on * (weights[..., None] + 1e-9)).mT, p=1, dim=2)
    scores = _REACH * ((scores - on @ (mean @ scores)) / _REACH).tanh()
    # The intercepts are the best for these scores, so their own gradient is nothing.
    with torch.no_grad():
        intercepts = shares.logit() - mean @ scores
        for _ in range(5):
            chances = (scores + on @ intercepts).sigmoid()
            share, square = (mean @ chances).clamp(1e-6, 1 - 1e-6), mean @ chances.square()
            slope = ((share - square) / (share * (1 - share))).clamp(0.55, 1)
            intercepts += (shares.logit() - share.logit()) / slope
    return scores + on @ intercepts
