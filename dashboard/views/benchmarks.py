"""Benchmarks: the papers' experiments, run again."""

from functools import partial

import streamlit as st

from dashboard import scope, show, training, widgets
from dashboard.widgets import plain
from engine.evaluation.experiments import EXPERIMENTS
from engine.evaluation.plans import plan
from engine.exhibits.benchmarks import Results
from engine.store import jobs
from engine.store.reports import SHIPPED, Report, Shelf

dataset = scope.session().run.dataset
st.title("How well does each model do?", anchor=False)
with st.container(horizontal=True, vertical_alignment="bottom"):
    titles = {name: experiment.title for name, experiment in EXPERIMENTS.items()}
    name = widgets.choice("Experiment", "experiment", titles, default="mou", width=460)
    source = widgets.switch("Results", "results", {"shipped": "On the US Congress", "own": "On this dataset"})
    if source == "own":
        seeds = int(widgets.choice("Seeds", "seeds", ["1", "2", "3", "5", "10"], default="1", width=100))

if source == "own":
    shelf, tested = Shelf(dataset), plan(dataset, name)
    fits = seeds * len(EXPERIMENTS[name].entries) * sum(map(len, tested.values()))
    arguments = ("benchmark", f"--experiment={name}", f"--seeds={seeds}", "--", dataset.name)
    note = (
        f"That is up to {widgets.counted(fits, 'fit')}, at about ten seconds each on a Congress. It goes on if you "
        "leave the page, and a run that is stopped resumes where it was."
    )
    start, is_done = partial(jobs.launch, shelf, "engine", *arguments), partial(shelf.has, name, seeds)
    if not training.offer(training.Work(shelf, "Benchmarking", is_done, start), "Run the experiment", note):
        st.stop()
report = Report.load(shelf.report(name) if source == "own" else SHIPPED / f"{name}.json")
if report is None:
    st.info("No results of this experiment came with the project. Run it on this dataset.")
    st.stop()

results = Results(report)
st.markdown(f"#### {plain(results.finding())}", anchors=False)
if report.fictional:
    st.caption("This legislature is fictional, so these figures are no evidence of accuracy.")
elif source == "shipped":
    st.caption("These results came with the project. They are of real votes, whichever dataset is chosen above.")
show.figure(results.figure())
for title, table in results.tables():
    show.table(table, title, rows=16)

st.code(report.command, language=None, wrap_lines=True)
st.caption(
    plain(
        f"{report.software} on {report.date}, with {'; '.join(report.hardware)}. "
        f"The fits took {widgets.counted(max(1, round(report.fit_seconds / 60)), 'minute')} in all."
    )
)
with st.expander("How these are measured, and what differs from the papers"):
    st.markdown(
        """
Except under **Every roll call**, each bill counts once, by its last roll call. A score is a mean of sessions, or of
years, and then of seeds. Votes on one bill are not independent, so an interval comes from drawing whole bills again. A
row such as **joint - vote** is a difference on the same votes. A vote is **contested** if the losing side had a tenth
of the yeas and nays.

- **The text is not theirs.** A model here reads a summary only if it is dated before the vote, so most bills have just
  a title and the roll call's description.
- **The tweets are not theirs**, and are thin for the House after April 2017.
- **Yang et al.'s bills are not theirs.** Ours are the House's, by the year of their last roll call.
- **The word vectors are not GloVe.** The text encoder gives each word its vector, and texts are cut at 64 words.
- **Every model is fitted again** on its validation bills too, once they have said when to stop.
- **`vote` and `joint` have more than the paper's model**: counts of sponsors, and precedents. The ablation and the
  sweep of tone turn precedents off.
- **`triplet` also reads a bill's sponsors.** `triplet-text` reads only its text, as the paper's model does.
- **`forecast` is told more than any other model**: the question, who offers it, and every vote up to the day before.
  Under **Every roll call**, the others are fitted on the session before, and are not told the question.
- **A row that ends in `-true` is an upper bound.** It is told each roll call's true ratio.

In the sweep of tone, a row such as 0.7 learns only from hashtags whose commoner tone has that share of their posts. In
the ablation, `cosponsors`, `similar`, `cooccurs`, `signs`, `uses` and `matches` are the paper's relations R1 to R6,
`leads` ties a bill to its main sponsor, and the context is the counts of sponsors.
"""
    )
