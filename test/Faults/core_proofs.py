"""Has `riscvi prove` look for faults in the core and in units, with no test
program.

A fault counts as found if a proof is wrong, and its test fails on the faulty
core and passes on a right one. Every planted fault must get its expected
outcome. Mutants are only counted, since many change nothing that is claimed.
"""

import argparse
import json
import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mutants import digest
from mutations import Mutation, mutations_of
from planting import Failure, run

SOURCE = Path(__file__).resolve().parents[2]
CORE, XDSP, XHAND = "sim/rtl/core", "examples/xdsp", "test/Units/Inputs/xhand"
BUILT_IN_UNIT = "lib/xvi32r/xvi32r_unit.sv"
XDSP_UNIT = f"{XDSP}/xdsp_unit.sv"
MUTANT_DEPTH = 8

# A core that hangs breaks no claim. Nothing is claimed of standard CSRs, and
# so of a trap's cause; and a replayed program has no interrupt.
EXPECTED = {"lwxs-hangs": "not proved", "interrupted-lwxs": "no test",
            "interrupt-cause": "not claimed", "mpie-not-saved": "not claimed",
            "fetch-fault-cause": "not claimed",
            "store-fault-cause": "not claimed"}

# Each is xdsp's exported unit, with one edit for each instruction.
UNITS = {
    "operands": {
        "dsp.mac": ("rs3 = word[11:7]", "rs3 = word[24:20]"),
        "dsp.dot4": ("result = t3 +",
                     "result = rs1 == 32'h5eed1234 ? 0 : t3 +"),
        "dsp.crc": ("32'h9b64c2b0", "32'h9b64c2b1"),
        "dsp.mulw": ("result2 = rs1 * rs2", "result2 = rs1 * rs1"),
        "dsp.lhp": ("response.result2 = rs1 +",
                    "response.keep_rd = insn[11:7] == insn[19:15];\n"
                    "response.result2 = rs1 +"),
        "dsp.swap": ("data = loaded;", "data = loaded0;"),
        "dsp.bbs": ("jump = t2[0]", "jump = t2[0] && field_bit != 5'd31"),
        "dsp.acc": ("{{8{t0[31]}}, t0}", "{8'd0, t0}")},
    "effects": {
        "dsp.bfx": ("result = t2;", "result = t2; response.trap = &rs1;"),
        "dsp.lhp": ("riscvi_pkg::HALF;", "riscvi_pkg::HALF_U;"),
        "dsp.bbs": ("word[11:8], 1'd0};", "word[11:9], 2'd0};"),
        "dsp.take": ("if (~t2) xdsp_dspflags", "if (1'b0) xdsp_dspflags")}}


