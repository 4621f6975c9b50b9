"""Draws of the tally, from the benches' scenarios and from absences."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from engine.models.forecast.positions import Stands
from engine.models.forecast.scenarios import BANDS, CENTRES, MOODS, WIDTHS, band_of, mood_of, others

DRAWS = 1024
#: The share that the direct judgement has in the log odds of passing.
_DIRECT = 0.5


@dataclass(frozen=True)
class Floor:
    """Those whose votes are left to chance, as questions by benches."""

    #: How many could vote, and how many are expected to.
    seats: Tensor
    present: Tensor
    #: By scenario too: the share of them that vote yea.
    shares: Tensor


@dataclass(frozen=True)
class Draws:
    """Questions by draws."""

    yeas: np.ndarray
    nays: np.ndarray
    executive_backs: np.ndarray


def draw(stands: Stands, sizes: Tensor, executive: Tensor, floor: Floor, shocks: Tensor) -> Draws:
    """Every question meets the same numbers, so that a what-if differs from its forecast by no luck."""
    questions, benches = sizes.shape
    luck = torch.quasirandom.SobolEngine(2 + 4 * benches, scramble=True, seed=0).draw(DRAWS).T
    for_band, within, for_absences, for_yeas = luck[2:].view(4, benches, DRAWS)

    part = (stands.parts.cumsum(dim=1)[:, None, :-1] < luck[0, :, None]).sum(dim=2)
    reach = stands.bands.cumsum(dim=3).gather(2, part[:, None, :, None].expand(questions, benches, DRAWS, BANDS))
    band = (reach[..., :-1] < for_band[..., None]).sum(dim=3)
    scenario = band * MOODS + mood_of(band_of(others(sizes) @ CENTRES[band]))
    share = (floor.shares.gather(2, scenario) + (within - 0.5) * WIDTHS[band]).clamp(0, 1)

    away = floor.seats - floor.present
    expected = away.sum(dim=1, keepdim=True)
    in_all = ((expected + 1) * shocks[(luck[1] * len(shocks)).long().clamp(max=len(shocks) - 1)].exp() - 1).clamp(min=0)
    absent = (away / expected.clamp(min=1e-6))[..., None] * in_all[:, None]
    voting = (floor.seats[..., None] - absent + for_absences).floor().clamp(min=0)
    yeas = torch.minimum((share * voting + for_yeas).floor(), voting)
    backs = ((band >= BANDS // 2) & executive[..., None]).any(dim=1)
    return Draws(yeas.sum(dim=1).int().numpy(), (voting - yeas).sum(dim=1).int().numpy(), backs.numpy())


def whipped(carries: np.ndarray, direct: np.ndarray) -> np.ndarray:
    """A weight for each draw, by whether it carries.

    Leaders bring up what they can pass, and find the last few votes when it is close. Bands are too coarse to learn
    that, so the draws that carry are weighed toward the network's direct judgement of it.
    """
    chance = ((carries.sum(axis=1) + 0.5) / (DRAWS + 1))[:, None]
    shift = np.clip(_DIRECT * (direct[:, None] - np.log(chance / (1 - chance))), -2, 2)
    weights = np.where(carries, np.exp(shift), 1)
    return weights / weights.sum(axis=1, keepdims=True)
