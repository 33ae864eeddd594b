"""Running the command line in a test, in a scratch folder. None of it ships."""

import io
import os
import shlex
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from stlit.cli import main

STLIT = [sys.executable, "-m", "stlit"]


class Shell:
    "A new folder, and commands that run in it."

    def __init__(self):
        self.scratch = TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        os.environ["STLIT_HOME"] = self.scratch.name

    def write(self, name, text):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def run(self, line, stdin="", **environment):
        "Run a command in a process of its own."
        options = {"capture_output": True, "cwd": self.folder, "env": os.environ | environment, "encoding": "utf-8"}
        return subprocess.run(STLIT + shlex.split(line), input=stdin, **options)

    def call(self, line, stdin="", within="."):
        "The exit status and the two streams of a command that runs in this process."
        out, typed = io.TextIOWrapper(io.BytesIO()), io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())))
        with chdir(self.folder / within), mock.patch("sys.stdin", typed):
            with redirect_stderr(io.StringIO()) as errors, redirect_stdout(out):
                status = main(shlex.split(line))
        out.flush()
        return status, out.buffer.getvalue().decode(), errors.getvalue()

    def refuses(self, mistakes):
        "Each command exits with status 2 and one line, which names the cause."
        for line, cause in mistakes.items():
            status, _, errors = self.call(line)
            assert status == 2 and cause in errors and errors.count("\n") == 1, (line, errors)
