"""Score a ready model on text that people wrote, beside copying. See docs/results.md.

`--show N` prints N sources and their rewrites: read them before you trust a score.
"""

import argparse
import importlib.metadata
import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import stlit
from stlit.data.datasets import load_corpus
from stlit.data.download import fetch
from stlit.data.files import read_lines
from stlit.data.rewrites import written_lines
from stlit.evaluation.overlap import bleu, gleu
from stlit.text.sentences import split_sentences
from stlit.text.surface import detokenize

Rewrite = Callable[[Sequence[str], str], list[str]]


def changed(sources: Sequence[str], outputs: Sequence[str]) -> str:
    return f"{100 * sum(a != b for a, b in zip(sources, outputs, strict=True)) / len(sources):.1f}% of {len(sources)}"


def report(sources: list[str], outputs: list[str], references: list[list[str]], to: str, protocol: str) -> None:
    measures = ["bleu", "self_bleu", "pinc", *(["accuracy"] if to != "correct" else [])]
    print(stlit.evaluate(sources, {"model": outputs}, references, to=to, measures=measures, protocol=protocol))


def formal(rewrite: Rewrite, args: argparse.Namespace) -> None:
    """Our test pairs in both directions, and a table of sources and references if one is given."""
    test = load_corpus("formality").test
    tasks = [(to, *test.task(to)) for to in ("formal", "informal")]
    if args.real:
        sources, *references = map(list, zip(*(line.split("\t") for line in read_lines(args.real)[1:]), strict=True))
        tasks.append(("formal", sources, references))
    for to, sources, references in tasks:
        report(sources, outputs := rewrite(sources, to), references, to, "sacrebleu")
        print(f"A second rewrite changes {changed(outputs, rewrite(outputs, to))}.\n")


def correct(rewrite: Rewrite, args: argparse.Namespace) -> None:
    """GLEU on JFLEG's dev set, and needless changes to the CWEB sentences that both people left alone."""
    sources, *references = (
        read_lines(fetch("keisks/jfleg", f"dev/dev.{n}")) for n in "src ref0 ref1 ref2 ref3".split()
    )
    outputs = rewrite([detokenize(source) for source in sources], "correct")
    print(
        "GLEU: copying {:.1f}, model {:.1f}".format(
            *(gleu(sources, own, references).value for own in (sources, outputs))
        )
    )
    print(f"A second rewrite changes {changed(outputs, rewrite(outputs, 'correct'))}.")
    versions = (read_lines(fetch("SimonHFL/CWEB", f"data/raw/CWEB-G.dev.{n}")) for n in ("source", "ann1", "ann2"))
    fine = [same[0] for same in zip(*versions, strict=True) if len({text.strip() for text in same}) == 1]
    print(f"CWEB: changes {changed(fine, rewrite(fine, 'correct'))} sentences that need nothing.")


def technical(rewrite: Rewrite, args: argparse.Namespace) -> None:
    """Sentences and headings from the READMEs of the installed packages, as Markdown. Changes are for reading."""
    found: set[str] = set()
    for package in importlib.metadata.distributions():
        if package.name != "stlit" and "markdown" in package.metadata.get("Description-Content-Type", ""):
            text = re.sub(r"(?s)```.*?```", "", package.metadata.json.get("description", ""))
            own = re.findall(r"(?m)^#+ [A-Za-z][^\[<\n]+$", text)[:4]
            for paragraph in re.findall(r"(?m)(?<=\n\n)[A-Z][^|<>]+?[.:](?=\n\n)", text)[:8]:
                own += split_sentences(" ".join(paragraph.split()))[::2] if "\n\n" not in paragraph else []
            found.update(own)
    lines = random.Random(args.seed).sample(sorted(found), 300)
    with TemporaryDirectory() as folder:
        (source := Path(folder, "in.md")).write_text("\n\n".join(lines), encoding="utf-8")
        for to in ("formal", "correct"):
            stlit.rewrite_file(stlit.load(args.model), source, out := Path(folder, "out.md"), to)
            outputs = out.read_text(encoding="utf-8").rstrip("\n").split("\n\n")
            print(*(f"  {a}\n→ {b}" for a, b in zip(lines, outputs, strict=True) if a != b), sep="\n")
            print(f"{to} changes {changed(lines, outputs)}.\n")


def sentiment(rewrite: Rewrite, args: argparse.Namespace) -> None:
    """Changes to neutral sentences that training did not see. `stlit evaluate --data yelp` gives the rest."""
    neutral = written_lines("test-neutral")
    for to in ("positive", "negative"):
        print(f"{to} changes {changed(neutral, rewrite(neutral, to))} neutral sentences.")


def civil(rewrite: Rewrite, args: argparse.Namespace) -> None:
    """ParaDetox: the toxic comments, and the first civil rewrite of each, which should be left alone."""
    sources, references = getattr(load_corpus("paradetox"), args.split).task("civil")
    report(sources, rewrite(sources, "civil"), references, "civil", "lower")
    print(f"Changes {changed(references[0], rewrite(references[0], 'civil'))} rewrites by people.")
    polite = load_corpus("formality").test.texts["formal"]
    print(f"Changes {changed(polite, rewrite(polite, 'civil'))} formal sentences.")


def house(rewrite: Rewrite, args: argparse.Namespace) -> None:
    """Train on 200 pairs of a made-up house style about technology and work; test on other subjects."""
    rules = {
        "people": "folks",
        "do not": "don't",
        "does not": "doesn't",
        "very ": "",
        "buy": "purchase",
        "because": "since",
    }

    def pairs(topics: str, count: int) -> list[tuple[str, str]]:
        folder, pattern = stlit.core.resource("corpora", "formality"), re.compile(rf"\b(?:{'|'.join(rules)})\b")
        lines = [
            line.split("\t")[1] for topic in topics.split() for line in read_lines(folder / f"train-{topic}.tsv")[1:]
        ]
        chosen = random.Random(0).sample([line for line in lines if pattern.search(line)], count)
        return [(line, pattern.sub(lambda match: rules[match[0]], line)) for line in chosen]

    sources, targets = zip(*pairs("health family films", 300), strict=True)
    with TemporaryDirectory() as folder:
        model = stlit.train("edit", Path(folder, "house"), pairs=pairs("technology work", 200), minutes=10)
    outputs = model(sources)
    print(*(f"  {a}\n→ {b}" for a, b in zip(targets, outputs, strict=True) if a != b), sep="\n")
    print(f"Not exactly as the rules say: {changed(targets, outputs)}. BLEU {bleu(outputs, [list(targets)]):.1f}.")


def main() -> None:
    checks = {check.__name__: check for check in (formal, correct, technical, sentiment, civil, house)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="+", choices=checks)
    parser.add_argument("--model", default="editor")
    parser.add_argument("--real", type=Path, help="a TSV with a header: a source, then its formal references")
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="of ParaDetox")
    parser.add_argument("--seed", type=int, default=0, help="draws the READMEs' sentences")
    parser.add_argument("--show", type=int, default=0)
    args = parser.parse_args()

    def rewrite(sources: Sequence[str], to: str) -> list[str]:
        outputs = stlit.load(args.model)(sources, to)
        shown = [(a, b) for a, b in zip(sources, outputs, strict=True) if a != b][: args.show]
        print(*(f"  {a}\n→ {b}\n" for a, b in shown), sep="", end="")
        return outputs

    for name in args.checks:
        checks[name](rewrite, args)


if __name__ == "__main__":
    main()
