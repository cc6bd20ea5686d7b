"""How a mutant of each layer is built, at the least cost, and which programs
may expose it.

Programs are built once, by the unchanged tools, and what they then give is
what they must give. fuzz's come before the workloads.
"""

import json
import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from planting import Failure, run, stage_prefix
from mutations import mutations_of, with_selector

STREAMS, C_PROGRAMS = 12, 3
CPU_SECONDS = 20
XDSP = "examples/xdsp"


@dataclass
class Program:
    name: str
    origin: str  # fuzz or workload
    build: list  # the arguments of riscvi cc
    words: list  # its own
    options: list = field(default_factory=list)  # the machine's
    elf: Path = None
    report: dict = None

    def question(self):
        """The arguments of riscvi bisect."""
        expected = ["--expect-output", self.elf.with_suffix(".out")] \
            if self.report["uart_output"] else []
        return [*self.build, *self.options, *expected,
                f"--expect-a0={self.report['final_a0']}",
                f"--max-inst={self.limit()}", *self.words]

    def limit(self):
        return 10 * self.report["retired_count"] + 100_000


@dataclass
class Mutant:
    """The tools, with one fault among them."""
    riscvi: Path
    machine: list  # the command that runs an ELF file
    options: list  # those that make bisect use the same
    environment: dict = field(default_factory=dict)
    rebuild: object = None  # gives a program's ELF file, if that changes too


def report_of(command, folder, environment=None):
    """A machine that crashes or never ends has no report."""
    done = subprocess.run(
        ["prlimit", f"--cpu={CPU_SECONDS}", "--core=0", *map(str, command)],
        cwd=folder, env=os.environ | (environment or {}),
        stdin=subprocess.DEVNULL, capture_output=True)
    try:
        return json.loads(done.stdout)
    except ValueError:
        return {}


def result_of(report):
    """As for bisect, the last newline does not count."""
    return (report.get("halt_reason"), report.get("final_a0"),
            report.get("uart_output", "").removesuffix("\n"))


def exposes(program, mutant, folder):
    try:
        elf = mutant.rebuild(program) if mutant.rebuild else program.elf
    except Failure:
        return True
    report = report_of([*mutant.machine, *program.options, "--max-inst",
                        program.limit(), elf, *program.words], folder,
                       mutant.environment)
    return result_of(report) != result_of(program.report)


class Workshop:
    """The checkout, its build, and a folder for what the mutants share."""

    def __init__(self, source, build, folder):
        self.source, self.build, self.folder = source, build, folder
        self.riscvi = build / "bin/riscvi"
        self.sim = build / "bin/riscvi32r-sim"
        self.xdsp = ["--ext", source / XDSP]

    def program(self, name, origin, build, words=(), ext=True, a0=0):
        ext = self.xdsp if ext else []
        elf = self.folder / "programs" / f"{name}.elf"
        words = ["--", *words] if words else []
        if not elf.with_suffix(".json").exists():
            elf.parent.mkdir(parents=True, exist_ok=True)
            run(self.riscvi, "cc", *ext, *build, "-o", elf)
            report = report_of([self.sim, *ext, elf, *words], self.folder)
            if report["final_a0"] != a0:
                raise Failure(f"{name} fails with no mutant")
            elf.with_suffix(".out").write_text(report["uart_output"])
            elf.with_suffix(".json").write_text(json.dumps(report))
        return Program(name, origin, build, words, elf=elf, report=json.loads(
            elf.with_suffix(".json").read_text()))

    def generated(self, generator, count, *options):
        folder = self.folder / "programs" / "".join([generator, *map(
            str, options[:1])])
        if not folder.exists():
            run(self.riscvi, "fuzz", *options, "--generators", generator,
                "--seeds", f"1..{count}", "--write", folder)
        return sorted(folder.iterdir())

    @cached_property
    def streams(self):
        return [self.program(path.stem, "fuzz",
                             ["--mode=base", "-nostdlib", path])
                for path in self.generated("streams", STREAMS, *self.xdsp)]

    @cache
    def c_programs(self, *flags, ext=True):
        paths = self.generated("patterns", C_PROGRAMS, *self.xdsp * ext,
                               "--size=30")
        return [self.program("".join([path.stem, *flags]), "fuzz",
                             [path, "-DROUNDS=1", *flags], ext=ext)
                for path in paths]

    def workload(self, path, *flags, **options):
        return self.program("".join([Path(path).stem, *flags[:1]]), "workload",
                            [self.source / path, *flags], **options)

    @cache
    def commands(self, target):
        return [shlex.split(line) for line in run(
            "ninja", "-C", self.build, "-t", "commands", target).splitlines()]

    def compile(self, target, mutation, folder, *flags):
        """Compiles as the build does. Gives the object."""
        original = self.source / mutation.path
        command = next(words for words in self.commands(target)
                       if str(original) in words and "-c" in words)
        start = next(i for i, word in enumerate(command) if "clang" in word)
        command = list(takewhile("&&".__ne__, command[start:]))
        old = Path(command[command.index("-o") + 1])
        copy, new = folder / original.name, folder / old.name
        copy.write_text(mutation.apply())
        run(*(copy if word == str(original) else word
              for word in command), "-w", "-I", original.parent,
            *flags, "-MF", folder / "unused.d", "-o", new, cwd=self.build)
        return new


