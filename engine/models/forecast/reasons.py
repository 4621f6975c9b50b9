"""How far each group of inputs moved each member's log odds of a yea."""

from dataclasses import replace

import torch
from torch import Tensor

from engine.features.forecast import REASONS
from engine.models.forecast.defections import Defections, Seats
from engine.models.forecast.positions import Inputs, Positions


def of_benches(positions: Positions, inputs: Inputs) -> Tensor:
    """Questions by benches by reasons. Inputs overlap, so each counts half as the first known, and half as the last."""

    def odds(hidden: set[str]) -> Tensor:
        return positions(positions.without(inputs, hidden)).shares().logit()

    every = set(REASONS)
    known, unknown = odds(set()), odds(every)
    effects = {name: (known - odds({name}) + odds(every - {name}) - unknown) / 2 for name in REASONS}
    # With nothing else known, the kind of question still is.
    effects["question"] = effects["question"] + unknown
    return torch.stack(list(effects.values()), dim=2)


def of_members(defections: Defections, seats: Seats, scenarios: Tensor) -> Tensor:
    """Questions by seats by reasons: how far from the bench. `scenarios` is each seat's chance of each."""
    direction, known = scenarios @ defections.directions(), defections.places(seats)
    effects = torch.zeros(*known.shape[:2], len(REASONS))
    for position, reason in enumerate(REASONS):
        hidden = torch.tensor([name.partition(".")[0] == reason for name in defections.names])
        if seats.x[..., hidden].any():
            moved = known - defections.places(replace(seats, x=seats.x * ~hidden))
            effects[..., position] = (moved * direction).sum(dim=2)
    return effects
