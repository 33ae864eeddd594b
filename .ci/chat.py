"""Use a real chat server as a user would: `transformers serve` on the loopback address, with SmolLM2-135M.

So small a model rewrites poorly. This tests that the parts fit, and docs/results.md has the quality of a larger one.
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from stlit.inference.hub import model_folder

ROOT = Path(__file__).resolve().parents[1]
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DOCUMENT = "- i cant find the file\n- we dont use `rm -rf` here\n\n```\ngonna stay\n```\n"
EXAMPLES = "casual\tformal\ni cant come\tI cannot come.\nwe dont know 12 yet\tWe do not know 12 yet.\n"


@contextmanager
def serving(model: str) -> Iterator[None]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()
    os.environ.update(OPENAI_BASE_URL=f"http://{host}:{port}/v1", OPENAI_API_KEY="", STLIT_CHAT="", no_proxy=host)
    options = f"--host {host} --port {port} --device cpu --dtype float32 --log-level warning".split()
    with subprocess.Popen([Path(sys.executable).with_name("transformers"), "serve", model, *options]) as server:
        try:
            for _ in range(600):
                assert server.poll() is None, "The server has stopped."
                with socket.socket() as probe:
                    if not probe.connect_ex((host, port)):
                        break
                time.sleep(0.5)
            yield
        finally:
            server.kill()


def main(folder: Path) -> None:
    model = model_folder(MODEL, download=False)
    os.environ.update(STLIT_HOME=str(folder), STLIT_SHORT="1", TEACHER=f"chat:{model}")
    (folder / "notes.md").write_text(DOCUMENT)
    (folder / "examples.tsv").write_text(EXAMPLES)

    def rewrite(*words: str) -> subprocess.CompletedProcess[str]:
        options = ["--model", f"chat:{model}", "--to", "formal English", "--examples", "examples.tsv"]
        command = [sys.executable, "-m", "stlit", "rewrite", *words, *options]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    with serving(model):
        first = rewrite("notes.md")
        assert first.returncode == 0 and first.stdout.startswith("- I cannot find"), first
        assert "`rm -rf`" in first.stdout and first.stdout.endswith("\n\n```\ngonna stay\n```\n"), first
        walkthrough = ROOT / "nbs" / "tutorials" / "10_teach.ipynb"
        subprocess.run(["nbdev_test", "--flags", "notest", "--n_workers", "0", "--path", walkthrough], check=True)
    assert rewrite("notes.md").stdout == first.stdout  # from the cache
    assert "cannot be reached" in rewrite("--text", "this one is new").stderr


if __name__ == "__main__":
    if sys.argv[1:] == ["--download"]:
        model_folder(MODEL)
    else:
        with TemporaryDirectory() as scratch:
            main(Path(scratch))