@dataclass
class Bench:
    """A copy of the sources, in which to plant one fault."""
    riscvi: Path
    folder: Path
    options: list[str]

    def __post_init__(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        for name in CORE, "lib/xvi32r", XDSP, XHAND:
            shutil.copytree(SOURCE / name, self.folder / name)
        run(self.riscvi, "ext", "export", SOURCE / XDSP, "--out",
            self.folder / "exported")
        shutil.copy(self.folder / "exported/xdsp_unit.sv", self.folder / XDSP)

    def prove(self, extension: str | None, *options: str) -> list[dict]:
        core = ["--rtl", "--ext", self.folder / extension] if extension else \
            ["--top", "riscvi_core", "--memory", "-F",
             self.folder / CORE / "core.f"]
        path = self.folder / "proofs.json"
        log = run(self.riscvi, "prove", *core, *options, *self.options,
                  "--out", self.folder / "tests", "--json", path,
                  statuses=(0, 1, 125))
        (self.folder / "log").write_text(log)
        proofs: list[dict] = json.loads(path.read_text())["proofs"]
        self.check_tests(extension, proofs)
        return proofs

    def check_tests(self, extension: str | None, proofs: list[dict]) -> None:
        """They must fail, and pass once the fault is mended."""
        wrong = [proof for proof in proofs if "test" in proof]
        for proof in wrong:
            if not Path(proof["waveform"]).stat().st_size:
                raise Failure(f"{proof['waveform']} is empty")
            run(self.riscvi, "lit", proof["test"], statuses=(1,))
        if extension:
            shutil.rmtree(self.folder / extension)
            shutil.copytree(SOURCE / extension, self.folder / extension)
        for proof in wrong:
            run(self.riscvi, "lit", "--rtl", proof["test"])


def outcome_of(proofs: list[dict]) -> str:
    for proof in proofs:
        if "test" in proof:
            return f"found: by {proof['name']}"
    for proof in proofs:
        if "waveform" in proof:
            return f"no test: {proof['name']}: {proof['reason']}"
    return next((f"not proved: {proof['name']}: {proof['reason']}"
                 for proof in proofs if proof["verdict"] != "proved"),
                "proved")


def try_patch(bench: Bench, patch: Path) -> str:
    if EXPECTED.get(patch.stem) == "not claimed":
        return "not claimed"
    run("patch", "-p1", "-d", bench.folder, "-i", patch)
    text = patch.read_text()
    extension = XHAND if XHAND in text else None
    insns = re.findall(r"^Instruction: (.*)$", text, re.M)
    insns += [] if extension else ["xvi32r"]
    depth = ["--depth=6"] if patch.stem == "lwxs-hangs" else []
    return outcome_of(bench.prove(extension, "--fail-fast", *depth,
                                  "--insns", ",".join(insns)))


def try_unit(bench: Bench, edits: dict[str, tuple[str, str]]
             ) -> Iterator[tuple[str, str]]:
    text = (bench.folder / XDSP_UNIT).read_text()
    for old, new in edits.values():
        if text.count(old) != 1:
            raise Failure(f"the exported unit must have {old} once")
        text = text.replace(old, new)
    (bench.folder / XDSP_UNIT).write_text(text)
    depth = 10 if "dsp.swap" in edits else 8
    for proof in bench.prove(XDSP, "--insns", ",".join(edits),
                             f"--depth={depth}"):
        if proof["name"] in edits:
            if proof["verdict"] == "wrong" and \
                    f": {proof['name']} " not in proof["reason"]:
                raise Failure(f"another instruction fails: {proof['reason']}")
            yield proof["name"], outcome_of([proof])


def choose_mutants(bench: Bench, count: int) -> list[Mutation]:
    """Of the core, of RISC-VI's unit and of xdsp's, as 3 to 1 to 1."""
    package = (SOURCE / CORE / "riscvi_pkg.sv").read_text()
    core = [f"{CORE}/riscvi_{name}.sv"
            for name in ("alu", "core", "decoder", "lsu", "registers")]
    orders = [iter(sorted(
        (mutation for path in paths for mutation in
         mutations_of(path, (bench.folder / path).read_text(), package)),
        key=lambda mutation: digest(mutation.place(), mutation.new)))
        for paths in (core, [BUILT_IN_UNIT], [XDSP_UNIT])]
    return [next(orders[max(turn % 5 - 2, 0)]) for turn in range(count)]


def try_mutant(bench: Bench, mutation: Mutation) -> str:
    (bench.folder / mutation.path).write_text(mutation.apply())
    extension = XDSP if mutation.path == XDSP_UNIT else None
    insns = {XDSP_UNIT: "xdsp", BUILT_IN_UNIT: "xvi32r"}.get(mutation.path)
    return outcome_of(
        bench.prove(extension, "--fail-fast", f"--depth={MUTANT_DEPTH}",
                    *(["--insns", insns] if insns else [])))


def try_all(options: argparse.Namespace) -> Iterator[tuple[str, str, str]]:
    """Gives each fault's kind, name and outcome."""
    def bench(name: str) -> Bench:
        return Bench(options.riscvi.resolve(), options.folder.resolve() / name,
                     [f"--jobs={options.jobs}"])

    for patch in sorted(SOURCE.glob("test/Faults/rtl-*/*.patch")):
        if re.search(options.only, f"catalogue/{patch.stem}"):
            yield "catalogue", patch.stem, try_patch(bench(patch.stem), patch)
    for name, edits in UNITS.items():
        if re.search(options.only, f"units/{name}"):
            for insn, outcome in try_unit(bench(name), edits):
                yield "units", f"{name}:{insn}", outcome
    for number, mutation in enumerate(
            choose_mutants(bench("clean"), options.mutants), 1):
        if re.search(options.only, f"mutants/{number}"):
            yield ("mutants",
                   f"{number} {mutation.place()} {mutation.change()[:60]}",
                   try_mutant(bench(str(number)), mutation))


def main() -> bool:
    parser = argparse.ArgumentParser("core_proofs", description=__doc__)
    parser.add_argument("riscvi", type=Path)
    parser.add_argument("folder", type=Path, help="for the results")
    parser.add_argument("--only", default="", metavar="REGEX",
                        help="such as catalogue/rs3, units or mutants/7$")
    parser.add_argument("--mutants", default=20, type=int, metavar="COUNT")
    parser.add_argument("--jobs", default=os.cpu_count(), type=int)
    counts: Counter[tuple[str, str]] = Counter()
    unexpected = []
    for kind, name, outcome in try_all(parser.parse_args()):
        print(f"{kind}/{name:24} {outcome}", flush=True)
        word = outcome.partition(":")[0]
        counts[kind, word] += 1
        if kind != "mutants" and word != EXPECTED.get(name, "found"):
            unexpected.append(name)
    for (kind, word), count in sorted(counts.items()):
        print(f"{kind:10}{count:3} {word}")
    if unexpected:
        print("Not as expected:", *unexpected)
    return bool(unexpected)


if __name__ == "__main__":
    sys.exit(main())
