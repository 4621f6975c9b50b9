import io
import subprocess
import sys

import pandas as pd
import pytest

import engine
from engine import cli
from engine.home import PROJECT
from engine.models.training import one_thread
from engine.store.reports import Report
from tests import parliament


@pytest.fixture
def worddeed(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["worddeed", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return run


def as_table(result):
    code, out, err = result
    assert code == 0, err
    return pd.read_csv(io.StringIO(out), dtype={"member_id": str, "session": str})


def test_import_and_datasets(worddeed, tables, tmp_path):
    folder = parliament.write(tables, tmp_path / "files")
    assert "1,500" in worddeed("import", "diet", folder)[1]
    assert "Nothing changed" in worddeed("import", "diet", folder)[1]
    listed = as_table(worddeed("datasets", "--csv"))
    assert list(listed) == ["dataset", "session", "members", "bills", "rollcalls", "votes", "statements"]
    assert listed.iloc[0].tolist() == ["diet", "9", 15, 30, 50, 750, 60]
    assert (listed["dataset"] == "demo").sum() == 3


def test_predict(worddeed, load, tables):
    tables["members"].loc[0, "name"] = "=1+1 [bold]\x1b[2J"
    load(tables)
    predict = ("predict", "test", "--session", "9", "--bill", "b. 3", "--model", "joint")
    deciding, amendment = as_table(worddeed(*predict, "--csv")), as_table(worddeed(*predict, "--roll", 5, "--csv"))
    assert {"member_id", "name", "party", "chamber", "roll", "p_yea", "vote"} <= set(deciding)
    assert (set(deciding["roll"]), set(amendment["roll"]), len(deciding)) == ({6}, {5}, 15)
    assert deciding["name"][0].startswith("'=1+1")
    _, out, err = worddeed(*predict, "--roll", 5)
    assert "=1+1 [bold]" in out and "\x1b[2J" not in out and "side issue" in err


def test_predict_forecasts_a_roll_call_an_unvoted_bill_and_a_draft(worddeed, demo):
    predict = ("predict", "demo", "--session", "2023-24")
    assert demo.forecast("SB151").finding() in worddeed(*predict, "--bill", "sb 151")[1]
    unvoted = as_table(worddeed(*predict, "--bill", demo.forecasts.unvoted.index[0], "--csv"))
    assert unvoted[["roll", "vote"]].isna().all(axis=None) and unvoted["p_yea"].between(0, 1).all()
    draft = (
        "--title",
        "Harbour dues",
        "--sponsor",
        "M104",
        "--cosponsor",
        "M112",
        "--pin",
        "M163=no",
        "--required",
        30,
    )
    typed = as_table(worddeed(*predict, *draft, "--csv"))
    same = demo.predict(title="Harbour dues", sponsor="M104", cosponsors=["M112"], pins={"M163": "nay"}, required=30)
    assert typed["p_yea"].tolist() == pytest.approx(same["p_yea"].tolist()) and set(typed["needed"]) == {30}


def test_benchmark(worddeed, load, tables, tmp_path):
    load(tables)
    options = ("--protocol", "mou-random", "--model", "majority,vote", "--sessions", "9-10", "--seeds", 2, "--jobs", 1)
    scores = as_table(worddeed("benchmark", "test", *options, "--predictions", tmp_path / "p.csv", "--csv"))
    assert list(scores)[:8] == ["protocol", "model", "session", "seed", "subset", "accuracy", "macro_f1", "fit_seconds"]
    scores = scores.query("subset == 'all'")
    assert len(scores) == 8

    predictions = pd.read_csv(tmp_path / "p.csv", dtype={"member_id": str, "session": str}).merge(tables["votes"])
    right = (predictions["p_yea"] >= 0.5) == (predictions["vote"] == "yea")
    again = 100 * right.groupby([predictions[key] for key in ("model", "session", "seed")]).mean()
    assert again.to_dict() == pytest.approx(scores.set_index(["model", "session", "seed"])["accuracy"].to_dict())


def test_benchmark_runs_every_experiment_that_the_data_allows(worddeed, load, tables, tmp_path):
    load({name: tables[name].query("session == '9'") for name in ("members", "rollcalls", "votes")})
    code, out, err = worddeed("benchmark", "test", "--jobs", 1, "--save", tmp_path / "saved")
    assert code == 0 and "lstm-gcn 75%" in out and "Leaving out yang" in err
    assert sorted(path.stem for path in (tmp_path / "saved").iterdir()) == ["ablation", "cold-start", "forecast", "mou"]
    report = Report.load(tmp_path / "saved" / "mou.json")
    assert report.command == "worddeed benchmark test --experiment mou --seeds 1" and "torch" in report.hardware[0]


def test_gaps_and_dismiss(worddeed, demo):
    session = ("demo", "--session", "2023-24")
    cases = as_table(worddeed("gaps", *session, "--bill", "sb 151", "--csv"))
    assert cases[["bill", "chamber", "vote", "kind", "hashtags"]].values.tolist() == [
        ["SB151", "Senate", "nay", "procedural", "#liftthewage"]
    ]
    assert {"member_id", "name", "roll", "score", "evidence"} <= set(cases)
    case = ("--bill", "SB151", "--member", cases["name"].item())
    worddeed("dismiss", *session, *case, "--note", "=1+1")
    assert as_table(worddeed("gaps", *session, *case, "--csv")).empty
    assert as_table(worddeed("gaps", *session, *case, "--csv", "--dismissed"))["dismissal_note"].item() == "'=1+1"
    worddeed("dismiss", *session, *case, "--restore")
    assert as_table(worddeed("gaps", *session, "--rates", "session", "--csv"))["cases"].iloc[-1] == 8
    assert len(as_table(worddeed("gaps", *session, *case, "--csv"))) == 1


def test_cold_start(worddeed, load, tables):
    load(tables)
    # On one thread, as the benchmark below is, since two round differently.
    with one_thread():
        scores = as_table(worddeed("cold-start", "test", "--session", 10, "--ratios", "0, 40%", "--seeds", 2, "--csv"))
    assert list(scores)[:7] == ["ratio", "model", "seed", "accuracy", "macro_f1", "masked_accuracy", "masked_log_loss"]
    assert len(scores) == 12 and set(scores["model"]) == {"party", "vote", "joint"}
    assert scores.groupby("ratio")["masked_members"].max().to_dict() == {0: 0, 0.4: 6}
    assert scores["masked_log_loss"].isna().equals(scores["ratio"] == 0)
    # With nobody masked, a trial is the benchmark.
    benchmark = engine.benchmark("test", "mou-random", "joint", sessions=[10], seeds=2, jobs=1).scores
    benchmark = benchmark.query("subset == 'all'")["accuracy"]
    assert scores.query("ratio == 0 and model == 'joint'")["accuracy"].tolist() == pytest.approx(benchmark.tolist())


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train nowhere --session 9", "no dataset 'nowhere'"),
        ("train test --session 11", "Its sessions are 9, 10"),
        ("train test --session 9 --set k=0", "k must be at least 1"),
        ("train test --session 9 --recipe slow", "fast or paper"),
        ("predict test --session 9 --bill B99", "no bill 'B99'"),
        ("predict test --session 9 --bill B30 --model joint", "B30 had no roll call"),
        ("predict test --session 9 --bill B1 --roll 9", "B1 had no roll call 9"),
        ("predict test --session 9 --bill B1 --chamber Lords", "The chambers are Diet"),
        ("predict test --session 9 --bill B1 --model oracle", "The models are"),
        ("benchmark test --protocol mou-time --model vote --sessions 9", "no session before 9"),
        ("cold-start test --session 9 --across", "no session before 9"),
        ("cold-start test --session 9 --newcomers", "nothing says who was new"),
        ("cold-start test --session 9 --ratios 0,1", "from 0 to 0.9"),
        ("cold-start test --session 9 --ratios nan", "from 0 to 0.9"),
        ("cold-start test --session 9 --ratios half", "written as 0,0.25"),
        ("cold-start test --session 9 --seeds 1000", "from 1 to 200 trials"),
        ("cold-start test --session 9 --ratios 0.5 --member 001", "either shares"),
        ("cold-start test --session 9 --member zoë", "names 15 members"),
        ("gaps test --session 9 --kind lie", "The kinds are reversal"),
        ("gaps test --session 9 --bill ZZ9", "no bill 'ZZ9'"),
        ("dismiss test --session 9 --bill B1", "Name either a member"),
        ("export test --session 9 --out x --format eps", "The format is pdf, svg, png"),
        ("export test --session 9 --out x --label nobody", "no member 'nobody'"),
        ("benchmark test --protocol yang", "over five years"),
        ("benchmark test --experiment nothing", "The experiments are"),
        ("benchmark test --model vote", "go with --protocol"),
        ("benchmark test --protocol mou-time --model vote,gpt", "no model 'gpt'"),
        ("benchmark test --protocol other --model vote", "The protocols are"),
        ("import test no/such/file.csv", "no file or folder"),
    ],
)
def test_a_mistake_gets_one_sentence(command, message, worddeed, load, tables):
    load(tables)
    code, out, err = worddeed(*command.split())
    assert (code, out, err.count("\n")) == (1, "", 1) and message in err


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True, cwd=PROJECT
        ).stdout.split()
    )


def test_each_use_imports_only_what_it_needs(demo):
    assert not modules_after("import engine.cli") & {"pandas", "torch"}
    cached = (
        "import engine; s = engine.open_session('demo', '2023-24').train(); s.map(layout='umap');"
        "s.forecast('SB151').shell;"
        "s.predict('SB151'); s.gaps.drivers(s.gaps.cases().iloc[0]); s.gaps.rates()"
    )
    assert not modules_after(cached) & {"torch", "transformers", "umap", "streamlit", "sklearn"}
    training = "import engine.pipeline.folds, engine.pipeline.map, engine.pipeline.across, engine.evaluation.benchmark"
    assert not modules_after(training) & {"streamlit", "plotly", "umap"}
