"""How many of a Word file's references survive saving it in other forms: python benchmarks/formats.py FILE...

Needs LibreOffice, to make the other forms.
"""

import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from pathlib import Path

import glossator

Pairs = Counter[tuple[str, str]]


def pairs(document: glossator.Document) -> Pairs:
    cited = (reference for reference in document.references if reference.type not in ("internal", "provision"))
    return Counter(("".join(reference.text.split()), reference.relation) for reference in cited)


def endings(found: Pairs) -> int:
    return sum(count for (_, relation), count in found.items() if relation in ("expires", "supersedes"))


files = list(map(Path, sys.argv[1:]))
originals = {file: glossator.analyze(file) for file in files}
with tempfile.TemporaryDirectory() as folder:
    for form in ("pdf", "odt", "rtf", "txt"):
        if form != "txt":
            subprocess.run(
                ["soffice", "--headless", "--convert-to", form, "--outdir", folder, *files],
                capture_output=True,
                check=True,
            )
        expected, kept = Pairs(), Pairs()
        for file, original in originals.items():
            copy = Path(folder, f"{file.stem}.{form}")
            if form == "txt":
                copy.write_text(
                    "\n".join(textwrap.fill(line, 72) for line in original.text.splitlines()), encoding="utf-8"
                )
            found = pairs(glossator.analyze(copy))
            expected += pairs(original)
            kept += pairs(original) & found
            for pair in pairs(original) - found:
                print(f"  lost from {copy.name}: {pair}", file=sys.stderr)
        print(f"{form}: {kept.total()} of {expected.total()} pairs, {endings(kept)} of {endings(expected)} endings")
