"""Time stlit beside its peers, on the same sentences and threads. See docs/speed.md.

With one thread the clock is the process's CPU time, so other work on the machine disturbs the ratios less.
"""

import argparse
import itertools
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from stlit.training.pairs import PairLoaders

HERE = Path(__file__).parent
STLIT = [sys.executable, "-m", "stlit"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(args: argparse.Namespace, *command: object) -> Cost:
    """The time and peak memory of a whole process."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {command}")
    seconds = usage.ru_utime + usage.ru_stime if args.threads == 1 else time.perf_counter() - started
    return Cost(seconds, usage.ru_maxrss / 1024)


def rewriting(args: argparse.Namespace, folder: Path) -> None:
    """Sentences a second, against t5-small at beam 4."""
    import stlit
    from stlit.data.datasets import formality_corpus
    from stlit.evaluation.overlap import bleu

    sources, references = formality_corpus().test.task("formal")
    (folder / "in.json").write_text(json.dumps(sources))
    ours, outputs = {}, []
    for name in ("formality", "editor"):  # each in a new process, so that no cache has seen the sentences
        command = [sys.executable, HERE / "stlit_peer.py", name, folder / "in.json", str(args.threads)]
        ours[name] = max(float(subprocess.check_output(command, text=True)) for _ in range(3))
        outputs = stlit.load(name, "cpu")(sources, "formal")
        print(f"{name}: {ours[name]:.0f} a second; BLEU {bleu(outputs, references):.2f}")
    (folder / "job.json").write_text(json.dumps(list(zip(sources, outputs, strict=True))))
    for engine in ("transformers", "ctranslate2"):
        command = [args.peers, HERE / "t5_peer.py", engine, folder, str(args.threads)]
        theirs = float(subprocess.check_output(command, text=True).split()[-1])
        print(
            f"t5-small in {engine}: {theirs:.1f} a second",
            *(f"{n} {v / theirs:.1f} times" for n, v in ours.items()),
            sep="; ",
        )


def start(args: argparse.Namespace, folder: Path) -> None:
    """Cold starts, against importing torch. Each is the best of three."""
    commands = ["rewrite --to formal --text thx", "rewrite --model rules --text thx", "list", "--help"]
    torch = min(cost(args, sys.executable, "-c", "import torch").seconds for _ in range(3))
    print(f"import torch: {torch:.2f} s")
    for command in commands:
        best = min(cost(args, *STLIT, *command.split()) for _ in range(3))
        print(f"stlit {command}: {best.seconds / torch:.2f}, in {best.megabytes:.0f} MB")


def _distinct_pairs(count: int) -> list[tuple[str, str]]:
    """Short pairs of our corpus, each made distinct by two more words."""
    from stlit.data.datasets import formality_corpus

    pairs = [pair for pair in formality_corpus().train.pairs if re.fullmatch(r"[\w ,']{15,40}", pair[0])]
    words = sorted({word for _, y in pairs for word in y.split() if word.isalpha() and word.islower()})[::4]
    ends = random.Random(0).sample(list(itertools.product(words, words)), count)
    return [(f"{x} {a} {b}", f"{y} {a} {b}") for (x, y), (a, b) in zip(itertools.cycle(pairs), ends)]


def scale(args: argparse.Namespace, folder: Path) -> None:
    """Ten times the lines: rewriting, and preparing training data."""
    prepare = "import stlit, sys; stlit.sls_learner(stlit.pair_dataloaders(sys.argv[1]))"
    costs: dict[str, list[Cost]] = {"rewriting": [], "preparing": []}
    for count in (args.lines, 10 * args.lines):
        pairs = _distinct_pairs(count)
        (folder / "in.txt").write_text("".join(f"{x}\n" for x, _ in pairs))
        (folder / "pairs.tsv").write_text("informal\tformal\n" + "".join(f"{x}\t{y}\n" for x, y in pairs))
        costs["rewriting"].append(
            cost(args, *STLIT, "rewrite", folder / "in.txt", "--to", "formal", "--model", "formality")
        )
        costs["preparing"].append(cost(args, sys.executable, "-c", prepare, folder / "pairs.tsv"))
    for name, (small, large) in costs.items():
        slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
        print(f"{name}: {small.seconds:.0f} s and {small.megabytes:.0f} MB", end=", ")
        print(f"then {slower:.1f} times as long, with {larger:.2f} times the memory")


def _shakespeare() -> "PairLoaders":
    from stlit.data.datasets import shakespeare_corpus
    from stlit.methods.nmt import ONE_WAY, NMTSettings
    from stlit.methods.sls import SLSSettings
    from stlit.training.pairs import load_pairs

    settings = NMTSettings(vectors="none", bfloat16=False).pick(SLSSettings, decoder="bilinear", **ONE_WAY)
    return load_pairs(shakespeare_corpus(), settings, device="cpu")


def _joey(args: argparse.Namespace, folder: Path, dls: "PairLoaders", steps: int, *stops: int) -> Iterator[Any]:
    """Joey NMT's reports, as it trains a GRU with attention of the size, vocabulary and batch of `dls`."""
    for name, pairs in {"train": dls.corpus.train.pairs, "dev": dls.corpus.test.pairs}.items():
        for side, texts in zip("xy", zip(*pairs, strict=True), strict=True):
            lines = (" ".join(map(str, dls.tokenizer.encode(text))) for text in texts)
            (folder / f"{name}.{side}").write_text("\n".join(lines) + "\n")
    sizes = [dls.settings.embedding, dls.settings.hidden, dls.settings.batch, steps, args.threads, *stops]
    command = [args.peers, HERE / "joey_peer.py", folder, *map(str, sizes)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield from (json.loads(line) for line in process.stdout or [] if line.startswith("{"))
        except GeneratorExit:
            process.kill()
            return
    if process.returncode:
        raise SystemExit("Joey NMT failed.")


def training(args: argparse.Namespace, folder: Path) -> None:
    """Target tokens a second on Shakespeare, against Joey NMT."""
    from stlit.methods.sls import sls_learner
    from stlit.training.callbacks import StopOnNaN

    dls = _shakespeare()
    learn, clock = sls_learner(dls), time.process_time if args.threads == 1 else time.perf_counter
    learn.remove_cb(learn.dev_scores)
    learn.metrics, dls.train.epoch_length, dls.valid.epoch_length = [], args.steps, 0
    tokens, started = sum(int((dls.train.batch(i)[1] != 0).sum()) for i in range(args.steps)), clock()
    with learn.no_bar(), learn.no_logging():
        learn.fit(1, cbs=[StopOnNaN(max_norm=1.0)])
    ours = tokens / (clock() - started)
    theirs = list(_joey(args, folder, dls, args.steps))[-1]["speed"]
    print(f"target tokens a second: stlit {ours:.0f}, Joey NMT {theirs:.0f}; {ours / theirs:.2f} times as many")


def race(args: argparse.Namespace, folder: Path) -> None:
    """Test BLEU on Shakespeare after more and more minutes, until copying is beaten."""
    import stlit
    from stlit.evaluation.overlap import bleu

    dls = _shakespeare()
    sources, references = dls.corpus.test.task(to := dls.corpus.styles[1])
    print(f"copying: {(copying := bleu(sources, references)):.1f}", flush=True)

    def ours() -> Iterator[tuple[int, list[str]]]:
        for minutes in args.minutes:  # the schedule is fitted to the budget, so each is a run of its own
            model = stlit.train("sls", folder / f"sls-{minutes}", data="shakespeare", minutes=minutes)
            yield minutes, model(sources, to, 4, guard=False)

    reports = _joey(args, folder, dls, 10**7, *args.minutes)
    theirs = ((line["minutes"], list(map(dls.tokenizer.decode, line["ids"]))) for line in reports if "ids" in line)
    for name, runs in {"stlit": ours(), "Joey NMT": theirs}.items():
        for minutes, outputs in runs:
            print(f"{name}, {minutes} minutes: {(score := bleu(outputs, references)):.1f}", flush=True)
            if score > copying:
                break


def main() -> None:
    parts = {part.__name__: part for part in (rewriting, start, scale, training, race)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--peers", default=sys.executable, help="the Python of the peers' environment")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--lines", type=int, default=20_000, help="the smaller size, for scale")
    parser.add_argument("--steps", type=int, default=150, help="for training")
    parser.add_argument("--minutes", type=int, nargs="+", default=[1, 2, 4, 8, 16, 32], help="for the race")
    args = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS=str(args.threads), RAYON_NUM_THREADS=str(args.threads), CUDA_VISIBLE_DEVICES="")
    with TemporaryDirectory() as folder:
        parts[args.part](args, Path(folder))


if __name__ == "__main__":
    main()
