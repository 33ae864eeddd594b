"""Print t5-small's sentences a second at beam 4, with its outputs held to the length of stlit's."""

import json
import statistics
import sys
import time
from pathlib import Path

import transformers

NAME = "google-t5/t5-small"
engine, folder, threads = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
tokenizer = transformers.AutoTokenizer.from_pretrained(NAME)

if engine == "transformers":
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(NAME).eval()

    def rewrite(texts: list[str], length: int) -> list[str]:
        inputs = tokenizer(texts, padding=True, return_tensors="pt")
        return tokenizer.batch_decode(
            model.generate(**inputs, num_beams=4, min_new_tokens=length, max_new_tokens=length)
        )
else:
    import ctranslate2

    converted = ctranslate2.converters.TransformersConverter(NAME).convert(str(folder / "t5"), quantization="int8")
    translator = ctranslate2.Translator(converted, compute_type="int8", intra_threads=threads)

    def rewrite(texts: list[str], length: int) -> list[str]:
        tokens = [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer(texts)["input_ids"]]
        found = translator.translate_batch(tokens, beam_size=4, min_decoding_length=length, max_decoding_length=length)
        return [tokenizer.convert_tokens_to_string(result.hypotheses[0]) for result in found]


rows = sorted((len(tokenizer.encode(ours)), source) for source, ours in json.loads((folder / "job.json").read_text()))
batches = [rows[i : i + 32] for i in range(0, len(rows), 32)]
rewrite(["A sentence to warm up on."], 5)
clock = time.process_time if threads == 1 else time.perf_counter
started = clock()
for batch in batches:
    rewrite([source for _, source in batch], round(statistics.mean(length for length, _ in batch)))
print(len(rows) / (clock() - started))
