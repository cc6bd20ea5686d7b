"""compare_decoders.py SIM RTL: compares what --decode-words gives on each."""

import random
import struct
import subprocess
import sys

random.seed(1)
words = [
    function >> 3 << 25 | (function & 7) << 12 | opcode
    | random.getrandbits(32) & 0x01FF8F80
    for opcode in range(128) for function in range(1024) for _ in range(2)
]
for system in 0x00000073, 0x00100073, 0x30200073, 0x10500073:
    words += [system, system | 0x80]


def decode(program):
    records = subprocess.check_output(
        [program, "--decode-words", "-"],
        input=struct.pack(f"<{len(words)}I", *words))
    # A core knows neither rows nor CSR numbers.
    return list(struct.iter_unpack("<Bx4B2xi", records))


ours, theirs = decode(sys.argv[1]), decode(sys.argv[2])
wrong = [row for row in zip(words, ours, theirs, strict=True)
         if row[1] != row[2]]
print(f"{len(words)} words, {sum(record[0] for record in ours)} legal,",
      f"{len(wrong)} differ", wrong[:3])
