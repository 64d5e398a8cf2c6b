"""Add a folder twice, and then remove a file of it: python benchmarks/adding_again.py FOLDER"""

import sys
import tempfile
from pathlib import Path

from measuring import measure

folder = Path(sys.argv[1])
files = sorted(file for file in folder.rglob("*") if file.is_file())
with tempfile.TemporaryDirectory() as scratch:
    library = ("--library", Path(scratch, "library.db"))
    first, again = (measure("add", folder, *library).seconds for _ in range(2))
    print(f"{len(files)} files: {first:.1f} s, and again {again:.2f} s, which is {again / first:.1%}")
    print(f"remove one: {measure('remove', files[0], *library).seconds:.1f} s")
