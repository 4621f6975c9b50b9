"""The roll calls of a session and of the one before, in order of date, as matrices of roll calls by members.

Whatever is said here of a day depends only on earlier days. `Block` is the one way to read it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
import pandas as pd
from scipy import sparse

from engine.dataset.schema import ROLLCALL_KEY, is_cast
from engine.dataset.tables import Tables
from engine.features.forecast.agenda import Agenda, agenda_of
from engine.features.forecast.words import count_terms

#: A party with a smaller share of every chamber has no bench. Its members join the one that they vote with most.
_LEAST_BENCH = 0.04


@dataclass(frozen=True)
class Ledger:
    session: str
    agenda: Agenda
    #: The session's own: member_id, chamber, party, state
    roster: pd.DataFrame
    members: pd.Index
    benches: list[str]
    #: Roll calls by members: whether each is in the record, cast a yea or a nay, and cast a yea.
    listed: np.ndarray
    cast: np.ndarray
    yea: np.ndarray
    #: Each member's bench after no roll call, after one, and so on. It is -1 for a party that has none.
    party_after: np.ndarray
    #: Whether it is of the US Congress.
    federal: bool

    @classmethod
    def of(cls, sessions: Sequence[Tables], label: str, *, federal: bool) -> Ledger:
        """`sessions` are as a model may see them, the last being the session `label`."""
        held = [tables.rollcalls[tables.rollcalls["kind"] != "election"] for tables in sessions]
        agenda = reduce(Agenda.then, map(agenda_of, sessions, held, strict=True))
        agenda = agenda.take(agenda.questions.sort_values(["date", "chamber", "roll"]).index)
        roster, everyone = sessions[-1].members, pd.concat([tables.members for tables in sessions])
        members = pd.Index(sorted(set(everyone["member_id"])))
        shares = roster.groupby("chamber")["party"].value_counts(normalize=True)
        large = (shares >= _LEAST_BENCH) | (shares == shares.groupby("chamber").transform("max"))
        benches = pd.Index(sorted(set(shares[large].index.get_level_values("party"))))

        listed, cast, yea = np.zeros((3, len(agenda), len(members)), bool)
        party = np.full((len(agenda) + 1, len(members)), -2, np.int8)
        first = everyone.drop_duplicates("member_id")
        party[0, members.get_indexer(first["member_id"])] = benches.get_indexer(first["party"])
        rows = agenda.questions[ROLLCALL_KEY].reset_index(names="row")
        for tables in sessions:
            votes = tables.votes.merge(rows)
            votes = votes.assign(column=members.get_indexer(votes["member_id"])).query("column >= 0")
            cells = votes["row"].to_numpy(), votes["column"].to_numpy()
            listed[cells], cast[cells], yea[cells] = True, is_cast(votes), votes["vote"] == "yea"
            party[1:][cells] = benches.get_indexer(votes["party"])
        latest = np.maximum.accumulate(np.arange(len(party))[:, None] * (party > -2))
        party = np.take_along_axis(party, latest, axis=0)
        return cls(label, agenda, roster, members, list(benches), listed, cast, yea, party, federal)

    @cached_property
    def rolls(self) -> pd.DataFrame:
        return self.agenda.described()

    @cached_property
    def terms(self) -> sparse.csr_array:
        return count_terms(self.rolls["text"])

    def own(self) -> pd.Index:
        """The rows of the session's own roll calls on the floor."""
        return self.rolls.index[
            (self.rolls["session"] == self.session) & self.rolls["chamber"].isin(self.roster["chamber"])
        ]

    def before(self, days: pd.Series) -> np.ndarray:
        """How many roll calls came before each day."""
        return np.asarray(self.rolls["date"].searchsorted(days))

    @cached_property
    def bench_after(self) -> np.ndarray:
        """As `party_after`, with every member on a bench."""
        party, loose = self.party_after, np.flatnonzero((self.party_after < 0).any(axis=0))
        shares = np.nan_to_num(self._shares(party[1:]) - 0.5)
        signs = np.where(self.yea[:, loose], 1, -1) * self.cast[:, loose]
        sizes = self.roster["party"].value_counts(normalize=True)[self.benches].to_numpy()
        agreement = np.zeros((len(party), len(loose), len(self.benches))) + sizes
        agreement[1:] += np.cumsum(signs[:, :, None] * shares[:, None], axis=0)
        bench = party.copy()
        bench[:, loose] = np.where(party[:, loose] < 0, agreement.argmax(axis=2), party[:, loose])
        return bench

    @cached_property
    def bench(self) -> np.ndarray:
        """Each member's bench as each roll call's day began."""
        return self.bench_after[self.before(self.rolls["date"])]

    @cached_property
    def shares(self) -> np.ndarray:
        """Roll calls by benches: the share of its yeas and nays that were yeas, if it cast any."""
        return self._shares(self.bench)

    @cached_property
    def own_share(self) -> np.ndarray:
        """Roll calls by members: the share of yeas on the member's bench."""
        return np.take_along_axis(np.nan_to_num(self.shares, nan=0.5), self.bench, axis=1)

    @cached_property
    def departure(self) -> np.ndarray:
        """How far each vote was from its bench's share."""
        return (self.yea - self.own_share) * self.cast

    @cached_property
    def room(self) -> np.ndarray:
        """The variance of that departure, which is nothing where the bench was of one mind."""
        return self.own_share * (1 - self.own_share) * self.cast

    @cached_property
    def rest_share(self) -> np.ndarray:
        """Roll calls by benches: the share of yeas on all the other benches."""
        voters = self._count(self.bench, self.cast)
        yeas = np.nan_to_num(self.shares) * voters
        rest = voters.sum(axis=1, keepdims=True) - voters
        return np.where(rest > 0, (yeas.sum(axis=1, keepdims=True) - yeas) / np.maximum(rest, 1), 0.5)

    def _shares(self, bench: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return self._count(bench, self.yea) / self._count(bench, self.cast)

    def _count(self, bench: np.ndarray, among: np.ndarray) -> np.ndarray:
        return np.stack([(among & (bench == each)).sum(axis=1) for each in range(len(self.benches))], axis=1)
