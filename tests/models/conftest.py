import pytest

from engine.evaluation import protocols
from engine.features.encoder import Encoder
from engine.features.topics import find_topics
from engine.models.joint import fit_joint
from engine.settings import Settings
from tests import parliament


@pytest.fixture
def across(load, tables):
    """Evidence from session 9, and the record of session 10."""
    dataset, settings = load(tables), Settings().changed(parliament.QUICK)
    topics = find_topics(dataset.table("statements", "9"), settings, Encoder(settings))
    split = protocols.split(*protocols.periods(dataset, "mou-time", "10"), topics, seed=0)
    return split.evidence, split.test


@pytest.fixture
def fit(across):
    def fit(*, evidence=across[0], using=fit_joint, seed=0, **changes):
        settings = Settings().changed(parliament.QUICK | changes)
        return using(evidence, settings, Encoder(settings), seed)

    return fit
