"""Print Joey NMT's target tokens a second, over some steps of its own training loop."""

import sys
import time
from pathlib import Path

from joeynmt.config import parse_global_args
from joeynmt.prediction import prepare
from joeynmt.training import TrainManager

folder, (embedding, hidden, batch, steps, threads) = Path(sys.argv[1]), map(int, sys.argv[2:])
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
    "testing": {"eval_metrics": ["bleu"]},
    "training": {
        "optimizer": "adam",
        "learning_rate": 0.004,
        "batch_size": batch,
        "batch_type": "sentence",
        "updates": steps,
        "epochs": 1,
        "validation_freq": 10**6,
        "logging_freq": 10**6,
        "shuffle": True,
        "scheduling": "exponential",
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
trainer._save_checkpoint = lambda *_, **__: None
clock = time.process_time if threads == 1 else time.perf_counter
started = clock()
trainer.train_and_validate(train, dev)
print(trainer.stats.total_tokens / (clock() - started))
