"""check_pair.py BASELINE.json RISCVI.json KERNEL INSTRUCTION..."""

import json
import re
import sys
from pathlib import Path

baseline, riscvi = (json.loads(Path(p).read_text()) for p in sys.argv[1:3])
kernel, *instructions = sys.argv[3:]

assert re.fullmatch(kernel + ": [0-9a-f]{8} ok\n", baseline["uart_output"])
assert riscvi["uart_output"] == baseline["uart_output"]
assert riscvi["final_a0"] == baseline["final_a0"] == 0
assert baseline["riscvi_count"] == 0

counts = {
    name.removeprefix("xvi."): count
    for name, count in riscvi["instructions"].items()
    if name.startswith("xvi.")
}
assert riscvi["riscvi_count"] == sum(counts.values())
for name in instructions:
    assert counts.get(name, 0) >= 1000, (name, counts)
