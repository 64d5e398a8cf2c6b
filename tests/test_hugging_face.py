"""An encoder that cannot be loaded is refused in one line, by its cause."""

import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from corpora import label_studio, tiny_encoder

from glossator import ModelError
from glossator.models.subwords import load_tokenizer
from glossator.training.encoders import load_pretrained
from glossator.training.roles.baswani.embeddings import load_encoder

HEARD = [(f"Heard on day {n}. We allow it.", [(0, 15, "NONE"), (16, 28, "RPC")]) for n in range(10)]


class HubWithoutModels(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(404)
        self.send_header("X-Error-Code", "RepoNotFound")
        self.end_headers()

    do_HEAD = do_GET  # noqa: N815


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), HubWithoutModels) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("load", [load_tokenizer, load_pretrained, load_encoder])
def test_a_wrong_folder_is_refused_by_its_cause(tmp_path, load):
    (tmp_path / "empty").mkdir()
    (tmp_path / "config.json").write_text("[1]")
    causes = {"absent": "no such folder", "empty": "no config.json", "config.json": "is a file", "": "damaged"}
    for name, cause in causes.items():
        with pytest.raises(ModelError, match=f"^[^\n]*{cause}[^\n]*$"):
            load(str(tmp_path / name))


def test_an_encoder_that_lacks_its_weights_or_its_words_is_refused(tmp_path):
    folder = tiny_encoder(tmp_path / "encoder", "bert")
    (tmp_path / "encoder/model.safetensors").write_text("cut")
    (tmp_path / "encoder/tokenizer.json").unlink()
    (tmp_path / "encoder/vocab.txt").unlink(missing_ok=True)
    for load, cause in [(load_pretrained, "damaged"), (load_tokenizer, "vocabulary is missing")]:
        with pytest.raises(ModelError, match=cause):
            load(folder)


@pytest.mark.parametrize(("offline", "cause"), [("0", "no public model of that name"), ("1", "the Hub is offline")])
def test_the_command_says_why_a_name_gave_no_encoder(run, tmp_path, hub, offline, cause):
    settings = {"HF_ENDPOINT": hub, "HF_HUB_OFFLINE": offline, "HF_HOME": str(tmp_path), "no_proxy": "127.0.0.1"}
    corpus = label_studio(tmp_path / "train.json", HEARD)
    done = run("train", "roles", corpus, "-o", tmp_path / "out", "--encoder", "nobody/none", env=os.environ | settings)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert cause in done.stderr.splitlines()[-1]
