"""Which sessions a protocol or an experiment tests, on any dataset."""

from engine.dataset.tables import Dataset
from engine.errors import UserError
from engine.evaluation import protocols
from engine.evaluation.experiments import EXPERIMENTS, HASHTAGS, ROLLING
from engine.evaluation.windows import Windows


def plan(dataset: Dataset, name: str) -> dict[str, list[str]]:
    """The sessions that an experiment tests under each protocol. A dataset of one session is split at random."""
    wanted = EXPERIMENTS[name].protocols
    if "mou-time" in wanted and len(protocols.test_sessions(dataset, "mou-random")) == 1:
        wanted = (ROLLING,) if ROLLING in wanted else ("mou-random",)
    tested = {protocol: test_sessions(dataset, protocol, []) for protocol in wanted}
    if name in (HASHTAGS, "sentiment"):
        for protocol, labels in tested.items():
            read = {
                label: [label] if protocol == "mou-random" else [protocols.session_before(dataset, label), label]
                for label in labels
            }
            tested[protocol] = [label for label in labels if all(dataset.rows("statements", s) for s in read[label])]
        if not all(tested.values()):
            raise UserError(f"The experiment {name} needs statements in each session, and {dataset.name} lacks them.")
    return tested


def test_sessions(dataset: Dataset, protocol: str, typed: list[str]) -> list[str]:
    """Those that are typed, singly or as ranges, or else the protocol's own."""
    if protocol == "yang":
        return Windows(dataset).test_years([piece for each in typed for piece in each.split(",")])
    usual = protocols.test_sessions(dataset, protocol)
    labels = list(dict.fromkeys(label for each in typed for label in dataset.sessions_in(each)))
    for label in [] if protocol in ("mou-random", ROLLING) else labels:
        protocols.session_before(dataset, label)
    return labels or usual
