"""The optimiser's loop, for both recipes."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from engine.errors import UserError
from engine.models.network import Network
from engine.settings import Settings

#: The share that each step has in the running average of the weights.
_AVERAGING = 0.05


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Draw from this seed, repeatably on a GPU too, and leave the caller's state as it was."""
    was_deterministic = torch.are_deterministic_algorithms_enabled()
    with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
        torch.manual_seed(seed)
        torch.use_deterministic_algorithms(was_deterministic or torch.cuda.is_available())
        try:
            yield
        finally:
            torch.use_deterministic_algorithms(was_deterministic)


def train(
    network: Network,
    epoch: Callable[[], Iterable[Tensor]],
    validate: Callable[[Network], float] | None,
    settings: Settings,
    epochs: int,
    *,
    extra: Iterable[nn.Parameter] = (),
) -> int:
    """Step on each loss that `epoch` yields, and return the number of epochs that the kept weights had.

    The weights that are validated and kept are a running average, which irons out the noise of dropout and of a
    high learning rate. With nothing to validate on, the fit runs for all its `epochs`.
    """
    parameters = [*network.parameters(), *extra]
    optimiser = torch.optim.AdamW(parameters, settings.learning_rate, weight_decay=settings.weight_decay, fused=True)
    average = copy.deepcopy(network).eval()
    averaged, current = ([t for t in net.state_dict().values() if t.is_floating_point()] for net in (average, network))
    # An epoch of the fast recipe is one step, which costs about as much as a validation.
    interval = 5 if settings.recipe == "fast" else 1
    best_loss, best_epoch, best, steps = math.inf, 0, None, 0

    network.train()
    for number in range(1, epochs + 1):
        for loss in epoch():
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            steps += 1
            torch._foreach_lerp_(averaged, current, max(_AVERAGING, min(1, 3 / steps)))
        if validate and (number % interval == 0 or number == epochs):
            if (score := validate(average)) < best_loss:
                best_loss, best_epoch, best = score, number, copy.deepcopy(average.state_dict())
            elif number - best_epoch >= settings.patience:
                break
    network.load_state_dict(best or average.state_dict())
    network.eval()
    if not all(parameter.isfinite().all() for parameter in network.parameters()):
        raise UserError("Training diverged. Lower the learning_rate setting.")
    return best_epoch or epochs
