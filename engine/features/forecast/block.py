"""Some questions before one chamber, beside the roll calls that came before each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine import congress
from engine.features.forecast.agenda import Agenda
from engine.features.forecast.ledger import Ledger
from engine.features.forecast.words import count_terms, rarity, weighted

#: Whoever is in the record of none of a chamber's last few roll calls is taken not to sit in it.
_RECENT = 10
_MOST_QUESTIONS = 400


@dataclass(frozen=True)
class Block:
    """Matrices have a row for each question, and a column for each past roll call, seat or bench.

    Every weight on the past is a multiple of `earlier`, which is how a question is kept from its own day.
    """

    ledger: Ledger
    agenda: Agenda
    chamber: str
    #: The rarity of words is measured on the roll calls before this day.
    start: pd.Timestamp

    @cached_property
    def questions(self) -> pd.DataFrame:
        return self.agenda.described()

    @cached_property
    def known(self) -> np.ndarray:
        """How many of the ledger's roll calls each question may see."""
        return self.ledger.before(self.questions["date"])

    @cached_property
    def rows(self) -> np.ndarray:
        """The past: the chamber's own roll calls that any question may see."""
        held = (self.ledger.rolls["chamber"] == self.chamber).to_numpy() & self.ledger.listed.any(axis=1)
        return np.flatnonzero(held[: self.known.max()])

    @cached_property
    def past(self) -> pd.DataFrame:
        return self.ledger.rolls.iloc[self.rows]

    @cached_property
    def earlier(self) -> np.ndarray:
        return self.rows < self.known[:, None]

    @cached_property
    def age(self) -> np.ndarray:
        """In days."""
        return np.maximum(_days(self.questions["date"])[:, None] - _days(self.past["date"]), 0)

    def fading(self, days: float) -> np.ndarray:
        return self.earlier / (1 + self.age / days) ** 2

    def same(self, column: str) -> np.ndarray:
        """Whether each past roll call has the question's value. A blank matches nothing."""
        codes, _ = pd.factorize(pd.concat([self.questions[column], self.past[column]]))
        own = codes[: len(self.questions), None]
        return (own == codes[len(own) :]) & (own >= 0) & self.earlier

    @cached_property
    def this_session(self) -> np.ndarray:
        return (self.past["session"] == self.ledger.session).to_numpy() & self.earlier

    @cached_property
    def likeness(self) -> np.ndarray:
        """The cosine of their texts."""
        terms = self.ledger.terms
        known = rarity(terms[: int(self.ledger.before(pd.Series([self.start]))[0])])
        own = weighted(count_terms(self.questions["text"]), known)
        return (own @ weighted(terms[self.rows], known).T).toarray() * self.earlier

    @cached_property
    def seats(self) -> pd.DataFrame:
        return self.ledger.roster[self.ledger.roster["chamber"] == self.chamber].reset_index(drop=True)

    @cached_property
    def columns(self) -> np.ndarray:
        """Each seat's member in the ledger."""
        return self.ledger.members.get_indexer(self.seats["member_id"])

    def of_seats(self, matrix: np.ndarray) -> np.ndarray:
        """A matrix of the ledger's, cut to the past and to the seats."""
        return matrix[self.rows][:, self.columns]

    @cached_property
    def ago(self) -> np.ndarray:
        """How many of the chamber's roll calls have come since each."""
        return np.maximum(self.earlier.sum(axis=1)[:, None] - 1 - np.arange(len(self.rows)), 0)

    @cached_property
    def sitting(self) -> np.ndarray:
        """Until the chamber has voted, its whole roster sits."""
        recent = self.this_session & (self.ago < _RECENT)
        listed = recent.astype(float) @ self.of_seats(self.ledger.listed) > 0
        return listed | ~listed.any(axis=1, keepdims=True)

    @cached_property
    def seated(self) -> np.ndarray:
        """How many seats are filled: the most in the record of the chamber's last few roll calls, in any session."""
        recent = self.earlier & (self.ago < _RECENT)
        most = (recent * self.ledger.listed[self.rows].sum(axis=1)).max(axis=1, initial=0)
        return np.minimum(np.where(most > 0, most, len(self.seats)), self.sitting.sum(axis=1))

    @cached_property
    def newcomer(self) -> np.ndarray:
        """Whether a seat's member has cast no vote, in either chamber, in this session or the one before."""
        cast = np.pad(self.ledger.cast[:, self.columns], ((0, 1), (0, 0)), constant_values=True)
        return cast.argmax(axis=0) >= self.known[:, None]

    @cached_property
    def bench_of_all(self) -> np.ndarray:
        """Questions by the ledger's members, with a last column of -1, which is where nobody's index points."""
        return np.pad(self.ledger.bench_after[self.known], ((0, 0), (0, 1)), constant_values=-1)

    @cached_property
    def bench(self) -> np.ndarray:
        return self.bench_of_all[:, self.columns]

    def by_bench(self, values: np.ndarray) -> np.ndarray:
        """Sums over each bench's seats."""
        return np.stack([(values * (self.bench == each)).sum(axis=1) for each in range(len(self.ledger.benches))], 1)

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.by_bench(self.sitting)

    @cached_property
    def executive(self) -> np.ndarray:
        """Whether each bench is the president's party."""
        held = [congress.presidents_party(day.date()) for day in self.questions["date"]]
        usual = [congress.usual_party(name) if self.ledger.federal else None for name in self.ledger.benches]
        return np.array(
            [[party is not None and side == congress.usual_party(party) for side in usual] for party in held]
        )

    @cached_property
    def majority(self) -> np.ndarray:
        """The bench that holds the chamber. A tie goes to the party of the president, whose deputy breaks it."""
        return (self.sizes + 0.5 * self.executive).argmax(axis=1)

    def person(self, role: str) -> np.ndarray:
        """The index among the ledger's members of each question's `author` or `sponsor`, or -1."""
        return self.ledger.members.get_indexer(self.questions[role])

    def bench_of(self, role: str) -> np.ndarray:
        return self.bench_of_all[np.arange(len(self.questions)), self.person(role)]

    def same_bench(self, role: str) -> np.ndarray:
        """Whether each past roll call's came from the same bench. Those that are unknown match one another."""
        people = self.ledger.members.get_indexer(self.past[role])
        benches = np.where(people >= 0, self.ledger.bench[self.rows, people], -1)
        return (self.bench_of(role)[:, None] == benches) & self.earlier

    @cached_property
    def signed(self) -> np.ndarray:
        """Questions by the ledger's members."""
        signed, sponsors = np.zeros((len(self.questions), len(self.ledger.members) + 1), bool), self.agenda.sponsors
        signed[sponsors["item"].to_numpy(int), self.ledger.members.get_indexer(sponsors["member_id"])] = True
        return signed[:, :-1]


def blocks(ledger: Ledger, agenda: Agenda) -> Iterator[tuple[pd.Index, Block]]:
    """An agenda by chamber and quarter of the year, each part with its items. A question's part is its own affair."""
    questions = agenda.questions
    quarters = questions["date"].dt.to_period("Q").dt.start_time
    for (chamber, start), group in questions.groupby(["chamber", quarters]):
        for first in range(0, len(group), _MOST_QUESTIONS):
            items = group.index[first : first + _MOST_QUESTIONS]
            yield items, Block(ledger, agenda.take(items), chamber, start)


def _days(dates: pd.Series) -> np.ndarray:
    return dates.to_numpy("datetime64[D]").astype(float)
