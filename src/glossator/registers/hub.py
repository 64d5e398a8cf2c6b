"""The data set on the Hugging Face hub. Nothing else in Glossator downloads anything."""

import os
from pathlib import Path

from glossator.errors import ReadError, needs_extra
from glossator.registers.vbpl import METADATA

DATA_SET = "th1nhng0/vietnamese-legal-documents"


class Hub:
    """Downloads the metadata at once and the other files when asked, into the cache of `huggingface_hub`."""

    origin = f"hf://datasets/{DATA_SET}"

    def __init__(self) -> None:
        self._revision: str | None = None
        self.metadata = self.file(METADATA)

    def file(self, name: str) -> Path:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        with needs_extra("hub", "Downloading the register"):
            from huggingface_hub import constants, hf_hub_download
        constants.HF_HUB_DISABLE_TELEMETRY = True  # the program may have imported it before
        try:
            path = Path(hf_hub_download(DATA_SET, f"data/{name}", repo_type="dataset", revision=self._revision))
        except Exception as error:  # its own errors, the disk's, and those of whichever HTTP client it uses
            cause = error.__cause__ or error
            reason = next(iter(str(cause).strip().splitlines()), "no answer")
            raise ReadError(
                f"{DATA_SET}: data/{name} could not be downloaded ({reason}); try again, or give a folder that has it"
            ) from error
        # The cache keeps it in snapshots/COMMIT/data. The other files must be of that commit, or ids may not agree.
        self._revision = path.parents[1].name
        return path
