"""Stages can be left out, and what rests on them is then absent or refused."""

import json

import pytest
from builders import EXAMPLES

import glossator
from glossator import Analyzer, Document, GlossatorError, LibraryError
from glossator.archives.recipe import Recipe

JUDGMENT = EXAMPLES / "judgment.txt"


@pytest.fixture(scope="module")
def whole():
    return glossator.analyze(JUDGMENT)


def test_a_skipped_model_is_not_loaded(whole, tmp_path):
    (tmp_path / "model.json").write_bytes((Analyzer().folder("entities") / "model.json").read_bytes())
    with pytest.raises(glossator.ModelError):
        Analyzer(models=tmp_path)(JUDGMENT)
    document = Analyzer(models=tmp_path, skip="entities")(JUDGMENT)
    assert whole.entities
    assert (document.entities, document.skipped, document.sentences) == ((), ("entities",), whole.sentences)
    assert Document.from_dict(document.to_dict()).skipped == ("entities",)


def test_without_treatment_nothing_is_relied_on(whole):
    document = glossator.analyze(JUDGMENT, skip=["treatment"])
    assert {"relied_on", "not_relied_on"} <= {one.relation for one in whole.references}
    assert [one.targets for one in document.references] == [one.targets for one in whole.references]
    said = {
        (one.relation, one.confidence, one.treatment) for one in document.references if "argued" not in one.relation
    }
    assert said == {("refers", 0.0, None)}


def test_treatment_and_the_outcome_go_with_the_roles(whole):
    [document] = glossator.analyze_archive(JUDGMENT, skip="roles")
    assert document.skipped == ("roles", "treatment")
    assert [(one.text, one.role, one.argued_by) for one in document.sentences] == [
        (one.text, None, None) for one in whole.sentences
    ]
    assert whole.identity.outcome
    assert not document.identity.outcome
    assert document._repr_html_() is None


def test_legislation_has_none_of_these_stages():
    decree = EXAMPLES / "laws" / "decree-2024.txt"
    assert glossator.analyze(decree, skip=["roles", "entities"]) == glossator.analyze(decree)


@pytest.mark.parametrize("stage", ["entity", "references", ""])
def test_an_unknown_or_inseparable_stage_is_an_error(stage):
    with pytest.raises(ValueError, match=f"'{stage}' cannot be skipped"):
        Analyzer(skip=stage)


def test_a_library_keeps_only_whole_analyses(library, whole):
    library.add(whole)
    with pytest.raises(LibraryError, match="whole analysis"):
        library.add(glossator.analyze(JUDGMENT, skip="treatment"))
    with pytest.raises(LibraryError, match="whole analysis"):
        library.refresh(Analyzer(skip="entities").again)
    assert library.document(whole.identity.key).references == whole.references


def test_a_resumed_run_reuses_only_results_of_its_own_kind():
    kinds = [{}, {"skip": "entities"}, {"skip": "roles"}, {"words": 600}, {"words": 100}]
    assert len({Recipe.of(None, (), "cpu", **kind).fingerprint for kind in kinds}) == len(kinds)


def test_a_brief_is_refused_without_what_it_needs(whole):
    with pytest.raises(GlossatorError, match="needs roles and treatment"):
        glossator.brief(glossator.analyze(JUDGMENT, skip="treatment"))
    brief = glossator.brief(JUDGMENT, skip="entities")
    assert (brief.skipped, brief.sections) == (("entities",), glossator.brief(whole).sections)


def test_the_command_skips_and_says_so(run):
    done = run("analyze", JUDGMENT, "--skip", "treatment,entities", "-f", "json")
    assert json.loads(done.stdout)["skipped"] == ["entities", "treatment"]
    assert "not known: roles, treatment" in run("analyze", JUDGMENT, "--skip", "roles").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ("analyze", "--skip", "outline"),
        ("analyze", "--skip", "treatment", "-f", "html"),
        ("analyze", "--skip", "roles", "-f", "build"),
        ("brief", "--skip", "roles"),
    ],
)
def test_the_command_refuses_what_it_cannot_honour(run, arguments):
    done = run(*arguments, JUDGMENT)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Invalid value for --skip" in done.stderr


def test_stages_may_be_parted_by_commas():
    assert Analyzer(skip="treatment, entities").skipped == ("entities", "treatment")


@pytest.mark.parametrize("options", [{"skip": "entities"}, {"skip": ["roles"]}, {"jurisdiction": "vn"}])
def test_a_brief_refuses_options_that_come_after_the_analysis(whole, options):
    with pytest.raises(ValueError, match="already analysed"):
        glossator.brief(whole, **options)


def test_a_brief_takes_the_options_that_its_analysis_had():
    options = {"skip": "entities", "jurisdiction": "in"}
    assert glossator.brief(glossator.analyze(JUDGMENT, **options), **options).skipped == ("entities",)
