"""limits.py SIMULATOR DIR: each limit of docs/extensions.md can be reached,
and one more is refused."""

import shutil
import sys
from pathlib import Path

from refusals import instruction_set, load, with_behavior


def times(count, text, between=" "):
    return between.join(text.replace("#", str(i)) for i in range(count))


def state(text):
    return f"architectural_state {{ {text} }}"


def encoded(encoding, rest="behavior: {}", name="A"):
    return f"{name} {{ encoding: {encoding} :: 7'b0101011; {rest} }}"


def imports(count):
    library = 'import "{}.lib"'
    return {f"{i}.lib": library.format(i + 1) * (i + 1 < count)
            for i in range(1, count)} | {
                "x.core_desc": library.format(1) + with_behavior("")}


def instructions(count):
    return instruction_set("\n".join(
        encoded(f"15'd{i} :: rs1[4:0] :: rd[4:0]",
                f"behavior: if (rd != 0) X[rd] = X[rs1] * {i} + X[rd];",
                f"A{i}") for i in range(count)))


def long_names(length):
    """With the built-in extensions, they make an ISA string that long."""
    length -= len("rv32iemac_zicntr_zicond_zicsr_zifencei_zmmul_zcb_zba_zbb"
                  "_zbc_zbkb_zbs_xvi32r")
    return "".join(
        instruction_set("", state("register bool R;"), f"Xa{at}".ljust(
            min(length - at, 70) - 1, "a")) for at in range(0, length, 70))


def calls(depth, body):
    return with_behavior("X[rd] = f0(X[rs1]);", "functions { %s }" % "".join(
        f"int f{i}(int a) {{ return {body.replace('#', str(i + 1))}; }}"
        if i < depth else f"int f{i}(int a) {{ return a; }}"
        for i in range(depth + 1)))


# The most, the message for one more, and the description with that many.
LIMITS = [
    (4 << 20, "at most 4 MiB", lambda n: with_behavior("").ljust(n)),
    (256, "at most 256 files", imports),
    (256, "at most 256 sets", lambda n: times(n, "InstructionSet L# {}")),
    (47, "at most 47 extensions", lambda n: times(
        n, "InstructionSet X# { %s }" % state("register bool R;"))),
    (799, "ISA string of 800 characters", long_names),
    (3981, "at most 3981 instructions", instructions),
    (65536, "at most 65536 elements of state", lambda n: with_behavior(
        "", state(f"register int A[{n - 2}]; register unsigned<65> B;"))),
    (4096, "at most 4096 declarations", lambda n: with_behavior(
        "", state(times(n, "int N# = #;")))),
    (4096, "as many functions", lambda n: with_behavior(
        "", "functions { %s }" % times(n, "void f#() {}"))),
    (80, "at most 80 characters", lambda n: with_behavior(f"int {'a' * n};")),
    (256, "nested more than 256", lambda n: with_behavior(
        "{" * (n - 1) + "}" * (n - 1))),
    (2048, "more than 2048 deep", lambda n: with_behavior(
        times(n - 3, "rs1", " ^ ") + ";")),
    (512, "from 1 to 512", lambda n: with_behavior(f"unsigned<{n}> a;")),
    (512, "a value may have 512", lambda n: with_behavior(
        f"X[rd] = (unsigned<{n - 32}>)X[rs1] * X[rs2];")),
    (512, "at most 512 bits", lambda n: with_behavior(f"0b{'1' * n};")),
    (65536, "from 1 to 65536", lambda n: with_behavior(f"int a[{n}];")),
    (8, "at most 8 dimensions", lambda n: with_behavior(
        f"int a{'[2]' * n};")),
    (4096, "within 4096 passes", lambda n: with_behavior(
        f"for (int i = 0; i < {n}; i++) X[rd] = X[rd] * X[rs1] + i;")),
    (10, "at most 10 fields", lambda n: instruction_set(
        encoded(f"{25 - n}'d0 :: " + times(n, "f#[0:0]", " :: ")))),
    (8, "at most 8 pieces", lambda n: instruction_set(
        encoded(f"{25 - n}'d0 :: f[0:{n - 1}]"))),
    (32, "at most 32 registers", lambda n: with_behavior(
        times(n - 1, "X[rd] ^= X[rs1 + #];"))),
    (64, "at most 64 times", lambda n: with_behavior(
        times(n, "X[rd] += MEM[X[rs1] + #];"))),
    (256, "at most 256 elements of state", lambda n: with_behavior(
        times(n, "R[#] = X[rs1];"), state("register int R[300];"))),
    (32768, "takes 32769 operations", lambda n: with_behavior(
        "unsigned<32> a = X[rs1], b = a;" + times(n - 3, "a *= b;")
        + "A0 = a;")),
]

# What would take all the time, memory or stack.
EXCESSES = [
    ("deep", with_behavior("X[rd] = f(X[rs1]);",
                           "functions { int f(int a) { return f(a); } }")),
    ("deep", with_behavior("f();", "functions { void f() { f(); } }")),
    ("deep", calls(3000, "f#(a)")),
    ("too large", calls(60, "f#(a) ^ f#(a + 1)")),
    ("nested", with_behavior("X[rd] = " + "(" * 10**6)),
    ("nested", with_behavior("X[rd] = " + "~" * 10**6)),
    ("nested", with_behavior("rd ? 1 : " * 10**5)),
    ("nested", with_behavior("int a[1] = " + "{" * 10**6)),
    ("deep", with_behavior("1" + "|1" * 10**6 + ";")),
    ("deep", with_behavior("rd" + "[0]" * 10**6 + ";")),
    ("deep", with_behavior("X[rd][1" + "|1" * 2000 + "+1" * 10**5 + ":0];")),
    ("from 1 to 1", with_behavior("int a[65536][65536];")),
    ("too large", with_behavior(times(1000, "unsigned<512> a#[65536];"))),
    ("too large", with_behavior(
        "bool a[65536]; a[0] = rd; X[rd] = a[X[rs1] + 511 : X[rs1]];")),
    ("too large", with_behavior(
        times(3, "for (int i# = 0; i# < 4000; i#++)") + "X[rd] += 1;")),
    ("too large", with_behavior(
        "unsigned<512> a = X[rs1];" + "a /= a ^ X[rs2];" * 1000)),
    ("too large", with_behavior(times(10**5, "int a#;"))),
    ("", times(100, "InstructionSet L# { %s }" % state(
        f"int {times(4096, 'a#', ',')};"))),
    ("too large", instruction_set("\n".join(encoded(
        f"25'd{i}", "behavior: for (int i = 0; i < 99; i++) "
        "for (int k = 0; k < 99; k++) {}", f"A{i}") for i in range(4000)))),
]


def outcome(simulator, folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if isinstance(files, str):
        files = {"x.core_desc": files}
    for name, text in files.items():
        (folder / name).write_text(text)
    return load(simulator, folder)


def main(simulator, folder):
    cases = [(message, files) for most, refusal, make in LIMITS
             for message, files in [("", make(most)),
                                    (refusal, make(most + 1))]] + EXCESSES
    wrong = 0
    for message, files in cases:
        status, said = outcome(simulator, Path(folder), files)
        if (status, said.count("\n"), message in said) != (
                2 * bool(message), bool(message), True):
            print(f"{str(files)[:300]}\n  gives {status} {said!r}, "
                  f"not {message!r}")
            wrong += 1
    return wrong > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
