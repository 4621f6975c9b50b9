"""A forecaster's answers as the tables that are stored, and that a what-if gives."""

import json
from collections.abc import Mapping

import numpy as np
import pandas as pd

from engine.features.forecast import REASONS, SIMILAR, SIMILAR_COLUMNS
from engine.features.forecast.ledger import Ledger
from engine.features.forecast.sheets import Sheet
from engine.models.forecast import Outlook
from engine.models.forecast.forecaster import Forecaster

_ASKED = ["chamber", "roll", "date", "bill", "subject", "kind", "required", "text", "sponsor", "offerer"]


def outlook(model: Forecaster, ledger: Ledger, sheet: Sheet, pins: Mapping[str, str] | None = None) -> Outlook:
    answer, (count, width) = model(sheet, pins), sheet.bench.shape
    questions = sheet.questions[_ASKED].assign(seated=sheet.seated, fitted=model.day, learned=model.learned)
    questions["cosponsors"] = sheet.cosponsors
    questions["holder"] = sheet.benches["bench"][sheet.benches["control.majority"] > 0].array
    questions = questions.assign(**{name: list(rows) for name, rows in vars(answer.draws).items()})
    questions["weights"] = list(answer.weights.astype(np.float32))
    past = ledger.rolls[SIMILAR_COLUMNS].take(np.unique(sheet.similar[sheet.similar >= 0]))
    past = past.assign(text=past["text"].str.slice(0, 200), date=past["date"].astype("str")).to_dict("index")
    questions["similar"] = [json.dumps([past[row] for row in rows if row >= 0]) for rows in sheet.similar]

    columns = ledger.members.get_indexer(sheet.seats["member_id"])
    seats = {
        "chamber": sheet.questions["chamber"].iloc[0],
        "roll": sheet.questions["roll"].array.repeat(width),
        "member_id": sheet.seats["member_id"].array.take(np.tile(np.arange(width), count)),
        "bench": pd.array(ledger.benches, dtype="str").take(sheet.bench.ravel()),
        "sitting": sheet.sitting.ravel(),
        "newcomer": sheet.newcomer.ravel(),
        "p_yea": answer.p_yea.astype(np.float32).ravel(),
        "turnout": answer.turnout.astype(np.float32).round(3).ravel(),
    }
    seats |= {name: answer.reasons[..., n].round(2).ravel() for n, name in enumerate(REASONS)}
    # A last row stands for no roll call.
    votes = np.pad(np.where(ledger.yea, 1, -1).astype(np.int8)[:, columns] * ledger.cast[:, columns], ((0, 1), (0, 0)))
    seats |= {f"similar_{n}": votes[sheet.similar[:, n]].ravel() for n in range(SIMILAR)}
    return Outlook(questions, pd.DataFrame(seats))
