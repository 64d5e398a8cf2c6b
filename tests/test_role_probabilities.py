from dataclasses import replace

import numpy as np
import pytest
from builders import EXAMPLES

import glossator
from glossator.document import Source
from glossator.india.roles import Reading, weigh_roles
from glossator.models.calibration import tempered
from glossator.models.roles import RoleModel, SentenceModel


@pytest.fixture(scope="module")
def judgment():
    return glossator.analyze(EXAMPLES / "judgment.txt")


def test_each_sentence_has_a_distribution_that_peaks_at_its_confidence(judgment):
    for sentence, chances in zip(judgment.sentences, glossator.role_probabilities(judgment), strict=True):
        assert (len(chances), sum(chances.values())) == (13, pytest.approx(1))
        assert chances[sentence.role] == max(chances.values()) == sentence.confidence


def test_the_encoder_gets_each_known_term_with_its_count():
    def encoder(inputs):
        numbers, counts = inputs["terms"].transpose(2, 0, 1)
        return [np.stack([(counts * (numbers == number)).sum(axis=1) for number in range(4)], axis=1)]

    model = SentenceModel({"appeal": 1, "the appeal": 2, "#2": 3}, (), encoder)
    vectors = model.vectors(["The appeal, and appeal 12.", "Nothing known", "", "Appeal"], [()] * 4)
    assert vectors[:, :4].tolist() == [[0, 2, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 0]]


def test_calibration_never_puts_a_close_second_first():
    [row] = tempered(np.array([[0.5, 0.49, 0.01, 0.0]]), np.array([0.4]))
    assert row[0] == pytest.approx(0.4)
    assert row[0] > row[1] > row[2] > row[3] == 0


def test_where_the_wording_corrects_the_side_the_two_sides_change_places():
    class Mistaken(RoleModel):
        def chances(self, sentences, marks, longest_preamble):
            return np.array([[0.7, 0.2, 0.1]] * len(sentences))

    reading = Reading.of(Source("", "Learned counsel for the respondent submitted that the suit was barred."))
    [sentence], [chances] = weigh_roles(reading, Mistaken(None, ["ARG_PETITIONER", "ARG_RESPONDENT", "FAC"], None))
    assert (sentence.role, sentence.confidence) == ("ARG_RESPONDENT", 0.7)
    assert chances == {"ARG_PETITIONER": 0.2, "ARG_RESPONDENT": 0.7, "FAC": 0.1}


def test_roles_that_this_model_did_not_give_have_no_probabilities(judgment):
    others = replace(judgment, sentences=tuple(replace(one, role="FAC") for one in judgment.sentences))
    with pytest.raises(glossator.ModelError, match="analyse it again"):
        glossator.role_probabilities(others)
    with pytest.raises(glossator.GlossatorError, match="has no roles"):
        glossator.role_probabilities(glossator.analyze(EXAMPLES / "lease.txt"))
