"""Set a chat model beside a ready model, on the same 200 lines of four tasks. See docs/results.md.

Each model's outputs are kept in --out, so a later call runs only the models that are new. Delete a model's files there
to run it again. Speed is in sentences for each second of CPU time, that of this process and of the server (--pid).
"""

import argparse
import json
import os
import random
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest import mock

import psutil

import stlit
from stlit.core import format_table
from stlit.data.datasets import load_corpus
from stlit.data.download import fetch
from stlit.data.files import read_lines
from stlit.data.rewrites import written_pairs
from stlit.evaluation.pretrained import Meaning
from stlit.recipes.editor_text import close_civil_pairs
from stlit.rewriting.registry import CHAT
from stlit.text.surface import detokenize

LINES = 200


class Line(NamedTuple):
    to: str
    source: str
    references: list[str]


def drawn(to: str, sources: list[str], references: list[list[str]], count: int, tokenised: bool = True) -> list[Line]:
    """No model is given tokenised text, which a chat model would seldom have met."""
    rows = random.Random(0).sample(list(zip(sources, *references, strict=True)), count)
    typed = ([detokenize(text) if tokenised else text for text in row] for row in rows)
    return [Line(to, source, others) for source, *others in typed]


def tasks(real: Path | None) -> Iterator[tuple[str, list[Line]]]:
    sources, references = load_corpus("formality").test.task("formal")
    if real:
        sources, *references = map(list, zip(*(line.split("\t") for line in read_lines(real)[1:]), strict=True))
    yield "formal", drawn("formal", sources, references, LINES, tokenised=False)
    files = (read_lines(fetch("keisks/jfleg", f"dev/dev.{n}")) for n in "src ref0 ref1 ref2 ref3".split())
    yield "correct", drawn("correct", next(files), list(files), LINES)
    yelp = load_corpus("yelp").test
    yield "sentiment", [line for to in ("positive", "negative") for line in drawn(to, *yelp.task(to), LINES // 2)]
    yield "civil", drawn("civil", *load_corpus("paradetox").test.task("civil"), LINES)


def examples(to: str) -> list[tuple[str, str]]:
    """Five pairs of the editor's own training text, at random."""
    pairs = {
        "formal": lambda: load_corpus("formality").train.pairs,
        "correct": lambda: written_pairs("learners", "correct"),
        "positive": lambda: written_pairs("sentiment-a", "positive", "negative"),
        "negative": lambda: written_pairs("sentiment-a", "negative", "positive"),
        "civil": lambda: close_civil_pairs(load_corpus("paradetox").train.pairs),
    }[to]()
    return [(detokenize(a), detokenize(b)) if to == "civil" else (a, b) for a, b in random.Random(0).sample(pairs, 5)]


def run(name: str, lines: list[Line], pid: int | None) -> dict[str, Any]:
    """The outputs with the guard and without, and the CPU time of the first."""

    def clock() -> float:
        server = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)] if pid and chat else []
        return time.process_time() + sum(sum(process.cpu_times()[:2]) for process in server)

    chat, found = name.startswith(CHAT), {"guarded": [], "fell back": [], "unguarded": [], "seconds": 0.0}
    shown = {to: examples(to) if chat else None for to in dict.fromkeys(line.to for line in lines)}
    with TemporaryDirectory() as cache, mock.patch.dict(os.environ, {"STLIT_HOME": cache} if chat else {}):
        for to in shown:
            model, sources = stlit.load(name, examples=shown[to]), [a for t, a, _ in lines if t == to]
            style = to if to in model.styles else None  # a student has one style, by any name
            model(["this is to warm it up"], style)
            started = clock()
            results = model.explain(sources, style)
            found["seconds"] += clock() - started
            found["guarded"] += [result.text for result in results]
            found["fell back"] += [result.fallbacks for result in results]
            if chat:  # the same replies, from the cache, with no check but that protected spans survive
                model.profile = lambda to: stlit.Profile(checks=["figures"])
                found["unguarded"] += model(sources, style)
    return found


def table(task: str, lines: list[Line], runs: dict[str, dict[str, Any]], meaning: Meaning) -> str:
    targets, sources, references = map(list, zip(*lines, strict=True))
    outputs = {name: own["guarded"] for name, own in runs.items()}
    outputs |= {f"{name}, no checks": own["unguarded"] for name, own in runs.items() if own["unguarded"]}
    measures = ["gleu"] if task == "correct" else ["bleu", "accuracy"]
    protocol = "lower" if task in ("sentiment", "civil") else "sacrebleu"
    writers = list(map(list, zip(*references, strict=True)))
    report = stlit.evaluate(sources, outputs, writers, targets, measures=[*measures, "unchanged"], protocol=protocol)
    print(report, end="\n\n")
    rows = [[task, *measures, "unchanged", "meaning", "under 3", "fell back", "a second"]]
    for name, texts in {"copy": sources, **outputs, "the first reference": writers[0]}.items():
        scores, own = meaning(sources, texts), runs.get(name)
        cells = [f"{report[name][m]:.1f}" if name in report.scores else "" for m in [*measures, "unchanged"]]
        more = [str(sum(map(bool, own["fell back"]))), f"{len(lines) / own['seconds']:.2f}"] if own else ["", ""]
        rows.append([name, *cells, f"{scores.mean():.2f}", str((scores < 3).sum()), *more])
    return format_table(rows, markdown=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", help="such as chat:SmolLM2-1.7B-Instruct editor")
    parser.add_argument("--out", type=Path, default=Path("runs/chat"))
    parser.add_argument("--only", nargs="+", choices=["formal", "correct", "sentiment", "civil"])
    parser.add_argument("--real", type=Path, help="a TSV with a header: a source, then its formal references")
    parser.add_argument("--pid", type=int, help="of a server on this machine")
    parser.add_argument("--show", type=int, default=0, help="print so many lines of each task")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    meaning = Meaning()  # not the entailment model, which chose some of the editor's training text
    for task, lines in tasks(args.real):
        if args.only and task not in args.only:
            continue
        runs, sources = {}, [line.source for line in lines]
        for model in args.models:
            name = Path(model).name
            if not (file := args.out / f"{task}-{name.replace(':', '-')}.json").exists():
                file.write_text(json.dumps({"sources": sources, **run(model, lines, args.pid)}, indent=0))
            runs[name] = json.loads(file.read_text())
            if runs[name]["sources"] != sources:
                parser.error(f"{file} was made from other lines. Give the same --real, or another --out.")
        for row, source in enumerate(sources[: args.show]):
            print(f"  {source}", *(f"→ {own['guarded'][row]}" for own in runs.values()), sep="\n")
        print(table(task, lines, runs, meaning), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
