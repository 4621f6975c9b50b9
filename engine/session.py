"""One session of a dataset, as pages, commands and notebooks all ask about it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from engine.analysis import profile, projection, rollcall
from engine.analysis.discipline import party_deviation
from engine.analysis.names import Directory, directory, member_labels
from engine.analysis.search import SearchIndex
from engine.analysis.what_if import WhatIf
from engine.dataset.deciding import deciding_votes
from engine.dataset.masks import Mask
from engine.dataset.time import Window
from engine.errors import UserError
from engine.evaluation.splits import need_bills
from engine.models import FOLDED, FORECAST, MODELS, NETWORKS, model_name
from engine.pipeline import ensure_all
from engine.store.jobs import Progress
from engine.store.runs import Run, Task, folds_of
from engine.studies import cold_start, paths
from engine.studies.discipline import Discipline
from engine.studies.forecasts import Forecast, Forecasts
from engine.studies.gaps import Gaps
from engine.studies.hashtags import Hashtags

if TYPE_CHECKING:
    from engine.analysis.corpus import Corpus
    from engine.studies.clusters import Clusters

LAYOUTS = ("pca", "umap")


class Session:
    """A session in hindsight, and its forecasts.

    Each question trains what it needs, unless `trains` is off, as it is for pages.
    """

    def __init__(self, run: Run, *, trains: bool = True, progress: Progress = lambda done, message: None) -> None:
        self.run, self._trains, self._progress = run, trains, progress
        self._scorecards: dict[str, pd.DataFrame] = {}
        self._windowed: Callable[[Window], Session] = lru_cache(2)(
            lambda window: Session(replace(run, window=window), trains=trains, progress=progress)
        )

    def __repr__(self) -> str:
        return f"Session({self.run.dataset.name!r}, {self.run.session!r})"

    @cached_property
    def directory(self) -> Directory:
        return directory(self.run.dataset, self.run.session)

    @cached_property
    def search(self) -> SearchIndex:
        return SearchIndex.of(self.directory)

    def train(self) -> Session:
        """Build all that the pages need."""
        ensure_all(self.whole().run.for_pages(), self._progress)
        if not self.run.can_look_back:
            return self
        # These need no model, and are cached by being asked for.
        for contested in (False, True):
            self.discipline.cohesion(contested=contested)
            self.discipline.members(contested=contested)
        for chamber in self.directory.chambers:
            self.discipline.network(chamber)
        return self

    def predict(
        self,
        bill: str | None = None,
        *,
        chamber: str | None = None,
        roll: int | None = None,
        model: str = FORECAST,
        required: str | int | None = None,
        **what_if: Any,
    ) -> pd.DataFrame:
        """Each member's chance of a yea beside their actual vote, on a bill's deciding vote in each chamber.

        The forecast also takes what `forecast` does, and a bill that has had no vote.
        """
        if (model := model_name(model, (FORECAST, *MODELS))) == FORECAST:
            found = self.forecasts.of(bill, chamber, roll, WhatIf.typed(self.directory, **what_if), required)
            return pd.concat([each.table() for each in found], ignore_index=True)
        if required or WhatIf.typed(self.directory, **what_if) != WhatIf():
            raise UserError(f"Only the forecast takes a draft or a what-if, and {model} does not.")
        chosen = rollcall.choose_rollcalls(self.directory, bill, chamber, roll)
        ballots = pd.concat(
            [self.ballots(row.chamber, row.roll, model) for row in chosen.itertuples()], ignore_index=True
        )
        return ballots.assign(p_yea=ballots[f"p_{model}"], announced=ballots["announced"].fillna(False))[
            rollcall.PREDICTED
        ]

    def forecast(
        self,
        bill: str | None = None,
        *,
        chamber: str | None = None,
        roll: int | None = None,
        required: str | int | None = None,
        **what_if: Any,
    ) -> Forecast:
        """Of a roll call, of a bill's last deciding vote, of a bill that has had none, or with only a `title`, a draft.

        `what_if` is any of title, summary, question, sponsor, cosponsors, offerer, as_new and pins.
        """
        return self.forecasts.of(bill, chamber, roll, WhatIf.typed(self.directory, **what_if), required)[-1]

    @cached_property
    def forecasts(self) -> Forecasts:
        return Forecasts(self.whole())

    def ballots(self, chamber: str, roll: int, model: str = "joint") -> pd.DataFrame:
        """A roll call's votes, with the chance of a yea in a column `p_MODEL` for `model` and for the usual four."""
        ballots = self._predictions(model, chamber=chamber, roll=int(roll))
        ballots = ballots.merge(self.directory.members[["chamber", "member_id", "name", "state"]])
        return ballots.assign(label=member_labels(ballots, self.run.dataset))

    def among_members(self, chamber: str, roll: int) -> tuple[pd.DataFrame, np.ndarray]:
        """A roll call's ballots with `x` and `y` in the `triplet` model's space, and the bill's own place there."""
        ballots = self.ballots(chamber, roll, "triplet")
        vectors = self.read("folds.triplet", "vectors", fold=int(ballots["fold"].iloc[0]), chamber=chamber)
        members = ballots.merge(vectors[["member_id", "party", "vector"]], how="left")["vector"]
        points = projection.pca_layout(pd.DataFrame(np.stack([*members, *vectors["vector"][vectors["roll"] == roll]])))
        sides = projection.party_sides(ballots, self.run.dataset.settings)
        points = projection.left_to_right(points, np.r_[sides, sides.mean()])
        return ballots.assign(**points.iloc[:-1]), points.iloc[-1].to_numpy()

    @cached_property
    def deciding_ballots(self) -> pd.DataFrame:
        return self.whole().read("folds", "predictions", deciding=True)

    def scorecard(self, model: str = "joint") -> pd.DataFrame:
        """The accuracy of `model` and of the usual four, on all the session's deciding votes."""
        if model not in self._scorecards:
            ballots = self.deciding_ballots if model in FOLDED else self._predictions(model, deciding=True)
            self._scorecards[model] = rollcall.scorecard(ballots)
        return self._scorecards[model]

    @cached_property
    def featured(self) -> pd.DataFrame:
        if self.run.has("folds"):
            return rollcall.featured(self.deciding_ballots, self.directory, self._sponsors)
        deciding = deciding_votes(self.directory.rollcalls).query("standing > 0")[["chamber", "roll"]]
        ballots = self.run.dataset.votes(self.run.session).merge(deciding)
        return rollcall.featured(ballots, self.directory, self._sponsors)

    @cached_property
    def dissenters(self) -> pd.DataFrame:
        return self._named(party_deviation(self.deciding_ballots).reset_index())

    @cached_property
    def voted_bills(self) -> dict[str, str]:
        """The label of each measure that has a predicted roll call, from the latest."""
        rollcalls = self.directory.rollcalls.query("kind != 'election' and (bill.notna() or standing > 0)")
        measures = rollcalls.sort_values(["date", "roll"], ascending=False)["measure"].unique()
        return self.directory.bills.loc[measures, "label"].to_dict()

    def embeddings(self, model: str = "joint") -> pd.DataFrame:
        """A vector for each member, indexed by member and chamber."""
        return self.read("map", _network(model))

    def map(self, model: str = "joint", layout: str = "pca") -> pd.DataFrame:
        """The members, with `x` growing from left to right, and `y`."""
        if layout not in LAYOUTS:
            raise UserError(f"The layout is {' or '.join(LAYOUTS)}, not {layout!r}.")
        model = _network(model)
        points = projection.pca_layout(self.embeddings(model)) if layout == "pca" else self.read("layout", model)
        members = self.directory.members.join(points, on=["member_id", "chamber"])
        lean = projection.leaning(members, self.run.dataset.settings).to_numpy()
        return members.assign(**projection.left_to_right(members[["x", "y"]], lean))

    @cached_property
    def has_sides(self) -> bool:
        """Whether anything says which way is left: the parties' sides, or NOMINATE scores."""
        return projection.leaning(self.directory.members, self.run.dataset.settings).nunique() > 1

    def neighbours(self, member_id: str, model: str = "joint", *, chamber: str | None = None) -> pd.DataFrame:
        chamber = self.directory.member(member_id, chamber)["chamber"]
        return self._named(profile.neighbours(self.embeddings(model), member_id, chamber))

    def topics(self, member_id: str) -> pd.DataFrame:
        self.directory.member(member_id)
        return profile.top_topics(self._topic_nodes, self.read("text", "uses"), member_id)

    @cached_property
    def statements(self) -> pd.Series:
        """How many statements each member made in their own words."""
        return self.read("text", "authors", ["member_id", "statements"]).set_index("member_id")["statements"]

    @cached_property
    def is_thin(self) -> bool:
        """Whether there are too few statements, under three a member, for words to say anything."""
        return self.run.dataset.rows("statements", self.run.session) < 3 * len(self.directory.members)

    def cosponsors(self, member_id: str) -> pd.DataFrame:
        self.directory.member(member_id)
        return self._named(profile.closest_cosponsors(self._sponsors, member_id))

    def sponsors(self, bill: str) -> pd.DataFrame:
        """Who has their name on a bill, by the end of the session."""
        sponsors = self._sponsors[self._sponsors["bill"] == self.directory.measure(bill)]
        return self._named(sponsors[sponsors["withdrawn"].isna()])

    def committee_votes(self, bill: str) -> pd.DataFrame:
        """A bill's roll calls in committee, with the count of each vote."""
        return self._committees[self._committees["bill"] == self.directory.measure(bill)]

    def surprises(self, member_id: str, model: str = "joint") -> pd.DataFrame:
        """The deciding votes on which the model got a member wrong, from the most unexpected."""
        self.directory.member(member_id)
        model = model_name(model)
        ballots = self.deciding_ballots if model in FOLDED else self._predictions(model, deciding=True)
        own = ballots[ballots["member_id"] == member_id]
        missed = rollcall.surprises(own, model)
        missed = missed.merge(self.directory.rollcalls[["chamber", "roll", "measure", "date"]])
        return missed.assign(label=missed["measure"].map(self.directory.bills["label"]))

    def between(self, first: str, last: str) -> Session:
        """The session as some of its days show it, for maps and clusters that read nothing else."""
        window, rollcalls = Window(first, last), self.directory.rollcalls
        need_bills(rollcalls.loc[rollcalls["date"].between(window.first, window.last), "measure"], str(window))
        return self._windowed(window)

    @cached_property
    def hashtags(self) -> Hashtags:
        return Hashtags(self.whole())

    @cached_property
    def discipline(self) -> Discipline:
        return Discipline(self.whole())

    @cached_property
    def gaps(self) -> Gaps:
        return Gaps(self.whole())

    def whole(self) -> Session:
        """Itself, for a question that a window cannot answer."""
        if self.run.window:
            raise UserError("A window of dates has only maps and clusters. Ask this of the whole session.")
        return self

    def clusters(self, party: str | None = None, *, chamber: str | None = None, k: int | None = None) -> Clusters:
        """Both models' clusters of one party or all. By default `k` is the suggested number."""
        return self._clusters(party and self.directory.party(party), chamber and self.directory.chamber(chamber), k)

    def paths(self, model: str = "joint") -> pd.DataFrame:
        """Members' places on this session's map, in each session whose map is built."""
        return paths.paths(self, _network(model))

    def cold_start(
        self,
        ratios: Iterable[float] | None = None,
        *,
        members: Iterable[str] = (),
        newcomers: bool = False,
        seeds: int = cold_start.SEEDS,
        across: bool = False,
    ) -> cold_start.Sweep:
        """A sweep that masks shares of the members, or named ones and the session's newcomers."""
        return cold_start.sweep(
            self.whole(), ratios, [members] if isinstance(members, str) else members, newcomers, seeds, across
        )

    def landing(self, mask: Mask) -> pd.DataFrame:
        """Where masked members land on each model's map, beside where they belong."""
        return paths.landing(self, replace(mask, members=tuple(map(self.directory.find_member, mask.members))))

    @cached_property
    def corpus(self) -> Corpus:
        from engine.analysis.corpus import Corpus

        return Corpus.of(*(self.read("corpus", table) for table in ("posts", "words", "counts")))

    def build(self, tasks: list[Task]) -> None:
        if self._trains:
            ensure_all(tasks, self._progress)

    def read(self, stage: str, table: str, columns: list[str] | None = None, **equal: object) -> pd.DataFrame:
        self.build([(self.run, stage)])
        return self.run.read(stage, table, columns, **equal)

    @cached_property
    def _clusters(self) -> Callable[[str | None, str | None, int | None], Clusters]:
        # scikit-learn takes a second to load, which other questions need not wait for.
        from engine.studies.clusters import Bench, Clusters

        bench = lru_cache(16)(lambda party, chamber: Bench(self, party, chamber))
        return lru_cache(32)(lambda party, chamber, k: Clusters(bench(party, chamber), k))

    @cached_property
    def _committees(self) -> pd.DataFrame:
        rollcalls, votes = self.run.dataset.committee_votes(self.run.session)
        counts = pd.crosstab([votes["chamber"], votes["roll"]], votes["vote"]).reindex(
            columns=["yea", "nay"], fill_value=0
        )
        return rollcalls.merge(counts.reset_index()).sort_values(["date", "roll"])

    @cached_property
    def _sponsors(self) -> pd.DataFrame:
        return self.run.dataset.table("sponsors", self.run.session)

    @cached_property
    def _topic_nodes(self) -> pd.DataFrame:
        return self.read("text", "nodes", ["topic"])

    def _predictions(self, model: str, **equal: object) -> pd.DataFrame:
        ballots, column = self.whole().read("folds", "predictions", None, **equal), f"p_{model}"
        if model == FORECAST:
            one = {name: value for name, value in equal.items() if name != "deciding"}
            own = self.read(FORECAST, "seats", ["chamber", "roll", "member_id", "p_yea"], **one)
            return ballots.merge(own.rename(columns={"p_yea": column}))
        if model not in FOLDED:
            own = self.read(folds_of(model), "predictions", ["chamber", "roll", "member_id", column], **equal)
            ballots = ballots.merge(own)
        return ballots

    def _named(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows.merge(self.directory.members[["member_id", "label"]].drop_duplicates("member_id"))


def _network(typed: str) -> str:
    if (name := model_name(typed)) not in NETWORKS:
        raise UserError(f"{name} learns no embeddings. Choose {' or '.join(NETWORKS)}.")
    return name
