"""Random work on a library, against a simple model: only the documents and corrections present decide an answer."""

import shutil
import tempfile
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

import shelf
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from shelf import FERRIES, MARKETS

import glossator
from glossator.document import as_json
from glossator.library.store import copy_id

# The versions of one document have one word before the colon.
TEXTS = {
    "old": shelf.OLD,
    "other": shelf.OTHER,
    "repeal:letters": shelf.repeal(),
    "repeal:dashes": shelf.repeal("-"),
    "repeal:late": shelf.repeal(starts="01/01/2022"),
    "repeal:extract": shelf.EXTRACT,
    "doubtful": shelf.DOUBTFUL,
    "citing": shelf.CITING,
    "law": shelf.LAW,
    "contract:first": shelf.contract(),
    "contract:second": shelf.contract("Lan"),
}
REPEALS_ON = {"repeal:letters": date(2021, 1, 1), "repeal:dashes": date(2021, 1, 1), "repeal:late": date(2022, 1, 1)}
SURVEYING, SURVEYING_ENDS = "Luật Đo đạc 2019", date(2021, 2, 1)
DAYS = [date(year, 7, 1) for year in (2020, 2021, 2022)]
ANALYZER = glossator.Analyzer()

texts = st.sampled_from(list(TEXTS))
places = st.sampled_from([f"{folder}/{name}" for folder in "ab" for name in ("download.txt", "ND", "ND#1")])


@cache
def analysed(name):
    return ANALYZER(TEXTS[name])


def document_of(name):
    return name.partition(":")[0]


def answers(library):
    """All that it says, but for paths, and the ids of corrections, which are those of the events first judged."""

    def plain(value):
        if isinstance(value, dict):
            left_out = {"sources", "reason", *(["id"] if value.get("verdict") else [])}
            return {
                k: bool(v) if k == "source" and isinstance(v, str) else plain(v)
                for k, v in value.items()
                if k not in left_out
            }
        return list(map(plain, value)) if isinstance(value, list) else value

    statuses = [library.status(query, day) for query in (MARKETS, FERRIES, SURVEYING, "50/2020/NĐ-CP") for day in DAYS]
    # Which copy a correction was made on is a part of the correction, and shows once it fits nothing.
    statuses = [replace(one, history=tuple(e for e in one.history if e.standing != "unmatched")) for one in statuses]
    fits = sorted((one.verdict, one.fits) for one in library.corrections())
    said = plain(as_json([statuses, list(library.edges()), library.search("cho phien", on=DAYS[1]), library.copies()]))
    for answer in said[0]:
        answer["history"].sort(key=str)
    return said, fits


