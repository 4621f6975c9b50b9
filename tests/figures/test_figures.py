from collections import Counter

import pytest
from scipy.spatial.distance import pdist

from engine.analysis.rollcall import actual_tally, predicted_tally
from engine.figures.members import COLOURINGS, member_map
from engine.figures.rollcall import chance_strip, hemicycle, model_comparison, seat_chart


@pytest.fixture
def ballots(demo):
    return demo.ballots("Senate", demo.predict("SB151")["roll"][0])


@pytest.mark.parametrize("seats", [2, 7, 15, 100, 435, 650])
def test_every_member_has_a_seat_of_their_own(seats):
    places, gap = hemicycle(seats)
    assert len(places) == seats and pdist(places).min() > 0.8 * gap


def test_seats_show_the_tallies_with_left_on_the_left(demo, ballots):
    for actual, tally in ((True, actual_tally(ballots)), (False, predicted_tally(ballots, "joint"))):
        left, right = (
            t for t in seat_chart(ballots, demo.run.dataset.settings, "joint", actual=actual).data if t.customdata
        )
        assert Counter(left.marker.symbol + right.marker.symbol) == {"circle": tally.yea, "circle-open": tally.nay}
        assert left.marker.color == demo.run.dataset.settings.parties["Harbour"].colour
        assert left.x.mean() < 0 < right.x.mean()


def test_every_figure_says_it_is_fictional_and_keeps_names_as_text(demo, ballots):
    settings, name = demo.run.dataset.settings, "<a href='x'>Ann</a>"
    ballots, members = ballots.assign(label=name), demo.map().assign(label=name)
    figures = [seat_chart(ballots, settings, "joint", actual=True), chance_strip(ballots, settings, "vote")]
    figures += [model_comparison(ballots, settings)]
    figures += [member_map(members, settings, colour=colour, chosen=members.head(1)) for colour in COLOURINGS]
    for figure in figures:
        assert figure.layout.annotations[-1].text == "Fictional data"
        assert "<a " not in str(figure.to_dict()) and "&lt;a " in str(figure.to_dict())
