import re

from benchmarks.tables import with_tables
from engine.dataset.schema import KINDS
from engine.evaluation.experiments import EXPERIMENTS
from engine.home import PROJECT
from engine.models import MODELS
from engine.settings import Settings


def page(name):
    return (PROJECT / "docs" / name).read_text(encoding="utf-8")


def test_the_python_example_finds_the_leaders_nay(demo):
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("usage.md"), re.DOTALL)[1], names)
    assert demo.topics(names["leader"])["topic"].eq("#liftthewage").any()


def test_the_example_of_ones_own_model_is_scored_beside_ours(demo):
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("baselines.md"), re.DOTALL)[1], names)
    accuracy = names["scores"].query("subset == 'all'").set_index("model")["accuracy"]
    assert 50 < accuracy["OwnRecord"] < accuracy["sponsor-party"]


def test_the_benchmarks_tables_are_the_shipped_results():
    assert with_tables(page("benchmarks.md")) == page("benchmarks.md")
    assert [name for name in EXPERIMENTS if f"<!-- {name} -->" not in page("benchmarks.md")] == []


def test_every_setting_and_kind_is_documented():
    assert [name for name in vars(Settings()) if f"`{name}`" not in page("model.md")] == []
    assert [kind for kind in KINDS if f"`{kind}`" not in page("data.md")] == []
    assert [name for name in MODELS if f"`{name}`" not in page("model.md") + page("baselines.md")] == []
