"""Turns a table of assembly and words into inputs and FileCheck lines."""

import sys
from pathlib import Path

table, out = map(Path, sys.argv[1:])
lines = table.read_text().splitlines()
rows = [line.split("\t") for line in lines if not line.startswith("#")]
files = {"bare.s": "", "prefixed.s": "", "legal.txt": "", "illegal.txt": ""}

for assembly, word in rows:
    octets = int(word, 16).to_bytes(4, "little")
    encoding = "[" + ",".join(f"0x{octet:02x}" for octet in octets) + "]"
    if assembly == "illegal":
        files["illegal.txt"] += (
            f"{encoding} # CHECK: :[[#@LINE]]:2: warning: invalid instr\n"
        )
        continue
    check = f"# CHECK: {{{{^}}}} {assembly} # encoding: {encoding}\n"
    files["bare.s"] += f"{assembly} {check}"
    files["prefixed.s"] += f"xvi.{assembly} {check}"
    files["legal.txt"] += f"{encoding} {check}"

out.mkdir(exist_ok=True)
for name, text in files.items():
    (out / name).write_text(text)
