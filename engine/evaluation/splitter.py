"""What each trial learns from and is tested on, under any protocol."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache, partial

import pandas as pd

from engine.dataset.masks import Mask
from engine.dataset.tables import Dataset
from engine.dataset.time import as_of
from engine.evaluation import labels, protocols
from engine.evaluation.experiments import HASHTAGS, ROLLING
from engine.evaluation.protocols import Period, Split
from engine.evaluation.splits import masked_members
from engine.evaluation.trial import Trial
from engine.evaluation.windows import Windows
from engine.features.encoder import Encoder
from engine.features.topics import Topics
from engine.features.word_vectors import distinct_words
from engine.models import FORECAST, MODELS, NETWORKS, READ_WORDS
from engine.pipeline.text import topics_until
from engine.settings import Settings
from engine.store.runs import Run


class Splitter:
    """Makes each trial's split. Trials come in order of session, so it keeps only the last few."""

    def __init__(self, dataset: Dataset, settings: Settings, say: Callable[[str], None]) -> None:
        self.dataset, self.settings, self.say = dataset, settings, say
        self.windows = Windows(dataset)
        self._periods: Callable[..., tuple[Period, Period]] = lru_cache(1)(partial(protocols.periods, dataset))
        self._split: Callable[..., Split] = lru_cache(1)(self._new_split)
        self._polarities: Callable[..., pd.Series] = lru_cache(1)(self._new_polarities)

    def __call__(self, trial: Trial) -> Split:
        if trial.model == FORECAST and trial.protocol == ROLLING:
            # It needs no session before, and reads none of a split's evidence.
            alone, _ = self._periods("mou-random", trial.session)
            return protocols.every_rollcall(protocols.split(alone, alone, None, trial.seed), alone)
        split = self._split(trial.protocol, trial.session, trial.seed, trial.masked)
        # A model of the user's might write to its tables, which later trials share.
        split = split if isinstance(trial.model, str) else copy.deepcopy(split)
        # Ahead of the trial, so that its clock leaves the encoding out and workers need not load the encoder.
        if trial.model in (*NETWORKS, *READ_WORDS):
            records = (split.evidence.training, split.evidence.validation, split.test)
            texts = [text for record in records if record for text in record.docket.items["text"]]
            self._encoder(texts if trial.model in NETWORKS else distinct_words(texts))
        if trial.protocol == "yang" or (trial.protocol != HASHTAGS and trial.model in {*MODELS, FORECAST} - {"joint"}):
            return split
        trained, tested = self._periods(_of_votes(trial.protocol), trial.session)
        topics = self._topics(trained)
        if trial.polarity > 0.5:
            shares = topics.nodes["topic"].map(self._polarities(trained.session, trained.cutoff))
            topics = labels.with_labels(topics, shares >= trial.polarity)
        split = replace(split, evidence=replace(split.evidence, topics=topics))
        return labels.usage_split(split, self._topics(tested)) if trial.protocol == HASHTAGS else split

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self.settings)

    def _new_split(self, protocol: str, session: str, seed: int, masked: float) -> Split:
        if protocol == "yang":
            return self.windows.split(session, seed)
        trained, tested = self._periods(_of_votes(protocol), session)
        members = pd.concat([period.visible.members["member_id"] for period in (trained, tested)])
        split = protocols.split(trained, tested, None, seed, masked_members(Mask(masked), members, seed=seed))
        return protocols.every_rollcall(split, tested) if protocol == ROLLING else split

    def _topics(self, period: Period) -> Topics:
        run = Run(self.dataset, period.session, self.settings)
        return topics_until(run, period.cutoff, lambda done, message: self.say(f"{message} of {period.session}"))

    def _new_polarities(self, session: str, cutoff: pd.Timestamp) -> pd.Series:
        return labels.polarities(as_of(self.dataset.tables(session, statements=True), cutoff).statements)


def _of_votes(protocol: str) -> str:
    return "mou-time" if protocol == HASHTAGS else protocol
