"""Print a ready model's sentences a second, through the whole pipeline, on sentences that are new to it."""

import json
import sys
import time
from pathlib import Path

import stlit
from stlit.data.datasets import formality_corpus

model, sources = stlit.load(sys.argv[1], "cpu"), json.loads(Path(sys.argv[2]).read_text())
clock = time.process_time if sys.argv[3] == "1" else time.perf_counter
model(formality_corpus().dev.texts["informal"][:50], "formal", 4)
started = clock()
model(sources, "formal", 4)
print(len(sources) / (clock() - started))
