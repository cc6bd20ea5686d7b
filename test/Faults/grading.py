"""Grades a finding against the place of a mutation, and nothing else.

    wrong         a verdict that RIGHT_VERDICTS does not allow, `ok` included
    inconclusive  that verdict, or no report at all
    dead          a right verdict, on a machine that cannot run even a NOP
    layer         any other right verdict
    exact         and it names an instruction or function that the place allows

A place that belongs to some instructions allows only those. Logic that all of
them share allows any. A place in the runtime allows its own function, and
those that reach it through calls.
"""

import re

from mutations import closing, code_of

GRADES = ["wrong", "inconclusive", "dead", "layer", "exact"]

# The first pattern that matches the path decides.
RIGHT_VERDICTS = {
    r"_alu\.sv": {"rtl-execute"},
    r"_unit\.sv": {"rtl-decode", "rtl-execute"},
    r"_(divider|lsu|registers|sequencer)\.sv": {"rtl-execute", "rtl-hazard"},
    r"\.sv": {"rtl-decode", "rtl-execute", "rtl-hazard"},
    r"\.core_desc": {"table"},
    r"\.td": {"codegen"},
    r"^am/": {"runtime"},
    r"compressed\.c": {"decode"},
    r"^sim/": {"execute"},
}
ANY = None


def right_verdicts(path):
    return next(verdicts for pattern, verdicts in RIGHT_VERDICTS.items()
                if re.search(pattern, path))


def line_of(mutation):
    text = mutation.text
    return text[text.rfind("\n", 0, mutation.start) + 1:
                text.index("\n", mutation.start)]


def decoder_rows(decoder, word):
    """The mnemonics in the comments of the rows that have this word."""
    return {name for row in re.findall(rf"ROW\(.*\b{word}\b.*// (.*)", decoder)
            for name in row.split(", ")}


def core_instructions(mutation, decoder):
    line = line_of(mutation)
    label = re.match(r" *(?:riscvi_pkg::)?([A-Z]+): +result", line)
    if "_divider" in mutation.path:
        return decoder_rows(decoder, "DIVIDE")
    if label:
        return decoder_rows(decoder, label[1])
    return "_decoder" in mutation.path and decoder_rows(line, r"\w+") or ANY


def unit_instructions(mutation):
    """The label of a case or a block says whose statements they are."""
    before = mutation.text[:mutation.start]
    arm = re.split(r"\bendcase\b", before)[-1]
    labels = re.findall(r"^ +([A-Z, ]+):|begin : [a-z]+_(\w+)", arm, re.M)
    if not labels:
        return ANY
    names = "".join(labels[-1]).lower().replace("_", ".")
    return set(names.split(", "))


def described_instructions(mutation):
    """A function or a table belongs to the instructions that name it."""
    text = mutation.text
    blocks = re.findall(r'(?s)encoding:.*?assembly: \{"([^"]+)"(.*?)\n    \}',
                        text)
    index = text.count("encoding:", 0, mutation.start)
    if index:
        return {blocks[index - 1][0]}
    owner = re.findall(r"^    \S.*? (\w+)[(\[].*\{$", text[:mutation.start],
                       re.M)[-1]
    return {name for name, body in blocks if owner in body}


def pattern_instructions(mutation):
    pattern = mutation.text[mutation.span.start:mutation.span.end]
    return {name.lower().replace("_", ".")
            for name in re.findall(r"XVI_(\w+)", pattern)}


def functions_of(text):
    """Gives the name, start and end of each function, in C or assembly."""
    code = code_of(text)
    for match in re.finditer(r"^(?=\w)[^;{}=]*?(\w+)\([^;{}]*\)\s*\{", code,
                             re.M):
        yield match[1], match.end(), closing(code, match.end() - 1)
    for match in re.finditer(r"^(?:(?:function|trap_entry) (\w+)|(_start):)",
                             code, re.M):
        end = code.find("end_function", match.end())
        yield match[1] or match[2], match.end(), end if end > 0 else len(code)


def bodies_of(text):
    """Gives each function's name and code, though a macro may define it."""
    for name, start, end in functions_of(text):
        yield name, code_of(text[start:end])
    for macro, code in re.findall(r"#define (\w+)\(((?:.*\\\n)*.*)", text):
        for name in re.findall(rf"^{macro}\((\w+)", text, re.M):
            yield name, code


def runtime_functions(mutation, sources):
    bodies = [(name, set(re.findall(r"\w+", code)))
              for text in sources for name, code in bodies_of(text)]
    reach = {name for name, start, end in functions_of(mutation.text)
             if start <= mutation.start < end}
    while callers := {name for name, words in bodies if words & reach} - reach:
        reach |= callers
    return reach


def allowed_names(mutation, source):
    """`source` is the checkout."""
    path = mutation.path
    if path.startswith("am/"):
        return runtime_functions(mutation, [
            file.read_text() for file in source.glob("am/src/**/*.[cS]")])
    if path.endswith("_unit.sv"):
        return unit_instructions(mutation)
    if path.endswith(".sv"):
        decoder = source / "sim/rtl/core/riscvi_decoder.sv"
        return core_instructions(mutation, decoder.read_text())
    if path.endswith(".core_desc"):
        return described_instructions(mutation)
    if path.endswith(".td"):
        return pattern_instructions(mutation)
    row = re.match(r" *RVC\((?:[^,]*,){4} *(\w+)", line_of(mutation))
    return {row[1]} if row else ANY


def name_in(finding):
    key = "function" if finding.get("verdict") == "runtime" else "instruction"
    return (finding.get(key) or "").removeprefix("xvi.")


def grade(mutation, finding, source):
    verdict = finding.get("verdict", "inconclusive")
    if verdict == "inconclusive":
        return verdict
    if verdict not in right_verdicts(mutation.path):
        return "wrong"
    if "cannot run even a NOP" in finding.get("summary", ""):
        return "dead"
    name, allowed = name_in(finding), allowed_names(mutation, source)
    placed = verdict != "codegen" or \
        finding.get("function") and finding.get("source")
    return "exact" if name and placed and (allowed is ANY or name in allowed) \
        else "layer"
