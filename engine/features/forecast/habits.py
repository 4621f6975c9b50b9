"""Each member's record so far: how they stand to their own bench, in each way that a chamber can divide."""

import numpy as np

from engine.features.forecast.ledger import Ledger

HABITS = ("loyalty", "loyalty_now", "hard_line", "holds_out", "goes_along", "crosses", "deserts", "amends", "record")


class Habits:
    """A habit is the log odds, roughly, by which a member is likelier than their bench to vote a certain way."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, dates = ledger, ledger.rolls["date"]
        own, rest = ledger.own_share, np.take_along_axis(ledger.rest_share, ledger.bench, axis=1)
        amending = (ledger.rolls["stage"] == "amending").to_numpy()[:, None]
        self._ends = np.r_[0, ledger.before(dates.drop_duplicates())[1:], len(dates)][: dates.nunique() + 1]
        self._gaps = np.diff(dates.drop_duplicates().to_numpy("datetime64[D]").astype(float), prepend=0)
        self._by_day = np.stack(
            [
                self._habit(own - rest, 500),
                self._habit(own - rest, 60),
                self._habit((rest < 0.15) * (own > 0.1) * (own < 0.85) * 1.0, 500),
                self._habit((rest > 0.7) * (own > 0.7) * 1.0, 500),
                self._habit((rest > 0.85) * (own < 0.7) * (own > 0.15) * 1.0, 500),
                self._habit((rest > 0.7) * (own < 0.3) * 1.0, 500),
                self._habit((rest < 0.3) * (own > 0.7) * 1.0, 500),
                self._habit(amending * (rest > 0.15) * (rest < 0.85) * 1.0, 500),
                np.log1p(self._sums(ledger.room, 500)) / 3,
            ],
            axis=2,
            dtype=np.float32,
        )

    def after(self, known: np.ndarray) -> np.ndarray:
        """Questions by members by habits, after so many roll calls. A last member, who is nobody, has none."""
        return np.pad(self._by_day[np.searchsorted(self._ends, known)], ((0, 0), (0, 1), (0, 0)))

    def _habit(self, direction: np.ndarray, memory: float) -> np.ndarray:
        moved = self._sums(direction * self.ledger.departure, memory)
        return offset(moved, self._sums(np.abs(direction) * self.ledger.room, memory))

    def _sums(self, values: np.ndarray, memory: float) -> np.ndarray:
        """Before the first day and after each, halving every `memory` days."""
        sums = np.zeros((len(self._ends), values.shape[1]))
        for day, (first, last) in enumerate(zip(self._ends, self._ends[1:], strict=False)):
            sums[day + 1] = sums[day] * 0.5 ** (self._gaps[day] / memory) + values[first:last].sum(axis=0)
        return sums


def offset(departures: np.ndarray, room: np.ndarray, prior: float = 1.0) -> np.ndarray:
    """A Newton step toward a member's log odds against their bench, shrunk toward none and with its tails drawn in."""
    return np.arcsinh(departures / (room + prior))
