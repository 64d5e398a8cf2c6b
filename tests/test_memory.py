"""What is remembered between requests never outlasts a change to the library."""

import asyncio
import gc
import os
import time
from datetime import date

import httpx
import pytest
import shelf
from browsing import serving
from long_documents import LAW, laws

import glossator
from glossator.library import citator
from glossator.library.memory import Memory, stamp_of
from glossator.vietnam.validity import doctrine
from glossator.vietnam.validity.moment import Moment
from glossator.web import answered, worker
from glossator.web.app import create_app
from glossator.web.worker import Answer

ON = date(2022, 6, 1)


def settle(path):
    """As if it had last been written a minute ago."""
    os.utime(path, (time.time() - 60,) * 2)


@pytest.fixture
def path(tmp_path):
    with glossator.Library(tmp_path / "library.db") as library:
        library.add(glossator.analyze(shelf.OLD))
    settle(library.path)
    return library.path


def status(path, memory, **options):
    with glossator.Library(path, memory=memory, **options) as library:
        return library.status(shelf.MARKETS, ON)


def test_a_library_that_is_opened_again_goes_on_from_what_was_worked_out(path, monkeypatch):
    made, resolver, memory = [], citator.Resolver, Memory()
    monkeypatch.setattr(citator, "Resolver", lambda connection: made.append(connection) or resolver(connection))
    assert status(path, memory) == status(path, memory)
    with glossator.Library(path, memory=memory) as library:
        assert library.text(shelf.MARKETS, ON).text  # which has to read through the new connection
    assert len(made) == 1
    assert "hiệu lực" in status(path, memory, language="vi").reason


def test_another_program_s_write_shows_at_once(path):
    memory = Memory()
    assert status(path, memory).status == "in_force"
    with glossator.Library(path) as writer:
        writer.add(glossator.analyze(shelf.repeal()))
        assert stamp_of(path) is None
        assert status(path, memory).status == "expired"
        writer.remove("50/2020")
        assert status(path, memory).status == "in_force"
        writer.add(glossator.analyze(shelf.repeal()))
    settle(path)
    assert status(path, memory).status == "expired"


def test_a_write_that_is_rolled_back_is_not_remembered(path):
    memory = Memory()
    with glossator.Library(path, memory=memory) as library, pytest.raises(KeyboardInterrupt):  # noqa: SIM117
        with library.transaction(write=True):
            library.add(glossator.analyze(shelf.repeal()))
            assert library.status(shelf.MARKETS, ON).status == "expired"
            raise KeyboardInterrupt
    settle(path)
    assert status(path, memory).status == "in_force"


def test_one_question_is_worked_out_once_while_there_is_room_and_the_day_lasts(path, monkeypatch):
    worked, held = [], answered.Answered(path)

    async def ask(question, size=1, code=200):
        async def work():
            worked.append(question)
            await asyncio.sleep(0)
            return Answer(code, body=bytes(size))

        return await held.recall(question, work)

    async def run():
        await asyncio.gather(*(ask("page") for _ in range(5)))
        await asyncio.gather(ask("busy", code=503), ask("busy", code=503))
        await ask("page")
        await ask("large", answered.HELD_BYTES)
        await ask("page")
        monkeypatch.setattr(answered, "date", type("Tomorrow", (), {"today": lambda: date.max}))
        await ask("page")

    asyncio.run(run())
    assert worked == ["page", "busy", "busy", "large", "page", "page"]


def test_the_server_answers_anew_in_another_language_and_after_a_write(path):
    with serving(path) as address, httpx.Client(base_url=address, trust_env=False, timeout=60) as http:

        def ask(language):
            asked = {"q": shelf.MARKETS, "on": str(ON)}
            return http.get("/api/status", params=asked, headers={"Accept-Language": language}).json()

        assert ask("en") == ask("en") != ask("vi")
        with glossator.Library(path) as library:
            library.add(glossator.analyze(shelf.repeal()))
        settle(path)
        assert ask("en")["status"] == "expired"


def test_one_replay_serves_the_days_of_one_version_and_no_other(library, monkeypatch):
    for text in laws(160):
        library.add(glossator.analyze(text))
    days = [date(2023, 6, 30), date(2023, 7, 1), date(2021, 1, 1), date(2030, 1, 1)]
    apart = [library.text(LAW, day) for day in days]
    made, replay = [], doctrine.Replay
    monkeypatch.setattr(doctrine, "Replay", lambda *given: made.append(given[-1]) or replay(*given))
    with library.transaction():
        assert [library.text(LAW, day) for day in days] == apart
    assert (made, ["mái che" in one.text for one in apart]) == (days[:2], [False, True, False, True])


def test_a_period_s_last_day_is_like_the_days_before_it_and_unlike_the_next():
    moment = Moment(date(2024, 3, 1))
    assert moment.is_within(date(2024, 6, 30)) and moment.is_within(None) and not moment.is_within(date(2023, 12, 31))
    days = (date(2023, 12, 31), date(2024, 1, 1), date(2024, 6, 30), date(2024, 7, 1))
    assert list(map(moment.is_like, days)) == [False, True, True, False]


def test_a_worker_rehearses_the_page_of_a_judgment(examples, monkeypatch):
    answers, respond = [], worker.respond
    monkeypatch.setattr(worker, "respond", lambda *given: answers.append(respond(*given)))
    monkeypatch.setattr(gc, "freeze", lambda: None)
    create_app(examples.path).state.rehearse()
    assert [(answer.status, b'class="brief"' in answer.body) for answer in answers] == [(200, True)]
