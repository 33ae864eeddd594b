"""Make the light install in a new environment, and use it as someone who only rewrites would."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from stlit.formats.documents import FORMATS
from stlit.rewriting.registry import READY

ROOT = Path(__file__).resolve().parents[1]
MOST_MEGABYTES = 400
CASUAL = "thx, i cant come lol"
SAMPLES = {  # A file of each format but those of Office, which `write_samples` makes
    "text": f"{CASUAL}\n",
    "markdown": f"# Notes\n\n- {CASUAL}\n",
    "html": f"<p>{CASUAL}</p>\n",
    "srt": f"1\n00:00:01,000 --> 00:00:02,000\n{CASUAL}\n",
    "vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n{CASUAL}\n",
    "eml": f"Subject: Friday\n\n{CASUAL}\n",
    "csv": f'id,text\n1,"{CASUAL}"\n',
    "tsv": f"id\ttext\n1\t{CASUAL}\n",
    "jsonl": f'{{"text": "{CASUAL}"}}\n',
}
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NEED_MORE = {  # A command, and what it tells the user to install
    "train sls --pairs pairs.tsv --out model": "stlit",
    "judge --pairs pairs.tsv --out judge": "stlit",
    "evaluate --source text.txt --output text.txt --measures meaning": "stlit[pretrained]",
    "evaluate --source text.txt --output text.txt --measures pos": "stlit",
    "demo": "stlit[demo]",
    "rewrite text.txt --to formal --model chat:any": "stlit[chat]",
    "rewrite text.txt --to formal --model formality-large": "stlit",
    "rewrite text.txt --to formal --model formality --device cuda": "stlit",
}


def install(folder: Path) -> Path:
    """The two commands of requirements-light.txt. The build runs on a copy, to leave nothing in the checkout."""
    source, environment = folder / "source", folder / "venv"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "nbs", "build", "runs", "*.egg-info"))
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, environment], check=True)
    for what in (["--requirement", source / "requirements-light.txt"], ["--no-deps", source]):
        subprocess.run([*uv, "pip", "install", "--python", environment, *what], check=True)
    return environment


def write_samples(folder: Path) -> dict[str, str]:
    names = {kind: kind + format.suffixes[0] for kind, format in FORMATS.items()}
    for kind, text in SAMPLES.items():
        (folder / names[kind]).write_text(text)
    book = openpyxl.Workbook()
    for row in [("id", "text"), (1, CASUAL)]:
        book.active.append(row)
    book.save(folder / names["xlsx"])
    with zipfile.ZipFile(folder / names["docx"], "w") as word:
        body = f"<w:body><w:p><w:r><w:t>{CASUAL}</w:t></w:r></w:p></w:body>"
        word.writestr("[Content_Types].xml", "<Types/>")
        word.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}">{body}</w:document>')
    (folder / "pairs.tsv").write_text(f"casual\tformal\n{CASUAL}\tThank you, but I cannot come.\n")
    return names


def text_of(file: Path) -> str:
    if file.suffix == ".docx":
        return "".join(re.findall(r"<w:t\b[^>]*>([^<]*)", zipfile.ZipFile(file).read("word/document.xml").decode()))
    return str(list(openpyxl.load_workbook(file).active.values)) if file.suffix == ".xlsx" else file.read_text()


def main(folder: Path) -> None:
    environment = install(folder)
    files = [file for file in environment.rglob("*") if file.is_file() and not file.is_symlink()]
    megabytes = sum(file.stat().st_size for file in files) / 1e6
    print(f"The light install takes {megabytes:.0f} MB.")
    assert megabytes <= MOST_MEGABYTES

    def stlit(*words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        command = [environment / "bin" / "python", "-I", environment / "bin" / "stlit", *words]  # -I: no PYTHONPATH
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
        assert done.returncode == status and "Traceback" not in done.stderr, (words, done.returncode, done.stderr)
        return done

    for kind, name in write_samples(folder).items():
        column = ["--column", "text"] if "column" in FORMATS[kind].options else []
        stlit("rewrite", name, "--to", "formal", "-o", f"formal-{name}", *column)
        assert "I cannot come" in text_of(folder / f"formal-{name}"), kind
    for model, ready in READY.items():
        for style in ready.styles if ready.embedded else ():
            assert stlit("rewrite", "text.txt", "--model", model, "--to", style).stdout.strip(), (model, style)
    assert "self_bleu" in stlit(*"evaluate --source text.txt --output formal-text.txt --to formal".split()).stdout
    for command, package in NEED_MORE.items():
        message = stlit(*command.split(), status=2).stderr
        assert f"pip install '{package}'" in message, (command, message)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
