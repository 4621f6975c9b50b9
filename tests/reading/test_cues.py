import numpy as np
import pytest

from engine.reading.cues import stance

FOR = """i strongly support the §
proud to cosponsor the §
today i voted yes on § to protect our rivers
i will be voting for the bipartisan §
i urge my colleagues to pass the §
the senate must pass § now
the § has my full support
the § is a big win for farmers
the § will help small towns
i joined 40 of my colleagues in supporting §
thrilled to announce $ 2m in funding from the § for our harbour
the house takes up § today . i'm voting yes
the § is up . i support it
i oppose the ¤ . i support the §
we can't wait . let 's pass the §
i would never vote against the §
i am in favor of §
count me as a yes on §
the § deserves to pass
we need § passed
i love the §
i'm not only supporting the §
i look forward to voting for §
glad the § is bringing new jobs to our town"""
AGAINST = """i oppose the §
i cannot in good conscience vote for the §
i do not support §
i won't be voting for §
i voted no on § because it is bad for jobs
vote no on §
the § is a disaster
the disastrous $ 2 trillion § is on the floor
the § is not a good bill
the § would cost up to a million jobs
§ will not get my vote
we must stop the §
i support the ¤ but i will vote against the §
the § ? no thanks . i am a hard no
i urge my colleagues to reject this bill . §
i will fight the § every step of the way
the § goes too far"""
NEITHER = """the house votes on the § today
republicans voted against the §
my opponent supports the §
do you support the § ?
i support the amendment to the §
i oppose efforts to repeal the §
i support a strong §
the threat to veto § is irresponsible
opposing § is like hanging up on a friend
i voted for § . i oppose §
some say the § is a disaster
they claim that the § will help
proud of our team . § hearing at noon
i originally supported the §
democrats say we must pass the §
vote for the § and i will run against you
proud of my colleagues for keeping dollars out of the §"""


@pytest.mark.parametrize(("lines", "sign"), [(FOR, 1), (AGAINST, -1), (NEITHER, 0)], ids=["for", "against", "neither"])
def test_stances(lines, sign):
    assert [line for line in lines.split("\n") if np.sign(stance(f"{line} .").value) != sign] == []


def test_a_condition_weakens_support():
    assert 0 < stance("i support the § if it is paid for .").value < stance("i support the § .").value


def test_a_hashtag_takes_a_call_or_plain_words():
    assert stance("it is time to § .", is_topic=True).value > 0
    assert stance("their § proposal would kill jobs .", is_topic=True).value < 0
    assert stance("§ is important . i support § efforts .", is_topic=True).value == 0
