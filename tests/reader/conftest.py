"""A module that needs another library overrides `address`."""

import shutil

import httpx
import pytest
from browsing import DOUBTFUL, SCRIPT, serving
from builders import instrument
from playwright.sync_api import expect, sync_playwright

import glossator


@pytest.fixture(scope="module")
def address(tmp_path_factory, example_documents):
    with glossator.Library(tmp_path_factory.mktemp("served") / "library.db") as library:
        hostile = instrument(
            "960/2024/NĐ-CP",
            "1/6/2024",
            f"{SCRIPT}\nTheo Điều 1 Nghị định số 901/2021/NĐ-CP {SCRIPT}.",
            title=f"Về {SCRIPT}",
        )
        for document in [*example_documents, glossator.analyze(DOUBTFUL), glossator.analyze(hostile)]:
            library.add(document)
    with serving(library.path) as address:
        yield address


@pytest.fixture
def http(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    context = browser.new_context(base_url=address, locale="en-GB")
    page, problems = context.new_page(), []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith((address, "data:", "file:")) or problems.append(request.url)
    )
    expect.set_options(timeout=30_000)
    yield page
    context.close()
    assert problems == []
