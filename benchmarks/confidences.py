"""Count the references that are right on each ground of vietnam/confidence.py: confidences.py CORPUS/validation [MODEL]

CORPUS is what training_corpus.py writes.
"""

import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from corpus_text import as_labelled

from glossator.document import Source
from glossator.models.folder import SHIPPED
from glossator.models.references import ReferenceModel
from glossator.training.references import corpus
from glossator.vietnam import analysis
from glossator.vietnam.confidence import COUNTS, ground_of

if __name__ == "__main__":
    model = ReferenceModel.load(Path(sys.argv[2]) if sys.argv[2:] else SHIPPED / "references")
    right, found = Counter(), Counter()
    for document in corpus.read(Path(sys.argv[1])):
        labels = {tagged[:4] for tagged in document.references}
        with patch("glossator.vietnam.references.confidence_in", ground_of):  # the ground takes the confidence's place
            references = analysis.analyze(Source(document.name, document.text), model).references
        for one in references:
            if one.type in corpus.TYPES and one.start >= document.title_end and (ground := one.confidence) in COUNTS:
                found[ground] += 1
                right[ground] += (one.start, one.end, one.type, as_labelled(one.relation)) in labels
    for ground, count in found.items():
        print(f'"{ground}": ({right[ground]}, {count}),')
