"""Train the two papers' methods as published, and write their curves, scores and samples. See docs/results.md.

The runs that matter most come first. Stop at any time: the same command goes on from the last checkpoint.
After each run, the files in --results gain its rows. Rows of other runs stay, so several machines can share the work.
The rewrites of our own test set are kept there too, so that a later run can be compared with them.
"""

import argparse
import csv
import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import torch

from stlit.cli_training import keep_freed_memory
from stlit.data.corpus import Split
from stlit.data.datasets import load_corpus
from stlit.data.files import read_lines
from stlit.data.tables import read_table
from stlit.evaluation.benchmarks import corpus_task
from stlit.evaluation.report import Report, evaluate
from stlit.recipes.reproduce import WARM_UP, Bench, verdict
from stlit.recipes.tables import TABLES, System
from stlit.store.folder import holds_finished

STEPS = {"scp-yelp": 4500, "scp-political": 4500, "sls-formality": 7000}
GPT = ["gpt-finetune", "sls-gpt"]
FEW = {f"{name}-few-pairs": name for name in GPT}  # On every 14th pair, where a CPU can train them to the end
OWN_STEPS = {
    **dict.fromkeys(["nmt-combined", "sls-combined"], 21000),  # A third are real pairs: as many as the others read
    "jthta": 3500,  # Its decoder can copy, and learns sooner
    "bidirectional-ft": 1750,  # The same, shared by the two members of its ensemble
    **dict.fromkeys(GPT, 1400),  # One pass
    **dict.fromkeys(FEW, 300),  # Three passes
}
MEASURES = {"scp": ["accuracy", "self_bleu", "bleu", "pos"], "sls": ["bleu", "pinc", "accuracy", "self_bleu"]}
SCP = ["scp", "controlled-generation", "scp-no-lm", "scp-no-noun-loss"]
SLS = ["nmt", "nmt-copy", "sls"]
ABLATIONS = ["sls-no-matching", "sls-auto-encoding-flipped", "sls-no-joint-training"]
RIVALS = ["cross-alignment", "style-embedding", "multi-decoder", "back-translation", "delete", "delete-retrieve"]
SETTINGS = {  # In place of those that are meant for a few minutes
    "cross-alignment": {"rate": 1, "beam": 1},  # Its authors' choices
    **{name: {"beam": 4, "dev_lines": 128, "rounds": 6} for name in [*GPT, *FEW]},
}
PLAN = [  # The study, its seeds, its systems
    ("scp-yelp", [0], SCP),
    ("sls-formality", [0], ["rules", *SLS]),
    ("scp-yelp", [1], SCP),
    ("sls-formality", [1], SLS),
    ("sls-formality", [0, 1], ABLATIONS),
    ("scp-political", [0, 1], SCP[:2]),
    ("sls-formality", [0, 1], ["nmt-combined", "sls-combined"]),
    ("scp-yelp", [0], RIVALS),
    ("sls-formality", [0], ["jthta", "bidirectional-ft"]),
    ("sls-formality", [0, 1], [*FEW, *GPT]),
]
RUNS = [(study, seed, name) for study, seeds, names in PLAN for seed in seeds for name in names]
SAMPLES = {  # Model-written, by the style to write
    "positive": [
        "the soup was cold and our waiter was rude .",
        "i will never bring my car to this shop again .",
        "the rooms are dirty and the pool is too small .",
        "we waited an hour for a table and nobody apologized .",
    ],
    "negative": [
        "the bread is fresh and the owner is very friendly .",
        "i love the patio and the happy hour menu .",
        "this is the best haircut i have had in years .",
        "they fixed my phone in ten minutes .",
    ],
    "formal": [
        "i dont think u should call him back lol",
        "thats a really good movie, ur gonna love it!!",
        "my sister wants to quit her job but idk why",
        "dude just tell her how u feel",
        "we saw a pangolin in Namibia, it was sooo cool",
    ],
    "democratic": ["thank you senator for standing up for our taxpayers ."],
    "republican": ["thank you senator for standing up for our teachers ."],
}


def system_of(study: str, name: str) -> System:
    systems = TABLES["sls-ablations"].without_rules().systems | TABLES[study].without_rules().systems
    system = systems[FEW.get(name, name)]
    return system._replace(settings={**system.settings, **SETTINGS.get(name, {})})


corpus_of = cache(load_corpus)


def bench_of(args: argparse.Namespace, study: str, seed: int, name: str = "") -> Bench:
    "The conditions of the study, or those of its system `name`."
    budget = {"minutes": None, "steps": OWN_STEPS.get(name, STEPS[study]), "seed": seed, "device": args.device}
    corpus = corpus_of(data := TABLES[study].data)
    if name in FEW:
        corpus = replace(corpus, train=Split.from_pairs(corpus.styles, corpus.train.pairs[::14]))
    return Bench.under(args.out, data, corpus, "faithful", {}, **budget)


def rows_of(path: Path) -> list[dict[str, Any]]:
    if not path.exists():
        return []
    table = read_table(path)
    return [dict(zip(table.header, row, strict=True)) for row in zip(*map(table.column, table.header), strict=True)]


