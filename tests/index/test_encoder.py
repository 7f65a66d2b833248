import json
import socket
import subprocess
import sys

import pytest

from mcbi_tui import McbiError

MCBI = [sys.executable, "-m", "mcbi_tui"]


@pytest.fixture
def unrelated(tmp_path):
    """Words in one frame, so that only an encoder can tell their kinds."""
    words = ["violin", "carrot", "truck", "cello", "potato", "bus", "piano", "onion", "van"]
    path = tmp_path / "words.jsonl"
    path.write_text("\n".join(json.dumps({"text": f"It is a {word}."}) for word in words))
    return path


def run(*arguments, environment):
    command = [*MCBI, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def test_the_encoder_knows_what_the_corpus_does_not(unrelated, tmp_path, online_environment):
    path = tmp_path / "p.mcbi"
    built = run("build", unrelated, "-o", path, "--language", "en", environment=online_environment)
    if "corpus alone" in built.stderr:
        pytest.skip("the encoder is not downloaded and there is no network")
    asked = run(
        "suggest", path, "--seed", "violin", "-n", 2, "--json", environment=online_environment
    )
    assert {found["term"] for found in json.loads(asked.stdout)} == {"cello", "piano"}


def test_with_no_network_the_build_says_so_once(unrelated, tmp_path, online_environment):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{closed.getsockname()[1]}"
        environment = online_environment | {"HF_ENDPOINT": hub, "HF_HUB_CACHE": str(tmp_path)}
        built = run("build", unrelated, "-o", tmp_path / "p.mcbi", environment=environment)
    notes = [line for line in built.stderr.splitlines() if not line.endswith("...")]
    assert len(notes) == 2
    assert "corpus alone" in notes[0]
    assert notes[1].startswith("Built")


def test_a_mistyped_folder_is_not_taken_for_a_model_name(build):
    with pytest.raises(McbiError, match="does not exist"):
        build(["We play tennis."], pretrained=True, encoder="./no/such/model")
