"""The plain tables with a few rows each, for users to fill in. Together they import as they are."""

_EXAMPLES = {
    "members": """session,chamber,member_id,name,party,state,district
2024,Assembly,001,Ada Example,Left,North,1
2024,Assembly,002,Ben Example,Right,South,2
""",
    "rollcalls": """session,chamber,roll,date,bill,question,description,result,required
2024,Assembly,1,2024-03-25,B1,On passage,Example Wages Bill,Failed,1/2
""",
    "votes": """session,chamber,roll,member_id,vote
2024,Assembly,1,001,yea
2024,Assembly,1,002,nay
""",
    "bills": """session,bill,title,short_title,summary,summary_date,policy_area,introduced
2024,B1,A bill to raise wages,Example Wages Bill,It raises the least wage.,2024-02-01,Labour,2024-01-15
""",
    "sponsors": """session,bill,member_id,role,date,withdrawn
2024,B1,001,sponsor,2024-01-15,
""",
    "statements": """member_id,time,text,url
001,2024-03-20 14:30,I will vote for B1. #FairWages,
""",
}
#: By file name. The byte-order mark makes Excel keep accents when it saves.
TEMPLATES = {f"{table}.csv": rows.encode("utf-8-sig") for table, rows in _EXAMPLES.items()}
