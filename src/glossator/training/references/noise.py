"""What is done to a batch's words in training, so that the model bears the texts that users have."""

from collections import defaultdict
from itertools import cycle, islice

import torch
from torch import Tensor

from glossator.models.passage import PADDING, UNKNOWN, Case, Vocabulary
from glossator.text.spelling import unaccent
from glossator.training.references.settings import Settings

_MISREAD = 0.15  # of the words of a scanned passage
_LOOK_ALIKES = 12


class Noise:
    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        self._settings = settings
        alike = defaultdict(list)
        for number, form in enumerate(vocabulary.forms, start=UNKNOWN + 1):
            alike[unaccent(form)].append(number)
        rows = [[PADDING], [UNKNOWN], *([UNKNOWN, *alike[unaccent(form)]] for form in vocabulary.forms)]
        self._look_alikes = torch.tensor([list(islice(cycle(row), _LOOK_ALIKES)) for row in rows])

    def __call__(self, words: Tensor) -> Tensor:
        """Hide some words, as unseen names will be; put some passages in capitals, and misread others as OCR does."""
        form, segment, case, in_title = words.unbind(-1)
        hidden = (torch.rand(form.shape, device=form.device) < self._settings.word_dropout) & (form != PADDING)
        capitals = torch.rand(len(form), 1, device=form.device) < self._settings.capitals
        if self._settings.scans:
            form = self._with_other_accents(form)
        noisy = [form.masked_fill(hidden, UNKNOWN), segment, case.masked_fill(capitals, Case.UPPER), in_title]
        return torch.stack(noisy, dim=-1)

    def _with_other_accents(self, form: Tensor) -> Tensor:
        is_scanned = torch.rand(len(form), 1, device=form.device) < self._settings.scans
        is_misread = is_scanned & (torch.rand(form.shape, device=form.device) < _MISREAD)
        others = self._look_alikes.to(form.device)[form, torch.randint_like(form, _LOOK_ALIKES)]
        return torch.where(is_misread, others, form)
