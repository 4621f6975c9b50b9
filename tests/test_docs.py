import re
import shlex

from typer.testing import CliRunner

from benchmarks.tables import with_tables
from engine.cli import app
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


def test_the_walkthroughs_commands_run_on_the_demo(demo):
    commands = re.findall(r"^worddeed (\w+ demo .*)", page("walkthrough.md"), re.MULTILINE)
    gaps, forecast = (CliRunner().invoke(app, shlex.split(command)).stdout for command in commands)
    assert "procedural" in gaps and "It needs a simple majority" in forecast


def test_every_link_between_pages_leads_somewhere():
    pages = [PROJECT / "README.md", *(PROJECT / "docs").glob("*.md")]
    for source in pages:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", source.read_text(encoding="utf-8")):
            path = source.parent / target if target else source
            assert path.is_file(), (source.name, target)
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
