"""Holds the playground's server at 50 clients for a minute, and watches its errors and its memory.

python3 benches/server.py [SECONDS]    after `cargo build --release`, on Linux

Each client loads the page, and then plays shelf puzzles by their hints, with no pause to think.
"""

import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import quantiles
from typing import Any

PROGRAM = os.environ.get("CHIPFIRE") or str(Path(__file__).parents[1] / "target/release/chipfire")
CLIENTS = 50


class Client:
    def __init__(self, host: str) -> None:
        self.connection = HTTPConnection(host, timeout=120)
        self.waits: dict[str, list[float]] = {"/": [], "/ask": [], "/think": []}
        self.errors: list[str] = []

    def send(self, route: str, request: Any = None) -> Any:
        start = time.monotonic()
        body = None if request is None else json.dumps(request)
        headers = {"Content-Type": "application/json"}
        self.connection.request("POST" if body else "GET", route, body, headers)
        response = self.connection.getresponse()
        text = response.read().decode()
        self.waits[route].append(time.monotonic() - start)
        last = json.loads(text.splitlines()[-1]) if body and response.status == 200 else {}
        if response.status != 200 or body and "reply" not in last:
            self.errors.append(f"{response.status} {text[-100:].strip()} for {str(body)[:200]}")
        return last.get("reply")

    def play(self, seed: int, end: float) -> None:
        choose = random.Random(seed).choice
        self.send("/")
        entries = self.send("/ask", {"catalog": None})["entries"]
        while time.monotonic() < end:
            place = self.send("/ask", {"read_code": choose(entries)["code"]})
            self.send("/ask", {"view": place})
            hint = self.send("/think", {"hint": {"game": place["game"], "is_whole": False}})
            for step in hint["solution"][:10] if hint else []:
                place["game"]["moves"].append(step["move"])
                self.send("/ask", {"view": place})


def megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) >> 10


def main() -> None:
    seconds = int(sys.argv[1]) if sys.argv[1:] else 60
    command = [PROGRAM, "play", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            host = json.loads(server.stdout.readline())["url"].split("/")[2]
            clients, end = [Client(host) for _ in range(CLIENTS)], time.monotonic() + seconds
            with ThreadPoolExecutor(CLIENTS) as pool:
                games = [pool.submit(own.play, seed, end) for seed, own in enumerate(clients)]
                sizes = []
                for _ in range(10 * seconds):
                    time.sleep(0.1)
                    sizes.append(megabytes(server.pid))
                for game in games:
                    game.result()
            sizes.append(megabytes(server.pid))
        finally:
            server.kill()
    tens = [sorted(sizes[at : at + 100]) for at in range(0, len(sizes) - 1, 100)]
    print("MB in each 10 s, median:", [own[len(own) // 2] for own in tens])
    print("                   peak:", [own[-1] for own in tens], "; at rest:", sizes[-1])
    for route in "/ask", "/think":
        waits = [wait for own in clients for wait in own.waits[route]]
        ranks = [f"{1000 * quantiles(waits, n=100)[rank]:.0f} ms" for rank in (49, 98)]
        print(f"{route}: {len(waits):,} requests; median {ranks[0]}, 99% within {ranks[1]}")
    errors = [error for own in clients for error in own.errors]
    print(len(errors), "errors", *errors[:5], sep="\n" if errors else " ")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
