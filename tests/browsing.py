"""Start the server as users do, and act in a browser as they do."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from builders import instrument
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

in_both_browsers = pytest.mark.parametrize("engine", ["chromium", "firefox"])
SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
DOUBTFUL = instrument(
    "950/2024/NĐ-CP",
    "1/6/2024",
    "Thi hành\nThông tư số 902/2021/TT-BGTVT hết liệu lực thi hành kể từ ngày Nghị định này có hiệu lực.",
)


@contextmanager
def serving(path, *options):
    command = [sys.executable, "-m", "glossator", "serve", "--port", "0", "--library", path, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
        finally:
            process.terminate()


def drop(page, name, text):
    files = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d }",
        [name, text],
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})


def serious_faults(page):
    """What axe finds, as (rule, the first element at fault)."""
    faults = Axe().run(page).response["violations"]
    return [(one["id"], one["nodes"][0]["html"]) for one in faults if one["impact"] in ("serious", "critical")]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def settle(page):
    """Waits until the page has stopped moving."""
    page.wait_for_load_state()
    page.evaluate("""async () => {
        for (let quiet = 0, last; quiet < 8; quiet++) {
            await new Promise(requestAnimationFrame);
            const now = `${scrollY} ${document.documentElement.scrollHeight}`;
            if (now !== last) [quiet, last] = [0, now];
        }
    }""")


def at_top(page, selector=".text [id]"):
    """The id, or else the words, of the first innermost match that shows below the bar."""
    settle(page)
    return page.evaluate(
        """(selector) => {
            const line = parseFloat(getComputedStyle(document.querySelector("main")).scrollMarginTop) + 2;
            const shows = (one) => one.checkVisibility({ contentVisibilityAuto: true })
                && one.getBoundingClientRect().bottom > line && one.getBoundingClientRect().top < innerHeight;
            let top = [...document.querySelectorAll(selector)].find(shows);
            for (let inner; (inner = top?.querySelector(selector)) && top.getBoundingClientRect().top < line - 4; ) {
                if (!(inner = [...top.querySelectorAll(selector)].find(shows))) break;
                top = inner;
            }
            return top && (top.id || top.textContent.trim());
        }""",
        selector,
    )


def scroll_to(page, selector):
    """Puts it at the top of the screen, as a reader would by scrolling."""
    for _ in range(2):  # the second time, what is around it has its real height
        page.locator(selector).first.evaluate("(one) => one.scrollIntoView()")
        settle(page)
    expect(page.locator(selector).first).to_be_in_viewport()


def printed(page):
    """The words of the page on paper."""
    return " ".join(word for sheet in PdfDocument(page.pdf()) for word in sheet.get_textpage().get_text_range().split())


def save(page, folder):
    """Presses Save, and gives the file."""
    with page.expect_download() as download:
        page.locator("#save").click()
    file = folder / download.value.suggested_filename
    download.value.save_as(file)
    return file
