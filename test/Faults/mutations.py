"""Lists every single mutation of a source file.

A language only says which spans of a file are expressions, conditions and
statements. The operators are the same for all, and know nothing of what the
code means. They rely on the project's layout, where a binary operator has a
space on each side.
"""

import re
from dataclasses import dataclass
from pathlib import Path

BINARY = {"+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "&": "|", "|": "&",
          "^": "|", "<<": ">>", ">>": "<<", ">>>": ">>", "<": "<=", "<=": "<",
          ">": ">=", ">=": ">", "==": "!=", "!=": "==", "&&": "||", "||": "&&",
          "+=": "-=", "-=": "+=", "|=": "&=", "&=": "|="}
DAG = {"add": "sub", "sub": "add", "and": "or", "or": "xor", "xor": "or",
       "srl": "sra", "sra": "srl", "shl": "srl", "mul": "add", "ADD": "SUB",
       "SUB": "ADD", "XOR": "OR", "OR": "AND", "ADDI": "XORI", "XORI": "ORI",
       "ORI": "XORI", "ANDI": "ORI", "SLLI": "SRLI", "SRLI": "SRAI"}


@dataclass(frozen=True)
class Span:
    """`kind` is statement, condition or expression. A statement may be
    dropped, and only the part from `value` on is otherwise changed."""
    kind: str
    start: int
    end: int
    value: int


@dataclass(frozen=True)
class Mutation:
    path: str
    text: str
    span: Span
    operator: str
    start: int
    end: int
    new: str

    def apply(self):
        return self.text[:self.start] + self.new + self.text[self.end:]

    def place(self):
        lines = self.text[:self.start].split("\n")
        return f"{self.path}:{len(lines)}:{len(lines[-1]) + 1}"

    def change(self):
        old = self.text[self.start:self.end]
        return " ".join(f"{old} -> {self.new}".split())


def blank(text, pattern):
    return re.sub(pattern, lambda m: re.sub(r".", " ", m[0]), text, flags=re.M)


def code_of(text):
    """The same offsets, without comments, strings and directives."""
    return blank(text, r'//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'
                       r"'(?:\\.|[^'\\\n])'|^ *[#`](?:.*\\\n)*.*")


def closing(code, start):
    depth = 0
    for at in range(start, len(code)):
        depth += (code[at] in "([{") - (code[at] in ")]}")
        if not depth:
            return at
    raise ValueError(f"nothing closes the bracket at offset {start}")


def conditions(code, start, end):
    for match in re.compile(r"\bif \(").finditer(code, start, end):
        yield Span("condition", match.end(), closing(code, match.end() - 1),
                   match.end())


def c_blocks(code, start, end):
    yield Span("expression", start, end, start)
    yield from conditions(code, start, end)
    effect = re.compile(
        r"(?:(?<=[;{}:)]\n)|(?<=else\n)|(?<=\n\n)) +"
        r"([*(]*\w[\w.>*\[\]()+:-]*( [-+|&]?= |\(|\+\+|--)[^;]*;)")
    for match in effect.finditer(code, start, end):
        yield Span("statement", *match.span(1), match.end())


def c_spans(code):
    for match in re.finditer(r"^(?=\w)[^;{}=]*\)\s*\{", code, re.M):
        yield from c_blocks(code, match.end(), closing(code, match.end() - 1))


def coredsl_spans(code):
    for match in re.finditer(r"\b(?:behavior|encoding): |= (?=\{)|"
                             r"^ +\S+ \w+\(.*\) (?=\{)", code, re.M):
        start = match.end()
        yield from c_blocks(code, start, closing(code, start)
                            if code[start] == "{" else code.index(";", start))


def verilog_spans(code):
    """Only what can be chosen at run time: not declarations, the heads of
    loops or case labels."""
    code = blank(code, r"\b(localparam|typedef|parameter|initial)\b[^;]*;.*")
    code = blank(code, r"\bfor \([^)]*\)")
    yield from conditions(code, 0, len(code))
    outside = code
    for span in conditions(code, 0, len(code)):
        outside = outside[:span.start] + " " * (span.end - span.start) + \
            outside[span.end:]
    for match in re.finditer(r"(?:assign +)?(?:\{[^{};]*\}|[\w.]+(?:\[\S*\])?)"
                             r"\s+<?=\s(?=([^;]+;))", outside):
        if "= " not in outside[:match.start()].rpartition(";")[2]:
            yield Span("statement", match.start(), match.end(1), match.end())


def assembly_spans(code):
    for match in re.finditer(r"^  ([a-z\\].*)", code, re.M):
        yield Span("statement", *match.span(1), match.start(1))


