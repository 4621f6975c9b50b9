"""The command that scores models, and runs the papers' experiments."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

import engine
from engine.commands.options import Changes, Csv, DatasetName, Encoder, Recipe, parsed, warn_if_fictional
from engine.errors import UserError
from engine.evaluation.experiments import CHANCES, EXPERIMENTS, PROTOCOLS, experiment_name
from engine.terminal import progress_bar, say, show

if TYPE_CHECKING:
    from engine.evaluation.benchmark import Benchmark

app = typer.Typer()

_SHOWN = ["protocol", "model", "subset", "accuracy", "accuracy_sd", "accuracy_low", "accuracy_high", "paper_accuracy"]
_SHOWN += ["macro_f1", "paper_macro_f1", "log_loss", "mse", "paper_mse"]
_OF_FORECASTS = ["calibration_error", "coverage", "brier", "base_brier"]


@app.command()
def benchmark(
    dataset: DatasetName,
    experiment: Annotated[str | None, Option(help=f"Any of {', '.join(EXPERIMENTS)}. By default, all.")] = None,
    protocol: Annotated[str | None, Option(help=f"In place of an experiment: {', '.join(PROTOCOLS)}.")] = None,
    model: Annotated[list[str] | None, Option(help="With a protocol: models, with commas. By default, all.")] = None,
    sessions: Annotated[str | None, Option(help="The test sessions, or years for yang, such as 113-115.")] = None,
    seeds: Annotated[int, Option(min=1, max=100, help="How many, counting from seed 0.")] = 1,
    validation: Annotated[bool, Option("--validation", help="Score the validation bills, to choose settings.")] = False,
    predictions: Annotated[Path | None, Option(dir_okay=False, help="Also write each prediction to this CSV.")] = None,
    save: Annotated[Path | None, Option(file_okay=False, help="Also write each experiment's report here.")] = None,
    jobs: Annotated[int | None, Option(min=1, help="Processes. By default one for each core, up to 8.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run the fits on this Dask cluster.")] = None,
    fresh: Annotated[bool, Option("--fresh", help="Fit again what an earlier run has stored.")] = False,
    encoder: Encoder = None,
    recipe: Recipe = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """Run the papers' experiments, or score models under one protocol. A stopped run resumes where it was."""
    import pandas as pd

    from engine.spreadsheet import to_csv

    if protocol is None and (model or sessions or validation or predictions):
        raise UserError("--model, --sessions, --validation and --predictions go with --protocol.")
    if protocol is not None and (experiment or save):
        raise UserError("--experiment and --save do not go with --protocol. An experiment has its own protocols.")
    chosen = parsed(changes, encoder=encoder, recipe=recipe)
    how: dict[str, Any] = {"seeds": seeds, "settings": chosen, "jobs": jobs, "scheduler": scheduler, "fresh": fresh}
    results: dict[str, Benchmark] = {}
    if protocol is not None:
        with progress_bar() as progress:
            models, keep = ",".join(model or ["all"]).split(","), predictions is not None
            results[protocol] = result = engine.benchmark(
                dataset,
                protocol,
                models,
                sessions=sessions,
                validation=validation,
                keep_predictions=keep,
                progress=progress,
                **how,
            )
        if predictions and result.predictions is not None:
            predictions.parent.mkdir(parents=True, exist_ok=True)
            predictions.write_bytes(to_csv(result.predictions).encode())
    for name in [] if protocol is not None else _experiments(dataset, experiment):
        with progress_bar() as progress:
            results[name] = result = engine.experiment(dataset, name, progress=progress, **how)
        if save and result.report:
            result.report.save(save / f"{name}.json")

    if csv:
        show(pd.concat(result.scores.assign(experiment=name) for name, result in results.items()), csv=True)
    for name, result in [] if csv else results.items():
        table = result.summary()
        table = table[~table["subset"].str.startswith(CHANCES)]
        table = table.filter(_SHOWN + _OF_FORECASTS * bool(table["coverage"].count())).dropna(axis="columns", how="all")
        table = table.sort_values(["protocol", "subset"], kind="stable")
        show(table, title=f"{name}: means of sessions, with the standard deviation of seeds and a 95% interval")
    warn_if_fictional(dataset)


def _experiments(dataset: str, typed: str | None) -> list[str]:
    """All, unless some are named, less those that the dataset lacks the data for."""
    from engine.evaluation.plans import plan

    if typed is not None and typed.strip().lower() != "all":
        return list(dict.fromkeys(map(experiment_name, typed.split(","))))
    opened, names = engine.open_dataset(dataset), []
    for name in EXPERIMENTS:
        try:
            names += [name] * bool(plan(opened, name))
        except UserError as error:
            if name == "mou":
                raise
            say(f"Leaving out {name}. {error}")
    return names