class Layer:
    files = []

    def __init__(self, shop):
        self.shop = shop

    def read(self, path):
        return (self.shop.source / path).read_text()

    def mutations(self):
        return [mutation for path in self.files
                for mutation in mutations_of(path, self.read(path))]

    def prepare(self):
        self.programs()

    def copy_of_xdsp(self, folder):
        return shutil.copytree(self.shop.source / XDSP, folder / "xdsp",
                               ignore=shutil.ignore_patterns("test"),
                               dirs_exist_ok=True)


class Core(Layer):
    """Verilator takes far longer than a bisection. So one model has all the
    mutants of a campaign, and the environment chooses among them."""

    files = [f"sim/rtl/core/riscvi_{name}.sv" for name in
             "alu core csrs decoder divider lsu registers sequencer".split()]
    PACKAGE = "sim/rtl/core/riscvi_pkg.sv"
    SELECTOR = 'int mutant = $c32("atoi(getenv(\\"MUTANT\\"))");\nendpackage'

    def mutations(self):
        package = self.read(self.PACKAGE)
        return [mutation for path in self.files
                for mutation in mutations_of(path, self.read(path), package)]

    def read(self, path):
        if path != f"{XDSP}/xdsp_unit.sv":
            return super().read(path)
        folder = self.shop.folder / "exported"
        if not folder.exists():
            run(self.shop.riscvi, "ext", "export", self.shop.xdsp[1], "--out",
                folder)
        return (folder / "xdsp_unit.sv").read_text()

    def build_model(self, numbered, folder):
        """Gives the mutant that is none, after seeing that it passes."""
        riscvi = stage_prefix(self.shop.build, folder / "prefix")
        xdsp = self.copy_of_xdsp(folder)
        share = folder / "prefix/share/riscvi"
        homes = {"sim/rtl/core": share / "rtl/core", XDSP: xdsp,
                 "lib/xvi32r": share / "ext/xvi32r"}
        (share / "rtl/core/riscvi_pkg.sv").write_text(
            self.read(self.PACKAGE).replace("endpackage", self.SELECTOR))
        for path in Core.files + Unit.files:
            own = {n: m for n, m in numbered.items() if m.path == path}
            home, _, name = path.rpartition("/")
            (homes[home] / name).write_text(
                with_selector(self.read(path), own, "riscvi_pkg::mutant"))
        environment = {"XDG_CACHE_HOME": str(folder / "cache"), "MUTANT": "0"}
        run(riscvi.with_name("riscvi32r-rtl"), "--ext", xdsp,
            self.shop.streams[0].elf, env=os.environ | environment)
        model, = folder.glob("cache/**/riscvi32r-rtl")
        clean = Mutant(riscvi, [model, "--ext", xdsp, "--wave=none"],
                       ["--rtl", "--ext", xdsp], environment)
        for program in self.programs():
            if exposes(program, clean, folder):
                raise Failure(f"{program.name} fails with no mutant selected")
        return clean

    def plant(self, number, mutation, folder):
        clean = self.shop.model
        return replace(clean, environment=clean.environment |
                       {"MUTANT": str(number)})

    def programs(self):
        shop = self.shop
        fuzzed = shop.streams + shop.c_programs()[:1]
        stalled = [replace(program, name=f"{program.name}+stalls",
                           options=[f"--stall-seed={seed}"])
                   for seed, program in enumerate(shop.streams, 1)]
        return fuzzed + stalled + [shop.workload("test/Faults/Inputs/dsp.c")]


class Unit(Core):
    files = ["lib/xvi32r/xvi32r_unit.sv", f"{XDSP}/xdsp_unit.sv"]


