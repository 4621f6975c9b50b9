"""The exhibits of one forecast."""

from dataclasses import dataclass
from itertools import compress

import pandas as pd

from engine.analysis import rollcall
from engine.analysis.names import shortened
from engine.analysis.what_if import WhatIf
from engine.congress import cite_bill
from engine.exhibits import MEMBER, WHO, Exhibit
from engine.figures import charts
from engine.figures.forecast import tally_chart, whip_chart
from engine.figures.style import looks
from engine.studies.forecasts import Forecast

_MOST_BARS = 60


@dataclass(frozen=True)
class Outlooks:
    forecast: Forecast

    def whip_count(self) -> Exhibit:
        counts, odds = self.forecast.whip_count(), self.forecast.odds
        caption = (
            f"The whip count for {self._what}, against the {odds.needed} yeas needed. A firm vote has a chance of "
            f"90% or more, and a leaning one of 65%. {self._how}"
        )
        figure = whip_chart(counts, odds.needed, self.forecast.session.run.dataset.settings)
        return Exhibit("whip-count", caption, counts.assign(needed=odds.needed), figure)

    def tally(self) -> Exhibit:
        forecast, tallies = self.forecast, self.forecast.odds.tallies
        step = int(forecast.question["seated"]) // _MOST_BARS + 1
        # A bin starts at the majority, so that none lies across it.
        first = tallies["yeas"] - (tallies["yeas"] - forecast.odds.needed) % step
        bins = tallies.groupby([first.rename("from"), "carries"])["chance"].sum().reset_index()
        bins = bins.assign(to=bins["from"] + step - 1, yeas=bins["from"] + (step - 1) / 2)
        counted = rollcall.counted(forecast.members)
        actual = rollcall.actual_tally(counted).yea if len(counted) else None
        caption = f"The distribution of the yeas on {self._what}: {forecast.finding()}. {self._how}"
        return Exhibit("tally", caption, bins, tally_chart(bins, actual, forecast.session.run.dataset.settings))

    def members(self) -> Exhibit:
        members = self.forecast.members.sort_values("p_yea", ascending=False, kind="stable")
        notes = {"Pinned": members["pinned"].notna(), "Newcomer": members["newcomer"]}
        notes["Not expected to vote"] = ~members["member_id"].isin(self.forecast.expected["member_id"])
        members["note"] = [", ".join(compress(notes, row)) for row in zip(*notes.values(), strict=True)]
        columns = MEMBER | {"p_yea": ("Chance of a yea", ".0%"), "band": ("Forecast", ""), "vote": ("Vote", "")}
        columns |= {"reasons": ("Main reasons", ""), "note": ("Note", "")}
        shown = {name: how for name, how in columns.items() if members[name].astype("str").str.len().max() > 0}
        data = members[[*WHO, "label", "roll", "turnout", *list(columns)[1:]]]
        return Exhibit("forecast", f"Each member's forecast for {self._what}. {self._how}", data, columns=shown)

    def reasons(self, member_id: str) -> Exhibit:
        effects = self.forecast.reasons(member_id)
        effects["toward"] = (effects["effect"] > 0).map({True: "Toward yea", False: "Toward nay"})
        sides = looks(["Toward nay", "Toward yea"])
        xaxis, settings = {"title": "Effect on the log odds of a yea"}, self.forecast.session.run.dataset.settings
        figure = charts.bars(effects, "reason", "effect", settings, xaxis=xaxis, group="toward", groups=sides)
        caption = f"What moved the forecast for {self._who(member_id)} on {self._what}. These are the model's reasons."
        return Exhibit("reasons", caption, effects, figure)

    def similar(self, member_id: str) -> Exhibit:
        past, run = self.forecast.similar(member_id), self.forecast.session.run
        number = past["bill"].map(cite_bill if run.dataset.is_congress(run.session) else str, na_action="ignore")
        text = shortened(past["text"].astype("str"), 120)
        past = past.assign(about=(number.astype("str") + ", ").fillna("") + text, date=pd.to_datetime(past["date"]))
        past["vote"] = past["vote"].fillna("none")
        columns = {"vote": ("Vote", ""), "date": ("Date", "%Y-%m-%d"), "kind": ("Question", ""), "about": ("Bill", "")}
        caption = (
            f"The votes of {self._who(member_id)} on the past bills whose words are most like those of {self._what}."
        )
        return Exhibit("similar-bills", caption, past, columns=columns)

    def _who(self, member_id: str) -> str:
        return self.forecast.session.directory.member(member_id)["label"]

    @property
    def _what(self) -> str:
        forecast, asked = self.forecast, self.forecast.question
        unheld = f"{asked['chamber']}, {asked['kind'].replace('_', ' ')}"
        return f"{forecast.label} ({unheld if forecast.vote is None else forecast.vote['label']})"

    @property
    def _how(self) -> str:
        supposed = self.forecast.measure is not None and self.forecast.changes != WhatIf()
        day = self.forecast.question["date"]
        how = f"{'A what-if' if supposed else 'Forecast'} from what was public before {day:%Y-%m-%d}."
        return " ".join([how, *self.forecast.cautions])
