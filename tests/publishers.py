"""A server on loopback that stands in for the publishers, with their faults."""

import gzip
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd

VOTEVIEW = "/voteview.com/static/data/out/{kind}/{chamber}{congress}_{kind}.csv"
BILLS = "/www.govinfo.gov/bulkdata/BILLSTATUS/{congress}/{kind}/BILLSTATUS-{congress}-{kind}.zip"
ROSTER = "/unitedstates.github.io/congress-legislators/legislators-current.json"
RAW = "/raw.githubusercontent.com"
DAY = RAW + "/alexlitel/congresstweets/master/data/{}.json"
PRESS = RAW + "/dwillis/congress-press/main/data/{}.jsonl"
ACCOUNTS = (
    RAW + "/alexlitel/congresstweets-accounts/b0271d542992ac13bcb71513b5d11e4dbcafe64b/historical-users-filtered.json"
)
MOU = RAW + "/xymou/Align-Voting-Behavior-with-Public-Statements/178f2061d69ebbc8ae45e2ff0ea5de12834e4dd5/code/data/{}"
EARLY = "/github.com/datahoarder/congress_twitter/archive/02df6a3243a2148651ff57856176c57cf9754e1a.zip"
REID = "R000146"
KINDS = ("hr", "s", "hres", "sres", "hjres", "sjres", "hconres", "sconres")


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Publishers(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        #: By path: its content, and the faults to give before it. `asked` has the path of each request.
        self.files, self.faults, self.asked = {}, {}, []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def offer_bills(self, congress, folders=()):
        for kind in KINDS:
            found = [path for folder in folders for path in folder.glob(f"BILLSTATUS-{congress}{kind}[0-9]*.xml")]
            self.files[BILLS.format(congress=congress, kind=kind)] = zipped(
                {path.name: path.read_bytes() for path in found}
            )

    def offer_the_113th(self, real_data):
        samples = real_data / "samples"
        for path in (real_data / "us" / "voteview").glob("?113_*"):
            address = VOTEVIEW.format(kind=path.name[5:-7], chamber=path.name[0], congress=113)
            self.files[address] = gzip.decompress(path.read_bytes())
        self.offer_bills(113, list((samples / "billstatus").iterdir()))
        self.files |= {MOU.format(path.name): path.read_bytes() for path in (samples / "mou2021").iterdir()}
        self.files[ACCOUNTS] = (samples / "tweets" / "congresstweets" / "historical-users-filtered.json").read_bytes()
        early = {
            f"a/stash/{'ancillary' if 'accounts' in path.name else 'compiled/tweets'}/{path.name}": path.read_bytes()
            for path in (samples / "tweets" / "congress_twitter").iterdir()
        }
        # A hashtag stands for a bill only if several members use it so, and the samples have two members' tweets.
        accounts = pd.read_csv(samples / "tweets" / "congress_twitter" / "social-media-accounts.csv", dtype="str")
        senators = pd.read_csv(real_data / "us" / "voteview" / "S113_members.csv.gz")["bioguide_id"]
        posts = pd.read_parquet(real_data / "us" / "statements" / "113.parquet").query(
            "'2014-01-01 00:00Z' < time < '2014-07-01 00:00Z'"
        )
        posts = posts[posts["member_id"].isin(set(senators) - {REID})].merge(
            accounts, left_on="member_id", right_on="bioguide_id"
        )
        columns = {"twitter_username": "user_screen_name", "time": "created_at", "text": "text"}
        early["a/stash/compiled/tweets/others.csv"] = posts[list(columns)].rename(columns=columns).to_csv(index=False)
        self.files[EARLY] = zipped(early | {"a/stash/fetched/members.csv": "not,a\ntable"})


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer(200, b"")

    def do_GET(self):
        self.server.asked.append(self.path)
        faults, content = self.server.faults.get(self.path, []), self.server.files.get(self.path)
        fault = faults.pop(0) if faults else None
        if fault == "cut":
            self.answer(200, content[: len(content) // 2], {"Content-Length": len(content)})
        elif fault == "page":
            self.answer(200, b"<html>Down for repairs</html>", {"Content-Type": "text/html"})
        elif fault == "silence":
            self.rfile.read(1)
        elif fault:
            self.answer(fault[0], b"", fault[1])
        else:
            self.answer(404 if content is None else 200, content or b"")

    def answer(self, status, content, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
