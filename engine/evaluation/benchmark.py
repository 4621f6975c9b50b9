"""Score models under a protocol, or run one of the papers' experiments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import pandas as pd

from engine import __version__
from engine.catalogue import open_dataset
from engine.dataset.schema import ROLLCALL_KEY
from engine.dataset.tables import Dataset
from engine.errors import UserError
from engine.evaluation import summary
from engine.evaluation.experiments import EXPERIMENTS, HASHTAGS, ROLLING, Entry, entries, experiment_name, protocol_name
from engine.evaluation.plans import plan, test_sessions
from engine.evaluation.published import MOU_SESSIONS, YANG_YEARS, published
from engine.evaluation.sweep import Workers, sweep
from engine.evaluation.trial import Trial
from engine.models import FORECAST, Fit
from engine.settings import Settings
from engine.store import jobs as background
from engine.store.jobs import Progress
from engine.store.reports import Report, Shelf
from engine.store.runs import model_settings


@dataclass(frozen=True)
class Benchmark:
    #: Counts for each protocol, model, session, seed, subset and bill.
    tallies: pd.DataFrame
    #: Every test prediction, if they were asked for.
    predictions: pd.DataFrame | None
    settings: Settings
    #: Each model that is compared with another, and that other.
    contrasts: dict[str, str]
    #: Whether these are the test votes of the papers' own Congresses.
    comparable: bool
    #: The sum over its fits.
    fit_seconds: float
    #: Of an experiment.
    report: Report | None = None

    @cached_property
    def scores(self) -> pd.DataFrame:
        """One row for each model, session, seed and subset."""
        return summary.by_session(self.tallies)

    def summary(self) -> pd.DataFrame:
        """Means of sessions and seeds, with their spread and intervals, beside the published figures."""
        table = summary.summarise(self.tallies, self.contrasts)
        return table.merge(published(), how="left") if self.comparable else table


def benchmark(
    dataset: str,
    protocol: str,
    models: str | Fit | Iterable[str | Fit] = "all",
    *,
    sessions: Iterable[str | int] | None = None,
    seeds: int = 1,
    settings: Mapping[str, object] | None = None,
    validation: bool = False,
    keep_predictions: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    fresh: bool = False,
    progress: Progress = lambda done, message: None,
) -> Benchmark:
    """`sessions` are the test sessions. With `validation`, the validation bills are scored and the test is not."""
    opened, protocol = open_dataset(dataset), protocol_name(protocol)
    rows = entries(protocol, [models] if isinstance(models, str) or callable(models) else list(models))
    if protocol == HASHTAGS and (validation or keep_predictions):
        raise UserError("The hashtags protocol has no validation bills, and no votes to write.")
    if validation and any(row.model == FORECAST for row in rows):
        raise UserError("The forecast has no validation bills. To choose its settings, test it on earlier sessions.")
    typed = [str(sessions)] if isinstance(sessions, str | int) else list(map(str, sessions or []))
    tested, chosen = {protocol: test_sessions(opened, protocol, typed)}, model_settings(opened, settings)
    # A refit learns from the validation bills, and could not then be scored on them.
    chosen = replace(chosen, refit=False) if validation else chosen
    workers = Workers(jobs, scheduler, fresh, keep_predictions, progress)
    return _run(opened, tested, rows, seeds, chosen, workers, validation=validation)


def experiment(
    dataset: str,
    name: str,
    *,
    seeds: int = 1,
    settings: Mapping[str, object] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    fresh: bool = False,
    progress: Progress = lambda done, message: None,
) -> Benchmark:
    """Under the dataset's own settings, its report also goes to the Benchmarks page."""
    opened, name = open_dataset(dataset), experiment_name(name)
    shelf, chosen = Shelf(opened), model_settings(opened, settings)
    tested = plan(opened, name)
    with background.holding(shelf, progress) as tell:
        workers = Workers(jobs, scheduler, fresh, False, tell)
        rows = EXPERIMENTS[name].entries
        # With no session before to learn from, only the forecast can look ahead.
        rows = rows[-1:] if tested.get(ROLLING) == opened.sessions[:1] else rows
        result = _run(opened, tested, rows, seeds, chosen, workers)
        changed = "".join(f" --set {key}={value}" for key, value in (settings or {}).items())
        report = Report(
            experiment=name,
            summary=result.summary(),
            command=f"worddeed benchmark {opened.name} --experiment {name} --seeds {seeds}{changed}",
            data=opened.settings.title or opened.name,
            fictional=opened.settings.fictional,
            sessions=tested,
            seeds=seeds,
            settings=vars(chosen),
            hardware=sorted(result.tallies["hardware"].unique()),
            fit_seconds=round(result.fit_seconds),
            date=f"{pd.Timestamp.now():%Y-%m-%d}",
            software=f"Word & Deed {__version__}",
        )
        if chosen == model_settings(opened) and not shelf.has(name, seeds + 1):
            report.save(shelf.report(name))
    return replace(result, report=report)


def _run(
    dataset: Dataset,
    tested: dict[str, list[str]],
    rows: Sequence[Entry],
    seeds: int,
    settings: Settings,
    workers: Workers,
    *,
    validation: bool = False,
) -> Benchmark:
    if seeds < 1:
        raise UserError(f"A benchmark needs at least one seed, not {seeds}.")
    wanted = []
    for protocol, labels in tested.items():
        for label, seed, row in product(labels, range(seeds), rows):
            changed = settings.changed(row.changes)
            wanted.append((Trial(protocol, label, seed, row.masked, row.polarity, row.model, changed, validation), row))
    outcomes = sweep(dataset, settings, list(dict.fromkeys(trial for trial, _ in wanted)), workers)

    def gathered(part: str) -> pd.DataFrame:
        tables = []
        for trial, row in wanted:
            table, about = getattr(outcomes[trial], part), {"protocol": trial.protocol, "tested": trial.session}
            tables.append(table[table["reading"] == row.reading].assign(model=row.name, seed=trial.seed, **about))
        return pd.concat(tables, ignore_index=True)

    predictions = None
    if workers.keep_predictions:
        predictions = gathered("predictions").filter(
            ["seed", *ROLLCALL_KEY, "member_id", "p_yea", "model", "predicted"]
        )
    papers = {"yang": YANG_YEARS, "mou-random": MOU_SESSIONS}
    as_published = all(
        protocol == ROLLING or tuple(labels) == papers.get(protocol, MOU_SESSIONS[1:])
        for protocol, labels in tested.items()
    )
    return Benchmark(
        tallies=gathered("tallies").rename(columns={"tested": "session"}).drop(columns="reading"),
        predictions=predictions,
        settings=settings,
        contrasts={row.name: row.against for row in rows if row.against},
        comparable=as_published and dataset.is_congress(dataset.sessions[0]) and not validation,
        fit_seconds=sum(outcome.tallies["fit_seconds"].iloc[0] for outcome in outcomes.values()),
    )
