import pandas as pd
import pytest

from engine.dataset.deciding import deciding_votes


@pytest.mark.parametrize(
    ("history", "deciding"),
    [
        ([("amendment", True), ("passage", True), ("reconsider", True)], 2),
        ([("passage", True), ("concur", True), ("instruct", False)], 2),
        ([("proceed", True), ("cloture", False), ("amendment", False)], 2),
        ([("passage", True), ("cloture", True)], 1),
        ([("passage", True), ("table", True)], 1),
        ([("proceed", True), ("table", True)], 2),
        ([("cloture", True), ("amendment", True)], 1),
        ([("passage", True), ("motion", True)], 2),
        ([("passage", True), *[("motion", True)] * 5], 1),
        ([("other", None), ("other", None)], 2),
    ],
)
def test_the_last_vote_that_passed_or_blocked_a_bill(history, deciding):
    rollcalls = pd.DataFrame(history, columns=["kind", "passed"]).astype({"passed": "boolean"})
    rollcalls = rollcalls.assign(bill="B1", chamber="Diet", roll=rollcalls.index + 1, date=pd.Timestamp("2020-01-01"))
    assert deciding_votes(rollcalls)["roll"].tolist() == [deciding]
