"""The exhibits of the Benchmarks page, from an experiment's report."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from engine.dataset.settings import DatasetSettings
from engine.evaluation.experiments import CHANCES, HASHTAGS, KIND, ROLLING
from engine.exhibits import Exhibit
from engine.figures import charts
from engine.figures.benchmarks import dots
from engine.figures.forecast import calibration
from engine.figures.style import framed, looks
from engine.models import FORECAST
from engine.store.reports import Report

_TITLES = {
    ("mou-random", "all"): "Within a session",
    ("mou-time", "all"): "On the next session",
    ("mou-time", "seen"): "On the next session, members seen in training",
    ("yang", "all"): "Yea, nay or not voting, a year ahead",
    ("yang", "dissenters"): "The 5% of members who most often leave their party",
    (ROLLING, "all"): "Every roll call",
    (HASHTAGS, "all"): "Who uses the next session's popular hashtags",
}
#: The experiments whose every row is compared with the first.
_OF_CHANGES = ("ablation", "sentiment")
_BESIDE = {"contested": "Contested", "lopsided": "Near-unanimous", "masked": "Masked members"}


@dataclass(frozen=True)
class Results:
    report: Report

    def finding(self) -> str:
        rows = self._rows(self._protocols[-1], "all")
        name, changes = self.report.experiment, rows[_is_change(rows)]
        if name in _OF_CHANGES:
            clear = changes[(changes["accuracy_low"] > 0) | (changes["accuracy_high"] < 0)]
            return (
                f"For {len(changes) - len(clear)} of {len(changes)} changes, the interval includes no effect at all. "
                f"The largest moves accuracy by {changes['accuracy'].abs().max():.2f} points."
            )
        score = rows[~_is_change(rows)].set_index("model")["accuracy"]
        if name == "cold-start":
            return (
                f"With three quarters of the members masked, joint scores {score['joint 75%']:.1f} and lstm-gcn "
                f"{score['lstm-gcn 75%']:.1f}. With none, {score['joint 0%']:.1f} and {score['lstm-gcn 0%']:.1f}."
            )
        if name == FORECAST:
            own, before = (
                rows.set_index("model").loc[FORECAST],
                self._rows(self._protocols[0], "all").set_index("model"),
            )
            theirs = f", and {before['accuracy'][FORECAST]:.1f}% under the paper's protocol" * (
                len(self._protocols) > 1
            )
            return (
                f"The forecast gets {own['accuracy']:.1f}% of votes right on all roll calls{theirs}. "
                f"Its 80% interval held the yeas on {own['coverage']:.0f}% of roll calls."
            )
        own, plain = {"mou": ("joint", "sponsor-party"), "yang": ("triplet-text", "sponsor-party")}.get(
            name, ("joint", "never")
        )
        paper = rows.set_index("model").get("paper_accuracy", {}).get(own)
        published = "" if paper is None else f", where the paper has {paper:.1f}%"
        more = f" Told the sponsors too, it gets {score['triplet']:.1f}%." if name == "yang" else ""
        rule = f"The plain rule “{plain}” gets {score[plain]:.1f}%."
        return f"The {own} model gets {score[own]:.1f}% right{published}.{more} {rule}"

    def figure(self) -> Exhibit:
        protocol, name = self._protocols[-1], self.report.experiment
        rows, settings = self._rows(protocol, "all"), DatasetSettings(fictional=self.report.fictional)
        if name == "cold-start":
            figure, what = _masking(rows, settings), "Accuracy against the share of members masked"
        elif name == FORECAST:
            rows = self._starting(CHANCES).sort_values(["model", "mean_chance"])
            figure, what = calibration(rows, settings), "The share of yeas against the chance given, in ten bins"
        elif name in _OF_CHANGES:
            rows = _changes(rows)
            figure = dots(rows, "accuracy", settings, title="Change in accuracy (points)", zero=True)
            what = "The change in accuracy from " + (
                "the whole network" if name == "ablation" else "using every hashtag"
            )
        else:
            rows = rows[~_is_change(rows)]
            figure, what = dots(rows, "accuracy", settings, title="Accuracy (%)"), "Accuracy"
        return self._exhibit("figure", f"{_TITLES[protocol, 'all']}. {what}.", rows, figure=figure)

    def tables(self) -> Iterator[tuple[str, Exhibit]]:
        """Each with its title."""
        for (protocol, subset), title in _TITLES.items():
            is_main = subset == "all" or self.report.experiment in ("mou", "yang")
            if is_main and len(rows := self._rows(protocol, subset)):
                yield title, self._scores(f"{protocol}-{subset}", title, rows)
        if ROLLING in self._protocols:
            yield from self._of_forecasts()
        ratios = self.report.summary.query("(model.str.startswith('ratio-') or model == 'triplet') and subset == 'all'")
        if len(ratios):
            columns = {"model": ("Model", ""), "mse": ("Squared error", ".4f"), "mse_sd": ("SD of seeds", ".4f")}
            columns |= {"interval": ("95% interval", ""), "paper_mse": ("Published", ".4f")}
            rows, title = ratios.assign(interval=_interval(ratios, "mse", ".4f")), "The ratio of the three votes"
            yield title, self._exhibit("ratios", f"{title}: mean squared error.", rows, columns=columns)

    def _of_forecasts(self) -> Iterator[tuple[str, Exhibit]]:
        kinds = self._starting(KIND)
        others = kinds[kinds["model"] != FORECAST].pivot(index="subset", columns="model", values="accuracy")
        rows = pd.concat([self._rows(ROLLING, "all"), kinds]).query("model == @FORECAST")
        overall = self._rows(ROLLING, "all").set_index("model")["accuracy"]
        others.loc["all"] = overall.reindex(others.columns)
        rows = rows.join(others, on="subset").sort_values("rollcalls", ascending=False, kind="stable")
        rows["kind"] = rows["subset"].str.removeprefix(KIND).str.replace("_", " ").str.capitalize()
        columns = {
            "kind": ("Question", ""),
            "rollcalls": ("Roll calls a session", ".0f"),
            "accuracy": ("Accuracy", ".1f"),
        }
        columns |= {name: (name, ".1f") for name in others} | {"calibration_error": ("Calibration error", ".3f")}
        columns |= {
            "coverage": ("80% interval held", ".1f"),
            "brier": ("Brier", ".3f"),
            "base_brier": ("Base rate's", ".3f"),
        }
        caption = (
            "The forecast by kind of question, beside other models' accuracy. Brier scores are of the chance of "
            "passing, and the base rate is the test session's own for that chamber and kind."
        )
        yield "By kind of question", self._exhibit("by-kind", caption, rows, columns=columns)

    def _starting(self, prefix: str) -> pd.DataFrame:
        rows = self.report.summary
        return rows[rows["subset"].str.startswith(prefix) & ~_is_change(rows) & (rows["protocol"] == ROLLING)]

    @property
    def _protocols(self) -> list[str]:
        return list(self.report.sessions)

    def _rows(self, protocol: str, subset: str) -> pd.DataFrame:
        rows = self.report.summary
        rows = rows[(rows["protocol"] == protocol) & ~rows["model"].str.startswith("ratio-")]
        beside = rows.pivot(index="model", columns="subset", values="accuracy").filter(_BESIDE)
        rows = rows[rows["subset"] == subset]
        rows = rows.join(beside, on="model") if subset == "all" else rows
        if self.report.experiment == "sentiment":
            rows = rows.assign(model=rows["model"].str.replace(r"0\.(\d)", r"\g<1>0% of one tone", regex=True))
        return rows.assign(model=rows["model"].str.replace(r"-true$", "-true (upper bound)", regex=True))

    def _scores(self, name: str, title: str, rows: pd.DataFrame) -> Exhibit:
        caption = f"{title}, as percentages."
        if self.report.experiment in _OF_CHANGES:
            rows = pd.concat([rows.head(1), _changes(rows)])
            caption += " Each row after the first is a change from it."
        numbers = {"accuracy": "Accuracy", "accuracy_sd": "SD of seeds", "interval": "95% interval"}
        numbers |= {"paper_accuracy": "Published", "macro_f1": "Macro F1", "paper_macro_f1": "Published F1"} | _BESIDE
        columns = {"model": ("Model", "")} | {key: (heading, "z.2f") for key, heading in numbers.items()}
        columns["interval"] = ("95% interval", "")
        rows = rows.assign(interval=_interval(rows, "accuracy", "z.2f"))
        return self._exhibit(name, caption, rows, columns=columns)

    def _exhibit(
        self,
        name: str,
        caption: str,
        rows: pd.DataFrame,
        *,
        figure: go.Figure | None = None,
        columns: dict[str, tuple[str, str]] | None = None,
    ) -> Exhibit:
        report, protocol = self.report, rows["protocol"].iloc[0]
        tested = report.sessions[protocol]
        span = tested[0] if len(tested) == 1 else f"{tested[0]} to {tested[-1]}"
        source = f"{report.data}, tested on {span}, at {report.seeds} seed{'s' * (report.seeds > 1)}."
        rows = rows.dropna(axis="columns", how="all").reset_index(drop=True)
        return Exhibit(
            f"benchmark-{self.report.experiment}-{name}",
            f"{caption} Intervals are from a bootstrap over {'hashtags' if protocol == HASHTAGS else 'bills'}. "
            f"{source}{' Fictional data.' * report.fictional}",
            rows,
            figure,
            {key: shown for key, shown in (columns or {}).items() if key in rows},
            origin={key: value for key, value in vars(self.report).items() if key != "summary"},
        )


def _masking(rows: pd.DataFrame, settings: DatasetSettings) -> go.Figure:
    parts = rows["model"].str.extract(r"(.*) (\d+)%")
    table = rows.assign(model=parts[0], share=parts[1].astype(int) / 100)
    table = table.rename(columns={"accuracy_low": "low", "accuracy_high": "high"})
    xaxis = {"title": "Share of members masked", "tickformat": ".0%", "tickvals": table["share"].unique()}
    lines = charts.lines(table, "share", "accuracy", "model", looks(table["model"].unique()))
    return framed(lines, settings, height=380, xaxis=xaxis, yaxis={"title": "Accuracy (%)"})


def _is_change(rows: pd.DataFrame) -> pd.Series:
    return rows["model"].str.contains(" - ")


def _changes(rows: pd.DataFrame) -> pd.DataFrame:
    changes = rows[_is_change(rows)]
    return changes.assign(model=changes["model"].str.split(" - ").str[0])


def _interval(rows: pd.DataFrame, metric: str, spec: str) -> list[str]:
    ends = zip(rows[f"{metric}_low"], rows[f"{metric}_high"], strict=True)
    return [f"{low:{spec}} to {high:{spec}}" for low, high in ends]
