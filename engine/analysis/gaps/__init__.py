"""Where what members said and how they voted did not match (Mou et al. 2021, section 5.3)."""

KINDS = ("reversal", "credit", "procedural")
#: What names one member's deciding vote.
BALLOT = ["member_id", "bill", "chamber"]
#: The days before a vote, and after it, whose posts are set against it.
BEFORE, AFTER = 180, 120
#: The least weight at which a post counts as a stance.
SURE = 0.3
#: The column of members that marks floor leaders.
LEADER = "floor_leader"
