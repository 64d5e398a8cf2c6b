"""An assistant's side of the protocol, through the SDK's own client, which checks each answer against its schema."""

import json
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client

from glossator.mcp.paging import PAGE


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client
        self.heard = []
        """All that the server has said."""

    def result(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        (content,) = result.content
        self.heard.append(content.text)
        assert len(content.text) <= PAGE
        return result

    def ask(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, self.heard[-1]
        assert json.loads(self.heard[-1]) == result.structured_content
        return result.structured_content

    def refusal(self, tool, **arguments):
        assert self.result(tool, **arguments).is_error
        return self.heard[-1]

    def pages(self, tool, **arguments):
        pages = [self.ask(tool, **arguments)]
        while pages[-1]["page"]["more"]:
            pages.append(self.ask(tool, **arguments, cursor=pages[-1]["page"]["next_cursor"]))
        assert [(one["page"]["number"], one["page"]["pages"]) for one in pages] == [
            (number, len(pages)) for number in range(1, len(pages) + 1)
        ]
        return pages


@contextmanager
def connected(server, **options):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server, **options)) as client:
        yield Assistant(portal, client)


def rows(pages, name):
    """One list of all the pages, with each row that was cut made whole again."""
    joined = []
    for row in (row for page in pages for row in page.get(name, ())):
        if "continues" in row:
            joined[-1] |= {field: joined[-1][field] + row[field] for field in row["continues"]}
        else:
            joined.append(dict(row))
    assert len(joined) == pages[0]["page"]["total"].get(name, 0)
    return joined
