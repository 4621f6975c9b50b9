"""Figures as the papers print them."""

#: The Congresses of Mou et al.'s experiments.
MOU_SESSIONS = ("112", "113", "114", "115")

#: Mou et al. (2021), Table 1: accuracy and macro F1 by (protocol, model, subset).
MOU_TABLE_1 = {
    ("mou-random", "majority", "all"): (77.48, 43.62),
    ("mou-random", "vote", "all"): (90.22, 84.92),
    ("mou-random", "joint", "all"): (91.84, 86.73),
    ("mou-time", "majority", "seen"): (76.16, 43.21),
    ("mou-time", "vote", "seen"): (89.90, 84.72),
    ("mou-time", "joint", "seen"): (90.52, 85.91),
    ("mou-time", "majority", "all"): (77.40, 43.62),
    ("mou-time", "vote", "all"): (89.76, 84.35),
    ("mou-time", "joint", "all"): (90.61, 85.45),
}
