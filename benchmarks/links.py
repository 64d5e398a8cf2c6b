"""Crawl the reader, and list the links that lead nowhere.

    python benchmarks/links.py LIBRARY [--on DATE] [--depth N] [--previews] [--skip PATTERN]

It starts at the start page and at each held document, and asks for each page once, in this process. A link is dead if
its page is an error, or lacks the id or the offset that its fragment names, whatever the script would fall back on.
A link to a chooser is counted apart. A page for another date is checked, and its links are not followed, since
they would lead through the whole library again. Exits with 1 if any link is dead or stops at a chooser.
"""

import argparse
import re
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qs, unquote, urldefrag, urlencode, urljoin, urlsplit

import lxml.html
from starlette.testclient import TestClient

from glossator import Library
from glossator.web.app import create_app

SITE = "http://127.0.0.1"
SAME_PAGE_AGAIN = {"lang", "save"}
"""Parameters that every page offers, and that change none of its links."""


@dataclass(frozen=True, slots=True)
class Page:
    status: int
    moved_to: str | None = None
    is_chooser: bool = False
    ids: frozenset[str] = frozenset()
    first_offset: int | None = None

    def has(self, fragment: str) -> bool:
        if not fragment or fragment in self.ids:
            return True
        offset = fragment.removeprefix("at-")
        is_offset = offset != fragment and offset.isdecimal()
        return is_offset and self.first_offset is not None and self.first_offset <= int(offset)


@dataclass
class Crawl:
    pages: dict[str, Page] = field(default_factory=dict)
    links: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often a page has a link."""
    unlinked: int = 0
    """References that are marked, and lead nowhere by design."""

    def faults(self) -> Iterator[tuple[str, str, str, int]]:
        """What is wrong, on which page, with which link, and how often."""
        for (source, link), count in self.links.items():
            address, fragment = urldefrag(link)
            for _ in range(10):
                if not (moved_to := self.pages[address].moved_to):
                    break
                address, fragment = urldefrag(moved_to).url, urldefrag(moved_to).fragment or fragment
            page = self.pages[address]
            if page.status != 200:
                yield f"status {page.status}", source, link, count
            elif page.is_chooser:
                yield "chooser", source, link, count
            elif not page.has(unquote(fragment)):
                yield "no such place in this page" if address == source else "no such place", source, link, count


def crawl(
    library: Path, on: str | None = None, depth: int = sys.maxsize, previews: bool = False, skip: str | None = None
) -> Crawl:
    app = create_app(library)
    app.state.workshop = None  # so it runs its handlers itself
    client = TestClient(app, SITE, raise_server_exceptions=False, follow_redirects=False)
    dated = {"on": on} if on else {}
    with Library(library, create=False) as opened, opened.transaction() as connection:
        keys = [key for (key,) in connection.execute("SELECT key FROM entries WHERE preferred ORDER BY key")]
    starts = [f"{SITE}/", *(f"{SITE}/document?{urlencode({'q': key, **dated})}" for key in keys)]
    found, waiting = Crawl(links=Counter(("", start) for start in starts)), deque((start, 0) for start in starts)
    while waiting:
        address, level = waiting.popleft()
        if address in found.pages:
            continue
        if found.pages and len(found.pages) % 1000 == 0:
            left = len({link for link, _ in waiting} - found.pages.keys())
            print(f"{len(found.pages)} asked, {left} to go", file=sys.stderr)
        response = client.get(address, headers={"accept": "text/html"})
        if response.is_redirect:
            moved_to = urljoin(address, response.headers["location"])
            found.pages[address] = Page(response.status_code, moved_to)
            waiting.appendleft((urldefrag(moved_to).url, level))
        elif "text/html" not in response.headers.get("content-type", ""):
            found.pages[address] = Page(response.status_code)
        else:
            tree = lxml.html.document_fromstring(response.text)
            found.pages[address] = _page(response.status_code, tree)
            if level < depth and parse_qs(urlsplit(address).query).get("on", [on]) == [on]:
                links = [link for link in _links(address, tree, previews) if not (skip and re.search(skip, link))]
                found.links.update((address, link) for link in links)
                found.unlinked += len(
                    tree.xpath("//*[@class='text' or starts-with(@class, 'text ')]//span[starts-with(@class, 'ref ')]")
                )
                waiting += ((page, level + 1) for page in dict.fromkeys(urldefrag(link).url for link in links))
    return found


def _page(status: int, tree: lxml.html.HtmlElement) -> Page:
    is_chooser = bool(tree.xpath("//main//*[@role='alert']/following-sibling::ol[@class='hits']/li"))
    offsets = map(int, tree.xpath("//@data-start"))
    return Page(status, None, is_chooser, frozenset(map(str, tree.xpath("//@id"))), min(offsets, default=None))


def _links(address: str, tree: lxml.html.HtmlElement, previews: bool) -> Iterator[str]:
    shown = (one for several in tree.xpath("//@data-preview") for one in several.split()) if previews else ()
    for written in (*tree.xpath("//a/@href"), *shown):
        link = urljoin(address, written)
        if link.startswith(f"{SITE}/") and SAME_PAGE_AGAIN.isdisjoint(parse_qs(urlsplit(link).query)):
            yield link


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("--on", help="the date of the pages (default: today)")
    parser.add_argument("--depth", type=int, default=sys.maxsize, help="1 checks only the links of held documents")
    parser.add_argument("--previews", action="store_true", help="also each reference's preview, and its links")
    parser.add_argument("--skip", metavar="PATTERN", help="leave out the links that match, such as slow downloads")
    options = parser.parse_args()
    found, kinds = crawl(options.library, options.on, options.depth, options.previews, options.skip), Counter[str]()
    for kind, source, link, count in found.faults():
        kinds[kind] += count
        print(kind, count, unquote(source.removeprefix(SITE)), unquote(link.removeprefix(SITE)), sep="\t")
    print(f"{len(found.pages)} addresses and {found.links.total()} links, in {time.process_time():.0f} s of CPU time")
    print(f"{found.unlinked} references are marked and not linked")
    print(f"{sum('unplaced' in page.ids for page in found.pages.values())} pages say why a text has no such provision")
    print(", ".join(f"{kind}: {count}" for kind, count in kinds.most_common()) or "no dead link, and no chooser")
    return 1 if kinds else 0


if __name__ == "__main__":
    sys.exit(main())