class Simulator(Layer):
    """The reference in the core's harness stays right."""

    files = ["sim/core/step.c", "sim/core/csr.c", "sim/core/hart.c",
             "sim/fast/block.c", "sim/fast/engine.c", "sim/fast/translate.c",
             "lib/isa/compressed.c"]

    def plant(self, number, mutation, folder):
        shop, sim = self.shop, folder / "riscvi32r-sim"
        new = shop.compile(sim.name, mutation, folder, "-O0")
        link = shop.commands(sim.name)[-1][2:-2]
        run(link[0], new, *link[1:], "-o", sim, cwd=shop.build)
        return Mutant(shop.riscvi, [sim, *shop.xdsp],
                      ["--sim", sim, *shop.xdsp])

    def programs(self):
        shop = self.shop
        return [*shop.streams, *shop.c_programs()[:2],
                *shop.c_programs("-march=rv32imc"),
                shop.workload("test/Faults/Inputs/dsp.c"),
                shop.workload("examples/xdsp/test/receiver.c"),
                shop.workload("test/AM/cte-threads.c", "--am")]


class Description(Layer):
    """Its examples stay. The programs are older than the mistake."""

    files = [f"{XDSP}/xdsp.core_desc"]

    def plant(self, number, mutation, folder):
        xdsp = self.copy_of_xdsp(folder)
        (xdsp / Path(mutation.path).name).write_text(mutation.apply())
        sim = [self.shop.sim, "--ext", xdsp]
        run(*sim, "--max-inst=1", self.shop.streams[0].elf, statuses=(1,))
        return Mutant(self.shop.riscvi, sim, ["--ext", xdsp])

    def programs(self):
        return self.shop.streams


class Patterns(Layer):
    """They load with an extension, so LLVM is not built again."""

    files = ["test/Faults/Inputs/shapes.td"]

    def plant(self, number, mutation, folder):
        shop, xdsp = self.shop, self.copy_of_xdsp(folder)
        (xdsp / Path(mutation.path).name).write_text(mutation.apply())
        run(shop.riscvi, "llvm", "--ext", xdsp, "llc", "--version")

        def rebuild(program):
            run(shop.riscvi, "cc", "--ext", xdsp, *program.build, "-o",
                folder / "a.elf")
            return folder / "a.elf"

        return Mutant(shop.riscvi, [shop.sim, *shop.xdsp], ["--ext", xdsp],
                      rebuild=rebuild)

    def programs(self):
        return [self.shop.workload("test/Faults/Inputs/shapes.c")]


class Runtime(Layer):
    """One member of an archive is replaced, and programs are only linked."""

    files = [f"am/src/{name}" for name in """
        libc/arena.c libc/atexit.c libc/exit.c libc/main.c libc/malloc.c
        libc/string.c number/read.c stdio/buffer.c stdio/bytes.c
        stdio/console.c stdio/printer.c stdio/printf.c stdio/scanf.c
        platform/riscvi32r-sim/context.S platform/riscvi32r-sim/cte.c
        platform/riscvi32r-sim/start.S platform/riscvi32r-sim/uart.c
        """.split()]
    LIBRARIES = "share/riscvi/am/lib/rv32im"

    def plant(self, number, mutation, folder):
        shop = self.shop
        name = "libcrt0.a" if "start.S" in mutation.path else "libam.a"
        archive = f"{self.LIBRARIES}/{name}"
        new = shop.compile(archive, mutation, folder)
        riscvi = stage_prefix(shop.build, folder / "prefix")
        archiver = next(word for words in shop.commands(archive)
                        for word in words if word.endswith("llvm-ar"))
        run(archiver, "r", folder / "prefix" / archive, new)

        def rebuild(program):
            flags = [word for word in program.build if str(word)[0] == "-"]
            run(riscvi, "cc", *flags, program.elf.with_suffix(".o"), "-o",
                folder / "a.elf")
            return folder / "a.elf"

        return Mutant(riscvi, [shop.sim], [], rebuild=rebuild)

    def prepare(self):
        for program in self.programs():
            path = program.elf.with_suffix(".o")
            if not path.exists():
                run(self.shop.riscvi, "cc", *program.build, "-c", "-o", path)

    def programs(self):
        def workload(name, *flags, **options):
            return self.shop.workload(f"test/AM/{name}.c", "--mode=base",
                                      *flags, ext=False, **options)

        return [self.shop.c_programs("--mode=base", ext=False)[0],
                workload("malloc", "-fno-builtin",
                         "-Wl,--defsym=__ram_size=256K", words=["300"]),
                workload("printf", words=["20"]), workload("library"),
                workload("own-stream"), workload("lifetime", a0=3),
                workload("cte-threads", "--am")]
