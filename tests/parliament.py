"""A small invented parliament of three parties in one chamber, over two sessions."""

import numpy as np
import pandas as pd

QUICK = {"encoder": "hashing", "max_epochs": "10", "map_epochs": "10", "min_topic_uses": "3", "hidden_dim": "16"}

PARTIES = ("Red", "Green", "Blue")
WORDS = ("wages unions housing", "forests rivers climate", "taxes markets defence")
TAGS = ("#wages #homes", "#trees #rivers", "#lowtax #markets")


def tables():
    """Session `9` comes before session `10`, in which two members are new. Parties back their own bills."""
    rng = np.random.default_rng(0)
    rows = {name: [] for name in ("members", "rollcalls", "votes", "bills", "sponsors", "statements", "follows")}
    for session, year, first in (("9", 2019, 0), ("10", 2021, 2)):
        members = {f"{number:03d}": number % 3 for number in range(first, first + 15)}
        seat = {"session": session, "chamber": "Diet"}
        for member, party in members.items():
            about = {"name": f"Zoë Member{member}", "party": PARTIES[party], "state": "NS"[int(member) % 2]}
            rows["members"].append(seat | {"member_id": member, "nominate_dim1": party / 2 - 0.5} | about)
            for week in range(4):
                time = f"{year}-02-{13 + week} 10:{int(member):02d}:00"
                rows["statements"].append({"member_id": member, "time": time, "text": f"{WORDS[party]} {TAGS[party]}"})
            rows["follows"] += [
                {"follower_id": member, "followed_id": other, "date": f"{year}-06-15"}
                for other in members
                if other != member and members[other] == party
            ]
        for number in range(1, 31):
            bill, side = {"session": session, "bill": f"B{number}"}, number % 3
            introduced, day = f"{year}-01-15", pd.Timestamp(year, 3, 13) + pd.Timedelta(days=5 * number)
            title = f"A bill on {WORDS[side]}, part{'abcdefg'[number % 7]}"
            rows["bills"].append(bill | {"title": title, "introduced": introduced})
            backers = rng.permutation([member for member in members if members[member] == side])[:3]
            for member, role in zip(backers, ("sponsor", "cosponsor", "cosponsor"), strict=True):
                rows["sponsors"].append(bill | {"member_id": member, "role": role, "date": introduced})
            if number > 25:
                continue
            for roll, question in ((2 * number - 1, "On the Amendment"), (2 * number, "On Passage")):
                put = {"roll": roll, "date": f"{day:%Y-%m-%d}", "question": question, "result": "Passed"}
                rows["rollcalls"].append(seat | bill | put)
                for member, party in members.items():
                    yea = rng.random() < (0.95 if abs(party - side) < 2 else 0.05)
                    rows["votes"].append(seat | {"roll": roll, "member_id": member, "vote": "yea" if yea else "nay"})
    return {name: pd.DataFrame(added) for name, added in rows.items()}


def five_years(tables):
    """With session `10` moved to 2023, and some votes not cast, most of them by member 004."""
    moved = {name: rows.replace(r"^2021-", "2023-", regex=True) for name, rows in tables.items()}
    votes = moved["votes"]
    away = (votes.index % 41 == 0) | ((votes["member_id"] == "004") & (votes["roll"] % 10 > 0))
    return moved | {"votes": votes.assign(vote=votes["vote"].mask(away, "absent"))}


def five_parties():
    """One chamber and one session of 26 members, with no posts. The two parties nearest a bill's own back it."""
    rng = np.random.default_rng(1)
    seats = {"Gauche": 4, "Sociaux": 8, "Écolos": 1, "Centre": 6, "Droite": 7}
    side = np.repeat(range(5), list(seats.values()))
    ids, seat = [f"{number:03d}" for number in range(len(side))], {"session": "2022/23", "chamber": "Assemblée"}
    members = pd.DataFrame(
        seat | {"member_id": ids, "name": [f"Léa N{id}" for id in ids], "party": np.array(list(seats))[side]}
    )
    rows = {name: [] for name in ("rollcalls", "votes", "bills", "sponsors")}
    for roll in range(1, 31):
        bill, own = {"session": seat["session"], "bill": f"PL{roll}"}, roll % 5
        day = f"{pd.Timestamp('2022-09-13') + pd.Timedelta(days=4 * roll):%Y-%m-%d}"
        rows["bills"].append(bill | {"title": f"A bill on {WORDS[own % 3]}", "introduced": "2022-08-15"})
        signers = rng.permutation(np.flatnonzero(abs(side - own) < 2))[:4]
        signers = [np.flatnonzero(side == own)[0], *signers[side[signers] != own]]
        rows["sponsors"] += [
            bill | {"member_id": ids[each], "role": "cosponsor" if n else "sponsor"} for n, each in enumerate(signers)
        ]
        rows["rollcalls"].append(seat | bill | {"roll": roll, "date": day, "question": "Final vote"})
        yeas = rng.random(len(side)) < np.where(abs(side - own) < 2, 0.95, 0.05)
        rows["votes"] += [
            seat | {"roll": roll, "member_id": id, "vote": "yea" if yea else "nay"}
            for id, yea in zip(ids, yeas, strict=True)
        ]
    return {"members": members} | {name: pd.DataFrame(added) for name, added in rows.items()}


def write(tables, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        rows.to_csv(folder / f"{name}.csv", index=False)
    return folder


def reversed_votes(tables, where):
    """The tables with yea and nay swapped on the roll calls that the query `where` picks."""
    key = ["session", "chamber", "roll"]
    chosen = pd.MultiIndex.from_frame(tables["rollcalls"].query(where)[key])
    votes = tables["votes"].copy()
    flips = pd.MultiIndex.from_frame(votes[key]).isin(chosen)
    assert flips.any()
    votes.loc[flips, "vote"] = votes.loc[flips, "vote"].replace({"yea": "nay", "nay": "yea"})
    return tables | {"votes": votes}


def with_rows(tables, name, *rows):
    return tables | {name: pd.concat([tables[name], pd.DataFrame(rows)], ignore_index=True)}
