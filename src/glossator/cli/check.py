"""`glossator check`."""

import typer

from glossator.cli.documents import Documents, Models, Paths
from glossator.cli.library import Format, LibraryFile, On, open_library, print_answers


def check(
    paths: Paths, on: On = None, library_file: LibraryFile = None, form: Format = "text", models: Models = None
) -> None:
    """List the law that a Vietnamese text cites, with its status. Exits 1 for dead law, and 3 if some is unsettled."""
    from glossator.cli import views

    batch = Documents(paths, models=models)
    checks = []
    with open_library(library_file) as library, batch:
        for document in batch:
            if document.jurisdiction == "vn":
                checks.append(library.check(document, on))
            else:
                batch.fail(f"{document.source}: only Vietnamese texts can be checked")
    print_answers(checks, form, batch.one_file and len(checks) == 1, views.write_check)
    verdicts = {result.verdict for result in checks}
    raise typer.Exit(1 if batch.failed or "dead" in verdicts else 3 if "unsettled" in verdicts else 0)