def curve(path: Path, **labels: Any) -> list[dict[str, Any]]:
    "The rounds of the model at `path`; none if it is no network."
    return [labels | row for row in rows_of(path.with_suffix(".csv"))]


def claims(study: str, report: Report, published: set[str], seed: int) -> Iterator[dict[str, Any]]:
    "The paper's claims about the `published` systems, each with its verdict under one seed."
    ablations = TABLES["sls-ablations"].claims if study == "sls-formality" else []
    for measure, better, worse in [*TABLES[study].claims, *ablations]:
        if {better, worse} <= published:
            yield {
                "system": better, "beats": worse, "measure": measure, "seed": seed,
                "difference": round(report[better][measure] - report[worse][measure], 3),
                "verdict": verdict(report, measure, better, worse),
            }  # fmt: skip


def update(path: Path, rows: list[dict[str, Any]]) -> None:
    "Put `rows` in the table at `path`, in place of its rows about the same runs."

    def run(row: dict[str, Any]) -> tuple[str, ...]:
        return tuple(str(row.get(column, "")) for column in ("system", "beats", "seed"))

    new = set(map(run, rows))
    rows = [row for row in rows_of(path) if run(row) not in new] + rows
    if rows:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(chain(*rows))), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


def collect(study: str, args: argparse.Namespace) -> None:
    "Score the study's finished runs on its test set, and update its four files."
    table, files = TABLES[study], {"curves": [], "scores": [], "samples": [], "claims": []}
    for seed in sorted({run[1] for run in RUNS if run[0] == study}):
        bench, outputs, published = bench_of(args, study, seed), {}, set()
        labels = {} if seed else {name: dict.fromkeys(["preset", "seed", "steps"], "") for name in ("copy", "rules")}
        task = corpus_task(bench.corpus, "test", "formal" if table.protocol == "sls" else None)
        if first := bench.warm_steps(system_of(study, "scp" if table.protocol == "scp" else "sls")):
            files["curves"] += curve(bench.model_path(f"warm-up-{first}", WARM_UP), system="warm-up", seed=seed)
        for name in [name for *run, name in RUNS if run == [study, seed]]:
            system, own = system_of(study, name), bench_of(args, study, seed, name)
            path, faithful = own.model_path(name, system), own.preset_of(system) == "faithful"
            published |= {name} if faithful else set()
            kept = args.results / "outputs" / f"{name}-{seed}.txt"
            if name == "rules" or holds_finished(path):
                outputs[name], rounds = own.outputs(name, system, task), curve(path, system=name, seed=seed)
                files["curves"] += rounds
                if rounds:
                    steps = own.warm_steps(system) + int(rounds[-1]["step"])
                    labels[name] = {"preset": "faithful" if faithful else "ours", "seed": seed, "steps": steps}
                for to in dict.fromkeys(task.targets) if seed == 0 else []:
                    texts = zip(SAMPLES[to], own.model(name, system)(SAMPLES[to], to, guard=False), strict=True)
                    files["samples"] += [{"system": name, "to": to, "source": x, "output": y} for x, y in texts]
                if name != "rules" and table.data == "formality":  # the other corpora may not be passed on
                    kept.parent.mkdir(parents=True, exist_ok=True)
                    kept.write_text("".join(f"{text}\n" for text in outputs[name]), encoding="utf-8")
            elif table.data == "formality" and kept.exists():
                outputs[name] = read_lines(kept)
        if not outputs:
            continue
        measures = [measure for measure in MEASURES[table.protocol] if measure != "bleu" or task.references]
        report = evaluate(
            task.sources, outputs, task.references, task.targets, measures=measures, protocol=table.protocol,
            judge=bench.judge(table.data), background=task.background, device=args.device,
        )  # fmt: skip
        files["claims"] += claims(study, report, published & outputs.keys(), seed)
        for name, scores in report.to_frame(intervals=True).iterrows():
            if name in labels:
                figures = {m + end: round(scores[m + end], 3) for m in measures for end in ("", "_low", "_high")}
                files["scores"].append({"system": name, **labels[name], **figures})
    for kind, rows in files.items():
        update(args.results / f"{study}-{kind}.csv", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--study", action="append", choices=list(STEPS), help="only this study; may be given again")
    add("--only", action="append", choices=sorted({run[2] for run in RUNS}), metavar="SYSTEM", help="likewise")
    add("--seed", action="append", type=int, choices=[0, 1], help="likewise")
    add("--out", type=Path, default="runs", help="for the models and checkpoints (default: runs)")
    add("--results", type=Path, default="docs/runs", help="for the CSV files (default: docs/runs)")
    add("--device")
    args = parser.parse_args()
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("stlit").setLevel(logging.INFO)
    keep_freed_memory()
    torch.set_flush_denormal(True)  # The tiny gradients of a trained network are slow to compute with on a CPU
    for run in RUNS:
        if all(part in (some or [part]) for part, some in zip(run, [args.study, args.seed, args.only], strict=True)):
            study, seed, name = run
            bench_of(args, study, seed, name).model(name, system_of(study, name))
            collect(study, args)


if __name__ == "__main__":
    main()