class LibraryWork(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp()).resolve()
        self.library = glossator.Library(self.root / "library.db", notify=lambda _: None)
        self.held, self.files, self.uploads = set(), {}, set()
        self.chosen, self.corrections = None, {}

    def teardown(self):
        self.library.close()
        shutil.rmtree(self.root)

    def forget(self, name):
        self.held.discard(name)
        self.uploads.discard(name)
        self.files = {place: held for place, held in self.files.items() if held != name}
        self.chosen = None if self.chosen == name else self.chosen

    def has_a_source(self, name):
        return name in self.uploads or name in self.files.values()

    @initialize(names=st.lists(texts, max_size=6))
    def fill(self, names):
        for name in names:
            self.upload(name)

    @rule(name=texts)
    def upload(self, name):
        self.library.add(analysed(name))
        self.held.add(name)
        self.uploads.add(name)

    @rule(name=texts, place=places)
    def save_and_add(self, name, place):
        (path := self.root / place).parent.mkdir(exist_ok=True)
        path.write_text(TEXTS[name], encoding="utf-8")
        glossator.add_archive(self.library, path, workers=1)
        earlier, self.files[place] = self.files.get(place), name
        self.held.add(name)
        if earlier and document_of(earlier) == document_of(name) and not self.has_a_source(earlier):
            self.chosen = name if self.chosen == earlier else self.chosen
            self.forget(earlier)

    @precondition(lambda self: self.files)
    @rule(data=st.data(), new=places, keeps_old=st.booleans())
    def rename_or_copy(self, data, new, keeps_old):
        old = data.draw(st.sampled_from(sorted(self.files)))
        name = self.files[old]
        if old != new and not keeps_old:
            (self.root / old).unlink()
            del self.files[old]
        self.save_and_add(name, new)

    @precondition(lambda self: self.files)
    @rule(data=st.data())
    def remove_a_file(self, data):
        place = data.draw(st.sampled_from(sorted(self.files)))
        self.library.remove(self.root / place)
        if not self.has_a_source(name := self.files.pop(place)):
            self.forget(name)

    @precondition(lambda self: self.held)
    @rule(data=st.data(), every_copy=st.booleans())
    def remove_by_name(self, data, every_copy):
        name = data.draw(st.sampled_from(sorted(self.held)))
        key = every_copy and analysed(name).identity.key
        self.library.remove(key or copy_id(analysed(name)))
        for gone in [
            other for other in self.held if other == name or (key and document_of(other) == document_of(name))
        ]:
            self.forget(gone)

    @rule()
    def refresh(self):
        assert self.library.refresh(ANALYZER.again)["unchanged"] == len(self.held)

    @rule()
    def reopen(self):
        self.library.close()
        self.library = glossator.Library(self.library.path, notify=lambda _: None)

    @precondition(lambda self: self.held & REPEALS_ON.keys())
    @rule(data=st.data())
    def choose(self, data):
        self.chosen = data.draw(st.sampled_from([None, *sorted(name for name in self.held if "repeal" in name)]))
        self.library.choose(copy_id(analysed(self.chosen))) if self.chosen else self.library.unchoose("50/2020/NĐ-CP")

    @precondition(lambda self: len(set(self.repeals())) == 1)
    @rule()
    def reject_the_repeal(self):
        self.corrections[MARKETS] = correct(self.library, MARKETS, "rejected")

    @precondition(lambda self: "doubtful" in self.held)
    @rule(verdict=st.sampled_from(["confirmed", "rejected"]))
    def judge_the_doubtful(self, verdict):
        self.corrections[FERRIES] = correct(self.library, FERRIES, verdict)

    @precondition(lambda self: self.held & {"citing", "law"} and SURVEYING not in self.corrections)
    @rule()
    def end_the_law(self):
        self.corrections[SURVEYING] = correct(self.library, SURVEYING, "added")

    @precondition(lambda self: self.corrections)
    @rule(data=st.data())
    def undo(self, data):
        self.library.undo(self.corrections.pop(data.draw(st.sampled_from(sorted(self.corrections)))).id)

    def repeals(self):
        return [REPEALS_ON[name] for name in ([self.chosen] if self.chosen else self.held) if name in REPEALS_ON]

    def expected(self, query, day):
        verdict = query in self.corrections and self.corrections[query].verdict
        if query == MARKETS:
            ended = [when <= day for when in self.repeals() if not verdict]
            if any(ended):
                return "expired" if all(ended) else "unknown"
        if (
            query == FERRIES
            and day >= date(2021, 1, 1)
            and verdict != "rejected"
            and (verdict or "doubtful" in self.held)
        ):
            return "expired" if verdict and "doubtful" in self.held else "unknown"
        if query == SURVEYING and verdict and day >= SURVEYING_ENDS and self.held & {"citing", "law"}:
            return "expired"
        return "in_force" if {MARKETS: "old", FERRIES: "other", SURVEYING: "law"}[query] in self.held else "unknown"

    @invariant()
    def nothing_is_lost_and_nothing_lingers(self):
        texts = {self.library.document(source).text for source in self.library.sources()}
        assert texts == {analysed(name).text for name in self.held}
        assert {one.id for one in self.library.corrections()} == {event.id for event in self.corrections.values()}

    @invariant()
    def statuses_are_the_models(self):
        for query in (MARKETS, FERRIES, SURVEYING):
            assert [self.library.status(query, day).status for day in DAYS] == [
                self.expected(query, day) for day in DAYS
            ]

    @rule(order=st.permutations(list(TEXTS)))
    def another_order_and_other_paths_give_the_same_answers(self, order):
        needed = {"repeal:letters", "doubtful", "citing", "law"}
        with (
            tempfile.TemporaryDirectory() as folder,
            glossator.Library(Path(folder, "x"), notify=lambda _: None) as other,
        ):
            with other.transaction(write=True):
                for name in (name for name in order if name in needed):
                    other.add(analysed(name))
                for query, event in self.corrections.items():
                    correct(other, query, event.verdict)
                for name in order:
                    if name in self.held:
                        other.add(replace(analysed(name), source=f"/elsewhere/{order.index(name)}"))
                    elif name in needed:
                        other.remove(copy_id(analysed(name)))
                if self.chosen:
                    other.choose(copy_id(analysed(self.chosen)))
            assert answers(other) == answers(self.library)


def correct(library, query, verdict):
    if verdict == "added":
        return library.add_event(query, "ends", SURVEYING_ENDS)
    endings = (
        e for e in library.status(query).history if e.action == "ends" and e.standing not in ("disputed", "void")
    )
    return (library.confirm if verdict == "confirmed" else library.reject)(query, next(endings).id)


TestLibraryWork = LibraryWork.TestCase
TestLibraryWork.settings = settings(max_examples=60, stateful_step_count=30)
