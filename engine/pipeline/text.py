"""The text stage: a session's topics, who used them, and their vectors."""

from dataclasses import fields
from pathlib import Path

import pandas as pd

from engine.dataset.tables import DAY
from engine.dataset.time import as_of
from engine.features.encoder import Encoder
from engine.features.topics import Topics, find_topics
from engine.pipeline import ensure
from engine.store.jobs import Progress
from engine.store.runs import Run


def build(run: Run, folder: Path, progress: Progress) -> None:
    span = run.dataset.span(run.session)
    assert span is not None
    for name, table in vars(topics_before(run, span.last + DAY, progress)).items():
        table.to_parquet(folder / f"{name}.parquet")


def topics_before(run: Run, day: pd.Timestamp, progress: Progress) -> Topics:
    progress(0.0, "Reading statements")
    statements = as_of(run.tables(statements=True), day).statements
    encoder = Encoder(run.settings)
    return find_topics(statements, run.settings, encoder, lambda done: progress(done, "Encoding statements"))


def topics_until(run: Run, cutoff: pd.Timestamp, progress: Progress) -> Topics:
    """The session's own text stage, unless `cutoff` falls within it, as it does where two sessions overlap."""
    span = run.dataset.span(run.session)
    if span and cutoff == span.last + DAY:
        return read_topics(ensure(run, ["text"], progress))
    return topics_before(run, cutoff, progress)


def read_topics(run: Run) -> Topics:
    return Topics(**{field.name: run.read("text", field.name) for field in fields(Topics)})
