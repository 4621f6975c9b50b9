"""An agenda's features, a block at a time, as the forecast's networks take them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, starmap

import numpy as np
import pandas as pd

from engine.dataset.majorities import Majority, majority_for
from engine.features.docket import Docket
from engine.features.forecast import posts
from engine.features.forecast.agenda import Agenda
from engine.features.forecast.benches import bench_features
from engine.features.forecast.block import Block, blocks
from engine.features.forecast.habits import Habits
from engine.features.forecast.ledger import Ledger
from engine.features.forecast.members import attendance_features, member_features
from engine.features.forecast.precedents import Precedents, most_alike

#: What a model reads of a question, beside its features.
QUESTION = ["session", "chamber", "date", "kind", "stage", "subject", "form", "wording", "text"]


@dataclass(frozen=True)
class Votes:
    """How a sheet's questions were answered, as questions by seats."""

    cast: np.ndarray
    yea: np.ndarray


@dataclass(frozen=True)
class Sheet:
    """Arrays are questions by seats, with any features last."""

    #: Its questions' positions in the agenda.
    items: pd.Index
    questions: pd.DataFrame
    #: A row for each question and `bench`, with its `size` and its features, whose names have a full stop. Of a roll
    #: call that was held, also the `share` of the bench that said yea, and whether it `carried`.
    benches: pd.DataFrame
    seats: pd.DataFrame
    bench: np.ndarray
    sitting: np.ndarray
    #: For each question, how many seats were last filled.
    seated: np.ndarray
    majorities: list[Majority]
    members: np.ndarray
    member_names: list[str]
    attendance: np.ndarray
    #: Questions by the rows in the ledger of the most similar roll calls, or -1.
    similar: np.ndarray
    newcomer: np.ndarray
    #: Each question's list of them.
    cosponsors: list[list[str]]
    votes: Votes | None

    def take(self, chosen: np.ndarray) -> Sheet:
        """The questions for which `chosen` is true, without their answers."""
        arrays = {name: each[chosen] for name, each in vars(self).items() if isinstance(each, np.ndarray | pd.Index)}
        return replace(
            self,
            **arrays,
            questions=self.questions[chosen].reset_index(drop=True),
            benches=self.benches[chosen.repeat(len(self.benches) // len(chosen))],
            majorities=list(compress(self.majorities, chosen)),
            cosponsors=list(compress(self.cosponsors, chosen)),
            votes=None,
        )


@dataclass(frozen=True)
class Sheets:
    ledger: Ledger
    #: As `posts.mentions` gives it.
    said: pd.DataFrame
    #: The joint model's prediction, as fitted on the session before.
    joint: Callable[[Docket], np.ndarray] | None = field(default=None, repr=False)

    def of(self, agenda: Agenda) -> Iterator[Sheet]:
        for items, block in blocks(self.ledger, agenda):
            yield self._sheet(items, block, None)

    def held(self) -> Iterator[Sheet]:
        """Of the session's own roll calls, with their votes."""
        return starmap(self._sheet, self._held())

    def held_benches(self) -> pd.DataFrame:
        """Only their benches, which take a fraction of the time."""
        tables = [self._benches(block, *self._evidence(block), rows) for _, block, rows in self._held()]
        return pd.concat(tables, ignore_index=True)

    def _held(self) -> Iterator[tuple[pd.Index, Block, pd.Index]]:
        own = self.ledger.own()
        return ((items, block, own[items]) for items, block in blocks(self.ledger, self.ledger.agenda.take(own)))

    def _evidence(self, block: Block) -> tuple[Precedents, np.ndarray, np.ndarray, np.ndarray]:
        return Precedents(block), self._habits.after(block.known), posts.by_seat(block, self.said), self._joint(block)

    @cached_property
    def _habits(self) -> Habits:
        return Habits(self.ledger)

    def _sheet(self, items: pd.Index, block: Block, rows: pd.Index | None) -> Sheet:
        ledger, evidence = self.ledger, self._evidence(block)
        members = member_features(block, *evidence)
        answers = None if rows is None else Votes(*(each[rows][:, block.columns] for each in (ledger.cast, ledger.yea)))
        signed = (
            block.agenda.sponsors.query("role == 'cosponsor'").astype(object).groupby("item")["member_id"].agg(sorted)
        )
        return Sheet(
            items=items,
            questions=block.questions,
            benches=self._benches(block, *evidence, rows),
            seats=block.seats,
            bench=block.bench,
            sitting=block.sitting,
            seated=block.seated,
            majorities=self._majorities(block),
            members=np.stack([each.astype(np.float16) for each in members.values()], axis=2),
            member_names=list(members),
            attendance=np.stack([each.astype(np.float16) for each in attendance_features(block)], axis=2),
            similar=most_alike(block),
            newcomer=block.newcomer,
            cosponsors=[signed.get(item, []) for item in range(len(items))],
            votes=answers,
        )

    def _benches(
        self,
        block: Block,
        precedents: Precedents,
        habits: np.ndarray,
        said: np.ndarray,
        joint: np.ndarray,
        rows: pd.Index | None,
    ) -> pd.DataFrame:
        ledger, (count, width) = self.ledger, block.sizes.shape
        features = bench_features(block, precedents, habits, said, joint)
        table = {name: values.astype(np.float32).ravel() for name, values in features.items()}
        table |= {"bench": np.tile(ledger.benches, count), "place": np.tile(np.arange(width), count)}
        table["size"] = block.sizes.ravel()
        table |= {"share": np.full(count * width, np.nan), "carried": np.zeros(count * width, bool)}
        if rows is not None:
            yeas, voting, shares = ledger.yea[rows].sum(axis=1), ledger.cast[rows].sum(axis=1), ledger.shares[rows]
            backs = (block.executive & (shares > 0.5)).any(axis=1)
            each = zip(self._majorities(block), yeas, voting - yeas, block.seated, backs, strict=True)
            carried = [majority.carries(*tally) for majority, *tally in each]
            table |= {"share": shares.ravel(), "carried": np.repeat(carried, width)}
        asked = block.questions[QUESTION].take(np.arange(count).repeat(width)).reset_index(drop=True)
        return pd.concat([asked, pd.DataFrame(table)], axis="columns")

    def _majorities(self, block: Block) -> list[Majority]:
        return [majority_for(each, federal=self.ledger.federal) for each in block.questions.itertuples()]

    def _joint(self, block: Block) -> np.ndarray:
        """Its log odds of a yea, questions by seats, on those questions that are about the bill itself."""
        odds, questions = np.zeros(block.bench.shape), block.questions
        asked = questions.index[questions["stage"].isin(["final", "gate"]) & (questions["subject"] == "bill")]
        if self.joint is None or asked.empty:
            return odds
        agenda = block.agenda.take(asked)
        items = agenda.questions[["session", "chamber", "text"]].assign(measure=agenda.questions["bill"].fillna(""))
        seats = block.seats[["session", "chamber", "member_id"]]
        ballots = pd.DataFrame({"item": items.index, "roll": 0}).merge(seats, how="cross")
        # A member's party on the roster may be one that they have yet to join.
        party = self.ledger.party_after[block.known[asked]][:, block.columns].ravel()
        listed = np.tile(block.seats["party"], len(asked))
        ballots["party"] = np.where(party < 0, listed, np.array(self.ledger.benches)[party])
        chances = self.joint(Docket(items, agenda.sponsors, self.ledger.roster, ballots)).clip(0.01, 0.99)
        odds[asked] = np.log(chances / (1 - chances)).reshape(len(asked), -1)
        return odds
