"""Open stored documents, then load the server from 20 clients: python benchmarks/server.py LIBRARY QUERY...

The server remembers its answers, so each opening is for another date, and there are three loads: the queries for
today, the queries on random dates, and any document of the library on a random date. No client pauses.
Needs the [web] extra, Playwright and Chromium. All traffic stays on this machine.
"""

import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from statistics import median, quantiles
from urllib.parse import urlencode

import httpx
from measuring import EXAMPLES, GLOSSATOR
from playwright.sync_api import sync_playwright

from glossator import Library

CLIENTS, SECONDS, OPENINGS, TYPING_SECONDS = 20, 60, 5, 5
PATHS = ["/", "/document", "/relations", "/api/status", "/api/search", "/api/check"]
CONTRACT = {"text": (EXAMPLES / "contract.txt").read_text(encoding="utf-8")}


@contextmanager
def served(library: str) -> Iterator[str]:
    command = [*GLOSSATOR, "serve", "--library", library, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.findall(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        finally:
            server.terminate()


def any_day(generator: random.Random) -> str:
    return str(date(2016, 1, 1) + timedelta(generator.randrange(3650)))


def open_each(address: str, queries: Sequence[str]) -> None:
    generator = random.Random(0)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        time.sleep(TYPING_SECONDS)  # as a reader would, while the first worker gets ready
        for query in queries:
            times = []
            for _ in range(OPENINGS):
                began = time.perf_counter()
                page.goto(f"{address}/document?{urlencode({'q': query, 'on': any_day(generator)})}")
                times.append(time.perf_counter() - began)
            print(f"{query}: opens in {median(times):.2f} s (the first time, {times[0]:.2f} s)")


def load(name: str, address: str, queries: Sequence[str], dated: bool) -> None:
    def client(seed: int) -> list[tuple[bool, float]]:
        generator, results, deadline = random.Random(seed), [], time.monotonic() + SECONDS
        with httpx.Client(base_url=address, timeout=120, trust_env=False, follow_redirects=True) as http:
            while (began := time.monotonic()) < deadline:
                path, day = generator.choice(PATHS), {"on": any_day(generator)} if dated else {}
                try:
                    if path == "/api/check":
                        answer = http.post(path, params=day, json=CONTRACT)
                    else:
                        answer = http.get(path, params={"q": generator.choice(queries), **day})
                    results.append((answer.status_code == 200, time.monotonic() - began))
                except httpx.HTTPError:
                    results.append((False, time.monotonic() - began))
        return results

    with ThreadPoolExecutor(CLIENTS) as pool:
        succeeded, waits = zip(*(one for results in pool.map(client, range(CLIENTS)) for one in results), strict=True)
    print(
        f"{name}: {len(waits)} requests, {succeeded.count(False)} errors; median {median(waits):.2f} s,"
        f" 95% in {quantiles(waits, n=20)[-1]:.2f} s"
    )


def main(library: str, *queries: str) -> None:
    with Library(library, create=False) as opened:
        every = [hit.document.key for hit in opened.search(limit=5000)]
    with served(library) as address:
        open_each(address, queries)
    for name, asked, dated in (("today", queries, False), ("any date", queries, True), ("any document", every, True)):
        with served(library) as address:  # a new one, which has remembered nothing and started no worker
            load(name, address, asked, dated)


if __name__ == "__main__":
    main(*sys.argv[1:])
