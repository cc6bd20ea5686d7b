"""pattern_proofs.py RISCVI FOLDER [COUNT]: has `riscvi prove` look for mutants
of the patterns that load with an extension, and for the catalogue's fault in
one, with no test program.

A mutant may be as right as its pattern, or no longer match. So each that is
not found is also run, and must not change what its program prints.
"""

import json
import shutil
import sys
from collections import Counter
from pathlib import Path

from mutants import digest
from mutations import mutations_of
from planting import Failure, run

SOURCE = Path(__file__).resolve().parents[2]
INPUTS = SOURCE / "test/Faults/Inputs"
XDSP = "examples/xdsp"


def copy_xdsp(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(SOURCE / XDSP, folder / XDSP)
    return folder / XDSP


def prove(riscvi: str, xdsp: Path, source: str) -> str:
    """Some patterns regroup a product, which no longer limit would prove."""
    report = xdsp.with_name("proofs.json")
    run(riscvi, "prove", "--ext", xdsp, INPUTS / source, "--skip", "main",
        "--time-limit=1", "--json", report, statuses=(0, 1, 125))
    verdict = json.loads(report.read_text())["verdict"]
    return "found" if verdict == "wrong" else "not found"


def output(riscvi: str, xdsp: Path) -> str:
    report = xdsp.with_name("run.json")
    run(riscvi, "run", "--ext", xdsp, INPUTS / "shapes.c", "--json", report)
    return str(json.loads(report.read_text())["uart_output"])


def try_mutant(riscvi: str, xdsp: Path, text: str, right: str) -> str:
    (xdsp / "shapes.td").write_text(text)
    try:
        printed = output(riscvi, xdsp)
    except Failure:
        return "stillborn"
    outcome = prove(riscvi, xdsp, "shapes.c")
    return outcome if outcome == "found" or printed == right else "missed"


def main(riscvi: str, results: str, count: str = "40") -> bool:
    folder = Path(results).resolve()
    xdsp = copy_xdsp(folder / "own-pattern")
    right = output(riscvi, xdsp)
    run("patch", "-p1", "-d", folder / "own-pattern", "-i",
        SOURCE / "test/Faults/codegen/own-pattern.patch")
    planted = prove(riscvi, xdsp, "fields.c")
    print("own-pattern:", planted)

    mutations = sorted(
        mutations_of("shapes.td", (INPUTS / "shapes.td").read_text()),
        key=lambda mutation: digest(mutation.place(), mutation.new))
    counts: Counter[str] = Counter()
    for number, mutation in enumerate(mutations[:int(count)], 1):
        outcome = try_mutant(riscvi, copy_xdsp(folder / str(number)),
                             mutation.apply(), right)
        print(f"{mutation.place()} {mutation.change()}: {outcome}", flush=True)
        counts[outcome] += 1
    print(*(f"{count} {outcome}" for outcome, count in sorted(counts.items())),
          sep=", ")
    return planted != "found" or "missed" in counts


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
