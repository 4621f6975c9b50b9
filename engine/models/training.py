"""The optimiser's loop, for every network."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from threadpoolctl import threadpool_limits
from torch import Tensor, nn

from engine.errors import UserError

#: The share that each step has in the running average of the weights.
_AVERAGING = 0.05


@dataclass(frozen=True)
class Schedule:
    learning_rate: float
    weight_decay: float
    #: In epochs: how long to go on with no better validation, and how often to validate.
    patience: int = 1
    interval: int = 1
    #: A validation loss this many times the best, two validations after it, is no plateau, and ends the fit at once.
    overfitted: float = math.inf

    def gives_up(self, since_best: int, loss: float, best: float) -> bool:
        return since_best >= self.patience or (since_best >= 2 * self.interval and loss > self.overfitted * best)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision(device: torch.device) -> torch.autocast:
    """On a GPU. A processor's would round differently from one model to the next."""
    return torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda" and torch.cuda.is_bf16_supported())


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


@contextmanager
def one_thread() -> Iterator[None]:
    """Torch is told too: where a program has set its threads, each thread's first use of it undoes any other limit."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with threadpool_limits(1):
            yield
    finally:
        torch.set_num_threads(threads)


def dropout(x: Tensor, share: float, training: bool) -> Tensor:
    # Several times quicker on a CPU than `torch.nn.functional.dropout`, which draws its mask one by one.
    return x * ((torch.rand_like(x) >= share) / (1 - share)) if training and share else x


def train[Network: nn.Module](
    network: Network,
    epoch: Callable[[], Iterable[Tensor]],
    validate: Callable[[Network], float] | None,
    schedule: Schedule,
    epochs: int,
    *,
    extra: Iterable[nn.Parameter] = (),
) -> int:
    """Step on each loss that `epoch` yields, and return the number of epochs that the kept weights had.

    The weights that are validated and kept are a running average, which irons out the noise of dropout and of a
    high learning rate. With nothing to validate on, the fit runs for all its `epochs`.
    """
    parameters = [*network.parameters(), *extra]
    optimiser = torch.optim.AdamW(parameters, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True)
    average = copy.deepcopy(network).eval()
    averaged, current = ([t for t in net.state_dict().values() if t.is_floating_point()] for net in (average, network))
    best_loss, best_epoch, best, steps = math.inf, 0, None, 0

    network.train()
    for number in range(1, epochs + 1):
        for loss in epoch():
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            steps += 1
            torch._foreach_lerp_(averaged, current, max(_AVERAGING, min(1, 3 / steps)))
        if validate and (number % schedule.interval == 0 or number == epochs):
            if (score := validate(average)) < best_loss:
                best_loss, best_epoch, best = score, number, copy.deepcopy(average.state_dict())
            elif schedule.gives_up(number - best_epoch, score, best_loss):
                break
    network.load_state_dict(best or average.state_dict())
    network.eval()
    if not all(parameter.isfinite().all() for parameter in network.parameters()):
        raise UserError("Training diverged. Lower the learning_rate setting.")
    return best_epoch or epochs
