"""follow.py SOURCE SCRATCH PAGE: does in a copy of the project what a page of
the manual tells its reader to do.

Each `$` line of a console block is run, and must print the lines shown below
it, in order. Runs of spaces do not count, and `...` stands for any text. A
command may exit 1, for a fault, only if the page shows its output. The lines
that a patch adds must be on the page.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

LINES_ECHOED = 50


def steps(page):
    for block in re.findall(r"^```console\n(.*?)^```", page, re.M | re.S):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *shown = step.splitlines()
            yield shlex.split(command), shown


def check_output(output, shown):
    lines = iter(" ".join(line.split()) for line in output.splitlines())
    for wanted in shown:
        parts = " ".join(wanted.split()).split("...")
        pattern = ".*".join(map(re.escape, parts))
        if any(parts) and not any(re.fullmatch(pattern, at) for at in lines):
            sys.exit(f"{output}\nThe page shows, but this lacks: {wanted}")


def check_quoted(patch, page):
    for line in re.findall(r"^\+(?!\+\+) *(.+)$", patch.read_text(), re.M):
        if line not in page:
            sys.exit(f"{patch.name} adds, but the page lacks: {line}")


def copy_checkout(source, scratch):
    shutil.rmtree(scratch, ignore_errors=True)
    names = subprocess.check_output(
        ["git", "ls-files", "-zco", "--exclude-standard"], cwd=source)
    for name in os.fsdecode(names).split("\0")[:-1]:
        Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(source, name), Path(scratch, name))


def main(source, scratch, page_name):
    copy_checkout(source, scratch)
    os.chdir(scratch)
    os.environ["PATH"] = f"{scratch}/build/bin:{os.environ['PATH']}"
    for name in "RISCVI_NO_REBUILD", "RISCVI_LLVM", "RISCVI_SIM":
        os.environ.pop(name, None)

    page = Path(page_name).read_text()
    for command, shown in steps(page):
        if command[0] == "patch":
            check_quoted(Path(command[-1]), page)
        start = time.monotonic()
        done = subprocess.run(command, text=True, errors="replace",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        print(f"{time.monotonic() - start:5.0f} s  {shlex.join(command)}")
        if command[0] == "riscvi":
            print(*done.stdout.splitlines()[-LINES_ECHOED:], sep="\n")
        if done.returncode not in (0, 1 if shown else 0):
            sys.exit(f"{done.stdout}\nIt exited {done.returncode}")
        check_output(done.stdout, shown)


if __name__ == "__main__":
    main(*sys.argv[1:])
