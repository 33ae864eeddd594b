"""What the notebooks draw and list with. None of it ships."""

import inspect
import json
import os
import re
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
from IPython.display import Markdown

from stlit.evaluation.plots import picture


def heatmap(values, rows, columns, axes=None, numbers=False, **labels):
    "A matrix of values from 0 to 1 as shades of blue. `labels` are a `title`, an `xlabel` and a `ylabel`."
    values = np.array(values.tolist(), float)
    axes = axes or picture(2.4 + 0.42 * len(columns), 1 + 0.27 * len(rows)).subplots()
    axes.pcolormesh(values, cmap="Blues", vmin=-0.04, vmax=1.15, edgecolors="white", linewidth=1)
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.tick_params(length=0, labelsize=9)
    axes.set(ylim=(len(rows), 0), frame_on=False, **labels)
    for (row, column), value in np.ndenumerate(values if numbers else []):
        colour = "white" if value > 0.6 else "black"
        axes.text(column + 0.5, row + 0.5, f"{value:.2f}", ha="center", va="center", size=8, color=colour)
    return axes.figure


def curves(lines, axes=None, marker="", **labels):
    "A line for each name in `lines`: a list of values, or a dict or `Series` from x to y."
    axes = axes or picture(5.5, 2.4).subplots()
    for name, line in lines.items():
        axes.plot(*zip(*(line.items() if hasattr(line, "items") else enumerate(line)), strict=True), marker=marker)
        axes.lines[-1].set_label(name)
    if len(lines) > 1:
        axes.legend(frameon=False, fontsize=8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set(**labels)
    return axes.figure


COLOURS = {"text": "none", "trained": "#d6e6f5", "frozen": "#e8e8e8", "loss": "#fde3c8"}


def diagram(boxes, arrows, width=9, height=3):
    "`boxes` gives each name its (x, y, label, kind), with a kind from `COLOURS`. An arrow is `from>to`."
    axes = picture(width, height).subplots()
    drawn = {}
    for name, (x, y, label, kind) in boxes.items():
        box = {"boxstyle": "round,pad=0.45", "fc": COLOURS[kind], "ec": "none" if kind == "text" else "0.45"}
        drawn[name] = axes.text(x, y, label, ha="center", va="center", size=10, bbox=box).get_bbox_patch()
    for start, end in (arrow.split(">") for arrow in arrows.split()):
        line = {"arrowstyle": "-|>", "color": "0.35", "patchA": drawn[start], "patchB": drawn[end]}
        axes.annotate("", boxes[end][:2], boxes[start][:2], arrowprops=line, zorder=4)
    xs, ys, *_ = zip(*boxes.values(), strict=True)
    axes.set(xlim=(min(xs) - 0.6, max(xs) + 0.6), ylim=(max(ys) + 0.45, min(ys) - 0.45))
    axes.axis("off")
    return axes.figure


def real_run(study, seed=0):
    "The curves, scores and samples that `benchmarks/papers.py` wrote for one seed, by system."
    folder = Path(__file__).resolve().parents[1] / "docs" / "runs"
    tables = (
        pd.read_csv(folder / f"{study}-{kind}.csv", index_col="system") for kind in ("curves", "scores", "samples")
    )
    return [table[table.seed.fillna(seed) == seed] if "seed" in table else table for table in tables]


def source(*parts):
    "The code of functions and classes, read from the package."
    code = "\n\n".join(textwrap.dedent(inspect.getsource(part)) for part in parts)
    return Markdown(f"```python\n{code}```")


def check_listings(notebook, names):
    "Fail if a stored output of `source` is no longer the package's code."
    if "STLIT_SHORT" not in os.environ:  # a full run is what renews them
        return
    for cell in json.loads(Path(notebook).read_text(encoding="utf-8"))["cells"]:
        for call in re.findall(r"^source\(.*\)$", "".join(cell["source"]), re.MULTILINE):
            stored = ["".join(output["data"]["text/markdown"]) for output in cell["outputs"]]
            assert stored == [eval(call, names).data], f"{call} has changed. Run: bash .ci/store nbs/papers/{notebook}"
