"""Count the references that are right on each ground of vietnam/confidence.py: confidences.py CORPUS/validation [MODEL]

CORPUS is what training_corpus.py writes.
"""

import sys
from collections import Counter
from pathlib import Path

from corpus_text import as_labelled

from glossator.document import Source
from glossator.models.folder import SHIPPED
from glossator.models.references import ReferenceModel
from glossator.training.references import corpus
from glossator.vietnam import analysis
from glossator.vietnam.confidence import COUNTS, chance

if __name__ == "__main__":
    model = ReferenceModel.load(Path(sys.argv[2]) if sys.argv[2:] else SHIPPED / "references")
    # A confidence above 1 is no model's, and so tells on which ground a reference stands.
    COUNTS.update({ground: (number, -1) for number, ground in enumerate(COUNTS, start=1)})
    grounds = {chance(ground): ground for ground in COUNTS}
    right, found = Counter(), Counter()
    for document in corpus.read(Path(sys.argv[1])):
        labels = {tagged[:4] for tagged in document.references}
        for one in analysis.analyze(Source(document.name, document.text), model).references:
            if one.type in corpus.TYPES and one.start >= document.title_end and (ground := grounds.get(one.confidence)):
                found[ground] += 1
                right[ground] += (one.start, one.end, one.type, as_labelled(one.relation)) in labels
    for ground, count in found.items():
        print(f'"{ground}": ({right[ground]}, {count}),')
