import re

from engine.dataset.schema import KINDS
from engine.home import PROJECT
from engine.settings import Settings


def page(name):
    return (PROJECT / "docs" / name).read_text(encoding="utf-8")


def test_the_python_example_finds_the_leaders_nay(demo):
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("usage.md"), re.DOTALL)[1], names)
    assert demo.topics(names["leader"])["topic"].eq("#liftthewage").any()


def test_every_setting_and_kind_is_documented():
    assert [name for name in vars(Settings()) if f"`{name}`" not in page("model.md")] == []
    assert [kind for kind in KINDS if f"`{kind}`" not in page("data.md")] == []