def tablegen_spans(code):
    for match in re.finditer(r"Pat<([^;]*)>;", code):
        yield Span("expression", *match.span(1), match.start(1))


SPANS = {".c": c_spans, ".h": c_spans, ".core_desc": coredsl_spans,
         ".sv": verilog_spans, ".S": assembly_spans, ".td": tablegen_spans}


def next_number(match):
    """One more, or one less where that would not fit."""
    prefix, digits = match[1] or "", match[2]
    form = {"x": "x", "h": "x", "b": "b"}.get(prefix[-1:], "d")
    value = int(digits, {"x": 16, "b": 2, "d": 10}[form])
    return f"{prefix}{value + 1 if not prefix else value ^ 1:{form}}"


def next_bits(match):
    numbers = [int(number) for number in match[1].split(":")]
    step = -1 if min(numbers) else 1
    return "[" + ":".join(str(number + step) for number in numbers) + "]"


def named_constants(code):
    """Maps each enumerator and localparam to another of its type."""
    groups = {}
    for body in re.findall(r"enum[^{;]*\{([^}]*)\}", code):
        groups[body] = re.findall(r"\b[A-Z]\w*", body)
    for kind, body in re.findall(r"localparam (logic \S+) ([^;]*)", code):
        groups.setdefault(kind, []).extend(re.findall(r"([A-Z]\w*) +=", body))
    return {name: names[i - 1] for names in groups.values()
            for i, name in enumerate(names) if len(names) > 1}


def either(words):
    return "|".join(map(re.escape, words))


def rules(suffix, names):
    """Each is an operator's name, what it matches, and what that becomes."""
    yield ("operator", rf"(?<= )({either(BINARY)})(?=\s)",
           lambda m: BINARY[m[0]])
    yield "condition", r"[!~](?=[\w(*])", lambda m: ""
    yield ("constant",
           r"(?<![\w'.:<\[])(?!\d+(?:\]|:\d))"
           r"(0x|\d+'[bdh]|(?=\d+[uU]?\b(?!')))"
           r"((?<=[xh])[0-9a-f]+|\d+)", next_number)
    yield "bit index", r"\[(\d+(?::\d+)?)\]", next_bits
    if names:
        yield "constant", rf"\b({either(names)})\b", lambda m: names[m[0]]
    if suffix == ".td":
        yield "operator", rf"(?<=\()({either(DAG)})\b", lambda m: DAG[m[0]]
        yield ("operator", r"(GPR:\$\w+), (?=(GPR:\$\w+))(?:GPR:\$\w+)",
               lambda m: f"{m[2]}, {m[1]}")


def mutations_of(path, text, declarations=""):
    """`declarations` is further text, whose constants the file may name."""
    suffix = Path(path).suffix
    code = code_of(text)
    names = named_constants(code_of(declarations) + code) \
        if suffix == ".sv" else {}
    found = {}
    for span in SPANS[suffix](code):
        old = text[span.start:span.end]
        edits = [(operator, *match.span(), change(match))
                 for operator, pattern, change in rules(suffix, names)
                 for match in re.compile(pattern).finditer(code, span.value,
                                                           span.end)]
        if span.kind == "condition":
            edits.append(("condition", span.start, span.end, f"!({old})"))
        elif span.kind == "statement" and not old.startswith("assign "):
            edits.append(("dropped", span.start, span.end,
                          ";" if old.endswith(";") else ""))
        for edit in edits:
            if text[edit[1]:edit[2]] != edit[3]:
                found.setdefault(edit[1:], Mutation(path, text, span, *edit))
    return list(found.values())


def with_selector(text, numbered, selector):
    """Verilog that acts as the mutant whose number `selector` has. `numbered`
    maps numbers to mutations of `text`, whose lines stay in place."""
    def line(source):
        return " ".join(re.sub(r"//.*", "", source).split())

    for span in sorted({m.span for m in numbered.values()},
                       key=lambda span: -span.start):
        old = text[span.start:span.end]
        arms = [(f"{selector} == {number}", line(
            m.text[span.start:m.start] + m.new + m.text[m.end:span.end]))
            for number, m in numbered.items() if m.span == span]
        if span.kind == "condition":
            new = "".join(f"{test} ? |({arm}) : " for test, arm in arms) + \
                f"|({old})"
        else:
            new = "always_comb " * old.startswith("assign ") + "begin " + \
                "".join(f"if ({test}) {arm.removeprefix('assign ')} else "
                        for test, arm in arms) + \
                old.removeprefix("assign ") + " end"
        text = text[:span.start] + new + text[span.end:]
    return text
