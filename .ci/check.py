"""Run each notebook, ruff, mypy, the export check, the light install and a real chat server. Each is one test."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]


def run(*command: str, cwd: Path = ROOT) -> subprocess.CompletedProcess[str]:
    print("$", *command, flush=True)
    result = subprocess.run(command, cwd=cwd, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        print(result.stdout, flush=True)
    return result


def modules(root: Path) -> dict[str, str]:
    return {str(path.relative_to(root)): path.read_text(encoding="utf-8") for path in root.glob("stlit/**/*.py")}


def exported(scratch: Path) -> bool:
    """Whether the package is what the notebooks export, no more and no less."""
    shutil.copytree(ROOT / "nbs", scratch / "nbs")
    shutil.copy(ROOT / "settings.ini", scratch)
    worked = run("nbdev_export", cwd=scratch).returncode == 0
    fresh, present = modules(scratch), modules(ROOT)
    stale = sorted(name for name in fresh.keys() | present.keys() if fresh.get(name) != present.get(name))
    if stale:
        print("Out of step with the notebooks (run nbdev_export):", *stale)
    return worked and not stale


def notebooks() -> dict[str, bool]:
    """Whether each notebook passed. nbdev_test prints no count, and succeeds when it finds nothing."""
    found = [path.relative_to(ROOT) for path in sorted(ROOT.glob("nbs/**/*.ipynb"))]
    found = [path for path in found if not any(part[0] in "._" for part in path.parts)]
    result = run("nbdev_test", "--do_print", "--n_workers", str(min(4, os.cpu_count() or 1)))
    log, _, failures = result.stdout.partition("nbdev Tests Failed On The Following Notebooks")
    if not found or (result.returncode and not failures):
        return {"nbdev_test": False}
    return {str(path): f"- Completed {ROOT / path}" in log and path.name not in failures.split() for path in found}


def main() -> int:
    with TemporaryDirectory() as scratch:
        os.environ.pop("STLIT_DATA", None)
        os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        os.environ.update(STLIT_HOME=str(Path(scratch, "home")), OMP_NUM_THREADS="1", MPLBACKEND="agg")
        os.environ["STLIT_SHORT"] = "1"  # the tutorials train for fewer steps, and download nothing
        results = {
            "export": exported(Path(scratch)),
            "ruff check": run("ruff", "check", ".").returncode == 0,
            "ruff format": run("ruff", "format", "--check", ".").returncode == 0,
            "mypy": run("mypy").returncode == 0,
            "light install": run(sys.executable, ".ci/light.py").returncode == 0,
            "chat server": run(sys.executable, ".ci/chat.py").returncode == 0,
            **notebooks(),
        }
    failed = [name for name, passed in results.items() if not passed]
    for name in failed:
        print("FAILED", name)
    print(f"{len(results) - len(failed)} passed, {len(failed)} failed")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
