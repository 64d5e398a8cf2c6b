"""Start the server as users do, and act in a browser as they do."""

import re
import subprocess
import sys
from contextlib import contextmanager

from builders import instrument

SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
DOUBTFUL = instrument(
    "950/2024/NĐ-CP",
    "1/6/2024",
    "Thi hành\nThông tư số 902/2021/TT-BGTVT hết liệu lực thi hành kể từ ngày Nghị định này có hiệu lực.",
)


@contextmanager
def serving(path, *options):
    command = [sys.executable, "-m", "glossator", "serve", "--port", "0", "--library", path, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
        finally:
            process.terminate()


def drop(page, name, text):
    files = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d }",
        [name, text],
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})
