"""One bill encoder, one member encoder and one head, fitted together."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from engine.features.docket import Docket, Evidence, Record
from engine.features.encoder import Encoder
from engine.features.seats import seat_numbers, seats_of
from engine.models.parts.heads import NONE, Head
from engine.models.training import Schedule, best_device, seeded, train
from engine.settings import Settings

#: Each step takes some bills with all their votes, so that a bill is encoded once an epoch.
_STEPS_AN_EPOCH, _LEAST_BATCH = 12, 12
_MAX_EPOCHS = 60
SCHEDULE = Schedule(learning_rate=0.01, weight_decay=0.1, patience=4)


@dataclass(frozen=True)
class Sheet:
    """The encoders' inputs, and the votes as a grid of seats by bills."""

    members: list[Any]
    bills: list[Tensor]
    votes: Tensor


class Pairing(nn.Module):
    def __init__(self, bills: Any, members: Any, head: Callable[[int, int], Head]) -> None:
        super().__init__()
        self.bills, self.members, self.head = bills, members, head(members.width, bills.width)
        self.epochs = 0

    def loss(self, sheet: Sheet, batch: Tensor | slice = slice(None)) -> Tensor:
        bills = self.bills(*(rows[batch] for rows in sheet.bills))
        return self.head.loss(self.members(*sheet.members), bills, sheet.votes[:, batch])

    def sheet(self, record: Record) -> Sheet:
        docket, votes = record.three_way()
        seats = seats_of(docket)
        grid = np.full((len(seats), len(docket.items)), NONE, np.int8)
        grid[seat_numbers(seats, docket.ballots), docket.ballots["item"]] = votes
        return Sheet(self.members.inputs(seats), on_device(*self.bills.inputs(docket)), *on_device(grid))

    @torch.no_grad()
    def member_vectors(self, docket: Docket) -> Tensor:
        return self.members(*self.members.inputs(seats_of(docket)))

    @torch.no_grad()
    def bill_vectors(self, docket: Docket) -> Tensor:
        return self.bills(*on_device(*self.bills.inputs(docket)))

    def fit(self, training: Sheet, validation: Sheet | None, schedule: Schedule, epochs: int) -> Pairing:
        steps = max(1, min(_STEPS_AN_EPOCH, training.votes.shape[1] // _LEAST_BATCH))

        def epoch() -> Iterator[Tensor]:
            order = torch.randperm(training.votes.shape[1]).to(training.votes.device)
            return (self.loss(training, batch) for batch in order.tensor_split(steps))

        @torch.no_grad()
        def validate(network: Pairing) -> float:
            assert validation is not None
            return network.loss(validation).item()

        self.epochs = train(self.to(best_device()), epoch, validate if validation else None, schedule, epochs)
        return self


@dataclass(frozen=True)
class Parts:
    """How to build a model."""

    bills: Callable[[Docket, Encoder], nn.Module]
    members: Callable[[Evidence, int], nn.Module]
    head: Callable[[int, int], Head]
    learning_rate: float = SCHEDULE.learning_rate

    def fit(self, evidence: Evidence, encoder: Encoder, seed: int, epochs: int) -> Pairing:
        """For up to `epochs`, or with no validation bills, for all of them."""
        with seeded(seed):
            pairing = Pairing(self.bills(evidence.training.docket, encoder), self.members(evidence, seed), self.head)
            sheets = (
                pairing.sheet(evidence.training),
                pairing.sheet(evidence.validation) if evidence.validation else None,
            )
            return pairing.fit(*sheets, replace(SCHEDULE, learning_rate=self.learning_rate), epochs)


def most_epochs(settings: Settings) -> int:
    return min(_MAX_EPOCHS, settings.max_epochs)


def on_device(*arrays: np.ndarray) -> list[Tensor]:
    return [torch.tensor(array, device=best_device()) for array in arrays]
