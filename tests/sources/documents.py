"""Invented files in the publishers' forms."""

import json


def voteview(congress, chamber, year, rolls=2):
    name, base = {"H": ("House", 10), "S": ("Senate", 20)}[chamber]
    seat = f"{congress},{name}"
    members = [f'{seat},{base + n},{100 + 100 * n},"ROE{chamber}, Kim",VT,R{base + n}' for n in range(2)]
    rollcalls = [f"{seat},{roll},{year}-03-{12 + roll},{40 + roll},HR1,On Passage" for roll in range(1, rolls + 1)]
    votes = [f"{seat},{roll},{base + n},{1 + 5 * n}" for roll in range(1, rolls + 1) for n in range(2)]
    headers = {
        "members": "congress,chamber,icpsr,party_code,bioname,state_abbrev,bioguide_id",
        "rollcalls": "congress,chamber,rollnumber,date,clerk_rollnumber,bill_number,vote_question",
        "votes": "congress,chamber,rollnumber,icpsr,cast_code",
    }
    return {
        kind: "\n".join([headers[kind], *rows]).encode()
        for kind, rows in zip(headers, (members, rollcalls, votes), strict=True)
    }


def bill_status(*, old=False, congress=116, year=2019):
    summaries = [
        (f"{year}-01-20", "&lt;p&gt;It mends &lt;b&gt;roads&lt;/b&gt; &amp;amp; paths.&lt;/p&gt;"),
        (f"{year}-03-13", "&lt;p&gt;It mends bridges too.&lt;/p&gt;"),
        (f"{year}-03-14", "Passed with ease."),
    ]
    each, wrap = ("item", "<billSummaries>{}</billSummaries>") if old else ("summary", "{}")
    text = "<text>{}</text>" if old else "<cdata><text>{}</text></cdata>"
    listed = "".join(f"<{each}><actionDate>{day}</actionDate>{text.format(words)}</{each}>" for day, words in summaries)
    number = "<billNumber>1</billNumber><billType>HR</billType>" if old else "<number>1</number><type>HR</type>"
    return f"""<?xml version="1.0" encoding="utf-8"?><billStatus><bill>
    <amendments><amendment><number>9</number><type>HAMDT</type>
      <description>An amendment to add tunnels.</description><purpose>Amendment sought to add tunnels.</purpose>
      <sponsors><item><bioguideId>R11</bioguideId></item></sponsors>
      <actions><actions><item><recordedVotes><recordedVote>
        <chamber>House</chamber><sessionNumber>1</sessionNumber><rollNumber>41</rollNumber>
      </recordedVote></recordedVotes></item></actions></actions>
    </amendment></amendments>
    {number}<congress>{congress}</congress><introducedDate>{year}-01-20</introducedDate><title>Good Roads Act</title>
    <titles>
      <item><titleType>Short Titles as Introduced</titleType><title>Pothole Act</title></item>
      <item><titleType>Official Title as Introduced</titleType><title>To mend roads.</title></item>
    </titles>
    <summaries>{wrap.format(listed)}</summaries>
    <sponsors><item><bioguideId>R10</bioguideId></item></sponsors>
    <cosponsors><item><bioguideId>R11</bioguideId><sponsorshipDate>{year}-02-01</sponsorshipDate>
      <sponsorshipWithdrawnDate>{year}-02-20</sponsorshipWithdrawnDate></item></cosponsors>
    </bill></billStatus>""".encode()


def roster(year):
    term = {"type": "sen", "start": f"{year}-01-03", "end": f"{year + 6}-01-03", "state": "VT", "party": "Democrat"}
    roles = [{"title": "Senate Minority Leader", "start": term["start"]}]
    return json.dumps(
        [
            {
                "id": {"bioguide": "R20"},
                "name": {"first": "Kim", "last": "Roes"},
                "terms": [term],
                "leadership_roles": roles,
            }
        ]
    ).encode()


def accounts():
    member = {"id": {"bioguide": "R10"}, "type": "member"}
    own = [{"id": "77", "screen_name": "RepRoe", "prev_names": ["KimRoe", {"R10": "RoeForVT"}]}]
    return json.dumps(
        [{"type": "caucus", "accounts": [{"id": "5", "screen_name": "Caucus"}]}, member | {"accounts": own}]
    ).encode()


def tweets(day):
    return json.dumps(
        [
            {
                "id": "123456789012",
                "screen_name": "RepRoe",
                "user_id": "77",
                "time": f"{day}T10:00:00-04:00",
                "text": "Roads!",
            }
        ]
    ).encode()


def legiscan():
    """By path, a session of eight in the House, one of whom has since moved up, with a committee of two."""
    people = [
        {
            "people_id": n,
            "party_id": n % 2 + 1,
            "name": f"Pat N{n}",
            "party": "DR"[n % 2],
            "role": "Sen" if n == 1 else "Rep",
            "district": f"HD-{n}",
            "committee_id": 0,
        }
        for n in range(1, 9)
    ]
    people.append(people[0] | {"people_id": 9, "name": "Rules", "party": "", "committee_id": 4})
    sponsors = [{"people_id": n, "sponsor_type_id": 1 if n < 3 else 2, "sponsor_order": n} for n in (1, 2, 3, 9)]
    bill = {"bill_id": 50, "session_id": 3, "bill_number": "HB1", "title": "Roads", "description": "Concerning roads."}
    bill |= {"url": "https://legiscan.com/VT/bill/HB1/2023", "history": [{"date": "2023-01-20"}], "sponsors": sponsors}
    files = {f"people/{person['people_id']}.json": {"person": person} for person in people} | {
        "bill/HB1.json": {"bill": bill}
    }
    for roll, day, voters, wording in (
        (700, "02-13", 2, "House Transport: Refer HB1 to the Committee of the Whole"),
        (650, "03-14", 8, "House: Third Reading Bill"),
        (660, "03-13", 8, "House: Committee of the Whole Cow *"),
        (670, "03-15", 0, "House: Voice vote"),
    ):
        votes = [{"people_id": n + 1, "vote_id": n % 4 + 1} for n in range(voters)]
        about = {
            "roll_call_id": roll,
            "bill_id": 50,
            "date": f"2023-{day}",
            "desc": wording,
            "passed": 1,
            "chamber": "H",
        }
        files[f"vote/{roll}.json"] = {"roll_call": about | {"votes": votes}}
    return {f"VT/2023-2024_Regular_Session/{name}": json.dumps(document) for name, document in files.items()}
