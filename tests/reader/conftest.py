"""A module that needs another library overrides `address`, as with `long_address`."""

import os
import shutil
from contextlib import contextmanager
from functools import cache

import httpx
import pytest
from browsing import DOUBTFUL, SCRIPT, serving
from builders import instrument
from long_documents import laws, long_judgment
from playwright.sync_api import expect, sync_playwright

import glossator

# Playwright's own profile turns off Firefox's updates and reports. These turn off what else would call home.
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "toolkit.telemetry.server": "",
    "toolkit.telemetry.unified": False,
}
_LAUNCH_OPTIONS = {"firefox": {"channel": "moz-firefox", "firefox_user_prefs": _QUIET_FIREFOX}}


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


@pytest.fixture(scope="session")
def long_address(tmp_path_factory):
    """A server on `long_documents`. Modules share it, so a test leaves its library as it was."""
    with glossator.Library(tmp_path_factory.mktemp("long") / "library.db") as library:
        for text in [*laws(), long_judgment()]:
            library.add(glossator.analyze(text))
    with serving(library.path) as address:
        yield address


@pytest.fixture(scope="module")
def launch():
    """Gives the installed browser of a name, which is started when it is first needed."""

    @cache
    def launch(name):
        program = shutil.which(name) or shutil.which(f"{name}-esr")
        if not program:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return getattr(playwright, name).launch(executable_path=program, **_LAUNCH_OPTIONS.get(name, {}))

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture
def engine():
    """`browsing.in_both_browsers` overrides it."""
    return "chromium"


@pytest.fixture
def browser(launch, engine):
    return launch(engine)


@contextmanager
def _watched_page(browser, address, **options):
    """An error in a script, a breach of the policy or a request to another site fails the test."""
    context = browser.new_context(base_url=address, locale="en-GB", **options)
    page, problems = context.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith((address, "data:", "file:")) or problems.append(request.url)
    )
    expect.set_options(timeout=30_000)
    yield page
    context.close()
    assert problems == []


@pytest.fixture
def page(browser, address):
    with _watched_page(browser, address) as page:
        yield page


@pytest.fixture
def phone(browser, address):
    """A page on a touch screen 320 px wide."""
    with _watched_page(browser, address, viewport={"width": 320, "height": 640}, has_touch=True) as page:
        yield page
