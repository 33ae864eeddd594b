"""Train Joey NMT in its own loop, and print a line of JSON after each of the stated times, or after the last step.

A line holds the target tokens a second so far and, after a stated time, the rewrites of the held-out sentences.
"""

import json
import sys
import time
from pathlib import Path

from joeynmt.config import parse_global_args
from joeynmt.prediction import predict, prepare
from joeynmt.training import TrainManager

folder, (embedding, hidden, batch, steps, threads, *stops) = Path(sys.argv[1]), map(int, sys.argv[2:])
side = {"type": "recurrent", "rnn_type": "gru", "embeddings": {"embedding_dim": embedding}, "num_layers": 1}
config = {
    "name": "peer",
    "model_dir": str(folder),
    "use_cuda": False,
    "data": {
        "train": str(folder / "train"),
        "dev": str(folder / "dev"),
        "dataset_type": "plain",
        "src": {"lang": "x", "level": "word", "max_length": 128},
        "trg": {"lang": "y", "level": "word", "max_length": 128},
    },
    "testing": {"eval_metrics": ["bleu"], "beam_size": 4, "beam_alpha": 1.0, "max_output_length": 80},
    "training": {
        "optimizer": "adam",
        "learning_rate": 0.002,
        "clip_grad_norm": 1.0,
        "batch_size": batch,
        "batch_type": "sentence",
        "updates": steps,
        "epochs": 1000,
        "validation_freq": 10,
        "logging_freq": 10,
        "shuffle": True,
        "scheduling": "exponential",
        "decrease_factor": 0.95,  # after each pass
    },
    "model": {
        "encoder": side | {"hidden_size": hidden // 2, "bidirectional": True, "dropout": 0.3},
        "decoder": side | {"hidden_size": hidden, "attention": "luong", "input_feeding": True, "dropout": 0.3},
    },
}
args = parse_global_args(config, rank=0, mode="train")
model, train, dev, _ = prepare(args, rank=0, mode="train")
options = {"device": args.device, "n_gpu": 0, "num_workers": 0, "autocast": args.autocast, "seed": 0}
trainer = TrainManager(
    rank=0, model=model, model_dir=args.model_dir, train_args=args.train, dev_args=args.test, **options
)
clock = time.process_time if threads == 1 else time.perf_counter


def report(**more: object) -> None:
    print(json.dumps({"speed": trainer.stats.total_tokens / (clock() - started), **more}), flush=True)


def rewrite_when_due(data: object) -> None:
    """Takes the place of Joey's validation. The clock stands still meanwhile."""
    global started
    if stops and (now := clock()) - started >= 60 * stops[0]:
        rewrites = predict(model, data, args.device, n_gpu=0, args=args.test, autocast=args.autocast)[3]
        model.train()
        started += clock() - now
        report(minutes=stops.pop(0), ids=[[int(token) for token in line if token.isdigit()] for line in rewrites])
        trainer.stats.is_max_update = not stops


trainer._save_checkpoint, trainer._validate = lambda *_, **__: None, rewrite_when_due
started = clock()
trainer.train_and_validate(train, dev)
report()
