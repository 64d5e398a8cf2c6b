"""Open stored documents, then load the server from 20 clients: python benchmarks/server.py LIBRARY QUERY...

Needs the [web] extra, Playwright and Chromium. All traffic stays on this machine.
"""

import random
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from urllib.parse import urlencode

import httpx
from measuring import EXAMPLES, GLOSSATOR
from playwright.sync_api import sync_playwright

CLIENTS, SECONDS = 20, 60
library, *queries = sys.argv[1:]
server = subprocess.Popen(
    [*GLOSSATOR, "serve", "--library", library, "--port", "0", "--no-browser"], stderr=subprocess.PIPE, text=True
)
address = re.findall(r"http://127\.0\.0\.1:\d+", server.stderr.readline() if server.stderr else "")[0]


def client(seed: int) -> list[tuple[bool, float]]:
    generator, results, deadline = random.Random(seed), [], time.monotonic() + SECONDS
    contract = {"text": (EXAMPLES / "contract.txt").read_text(encoding="utf-8")}
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as http:
        while time.monotonic() < deadline:
            path = generator.choice(["/", "/document", "/relations", "/api/status", "/api/search", "/api/check"])
            began = time.perf_counter()
            try:
                answer = (
                    http.post(path, json=contract)
                    if path == "/api/check"
                    else http.get(path, params={"q": generator.choice(queries)})
                )
                results.append((answer.status_code == 200, time.perf_counter() - began))
            except httpx.HTTPError:
                results.append((False, time.perf_counter() - began))
    return results


try:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        for query in queries:
            times = []
            for _ in range(3):
                began = time.perf_counter()
                page.goto(f"{address}/document?{urlencode({'q': query})}")
                times.append(time.perf_counter() - began)
            print(f"{query}: opens in {median(times):.2f} s (the first time, {times[0]:.2f} s)")
    with ThreadPoolExecutor(CLIENTS) as pool:
        succeeded, waits = zip(
            *(result for results in pool.map(client, range(CLIENTS)) for result in results), strict=True
        )
    print(
        f"{len(waits)} requests, {succeeded.count(False)} errors; median {median(waits):.2f} s,"
        f" 95% in {quantiles(waits, n=20)[-1]:.2f} s"
    )
finally:
    server.terminate()
    server.wait()
