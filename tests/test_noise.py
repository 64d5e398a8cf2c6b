import torch

from glossator.models.passage import PADDING, UNKNOWN, Segment, Vocabulary, Word, pad
from glossator.training.references.noise import Noise
from glossator.training.references.settings import Settings

VOCABULARY = Vocabulary(["bãi", "bài", "bỏ", "luật"])
WORDS = torch.as_tensor(
    pad([VOCABULARY.encode([Word("bãi", "bãi", Segment.BODY)] * length) for length in (2000, 1000)])
)


def noisy(scans):
    torch.manual_seed(1)
    return Noise(VOCABULARY, Settings(word_dropout=0, capitals=0, scans=scans))(WORDS)


def test_a_scanned_word_only_changes_its_accents_or_becomes_unknown():
    forms = noisy(scans=1)[..., 0]
    assert set(forms[0].tolist()) == {UNKNOWN, UNKNOWN + 1, UNKNOWN + 2}
    assert 0.05 < (forms[0] != WORDS[0, :, 0]).float().mean() < 0.15
    assert set(forms[1, 1000:].tolist()) == {PADDING}


def test_no_noise_leaves_the_words_alone():
    assert torch.equal(noisy(scans=0), WORDS)
