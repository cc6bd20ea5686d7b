"""campaign.py RISCVI RESULTS: runs the whole catalogue through lit, and prints
the confusion matrix of the scores that its tests leave in RESULTS."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

VERDICTS = ("table encoding wrapper decode execute program not-emitted "
            "codegen rtl-decode rtl-execute rtl-hazard ok "
            "inconclusive").split()


def print_matrix(scores):
    counts = Counter((wanted["verdict"], found["verdict"])
                     for wanted, found in scores)
    print(f"{'planted, found:':16}", *VERDICTS)
    for row in VERDICTS[:-1]:
        print(f"{row:16}", *(f"{counts[row, column] or '.':>{len(column)}}"
                             for column in VERDICTS))
    right = sum(wanted == found for wanted, found in scores)
    print(f"\n{right} of {len(scores)} have the right verdict and instruction")


def main(riscvi, results):
    for score in Path(results).glob("*/*/score.json"):
        score.unlink()
    lit = subprocess.run([riscvi, "lit", "--succinct", "-Dall-faults",
                          Path(__file__).parent])
    print_matrix([json.loads(score.read_text())
                  for score in Path(results).glob("*/*/score.json")])
    return lit.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
