"""campaign.py RISCVI RESULTS: runs the whole catalogue through lit, and then
bisects clean programs. It prints the confusion matrix of both."""

import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

VERDICTS = ("table encoding wrapper decode execute program not-emitted "
            "codegen rtl-decode rtl-execute rtl-hazard ok "
            "inconclusive").split()
CLEAN_PROGRAMS = 200


def print_matrix(scores):
    counts = Counter((wanted["verdict"], found["verdict"])
                     for wanted, found in scores)
    print(f"{'planted, found:':16}", *VERDICTS)
    for row in VERDICTS[:-1]:
        print(f"{row:16}", *(f"{counts[row, column] or '.':>{len(column)}}"
                             for column in VERDICTS))
    right = sum(wanted == found for wanted, found in scores)
    print(f"\n{right} of {len(scores)} have the right verdict and instruction")


def score_faults(riscvi, results):
    for score in results.glob("*/*/score.json"):
        score.unlink()
    lit = subprocess.run([riscvi, "lit", "--succinct", "-Dall-faults",
                          Path(__file__).parent])
    return lit.returncode == 0, [json.loads(score.read_text())
                                 for score in results.glob("*/*/score.json")]


def score_clean_programs(riscvi, folder):
    subprocess.run([riscvi, "fuzz", "--generators", "patterns", "--seeds",
                    f"1..{CLEAN_PROGRAMS}", "--write", folder], check=True,
                   stdout=subprocess.DEVNULL)

    def score(seed):
        program = folder / f"patterns-{seed}.c"
        report = subprocess.run([riscvi, "bisect", program, "--json", "-"],
                                stdout=subprocess.PIPE).stdout
        verdict = json.loads(report)["verdict"]
        if verdict != "ok":
            print(f"{program}: {verdict}")
        return [{"verdict": "ok"}, {"verdict": verdict}]

    print(f"Bisecting {CLEAN_PROGRAMS} clean programs", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(score, range(1, CLEAN_PROGRAMS + 1)))


def main(riscvi, results):
    passed, scores = score_faults(riscvi, Path(results))
    scores += score_clean_programs(riscvi, Path(results) / "clean")
    print_matrix(scores)
    return not passed or any(wanted != found for wanted, found in scores)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
