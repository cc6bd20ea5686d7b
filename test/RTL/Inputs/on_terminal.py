"""on_terminal.py COMMAND...: runs it on a terminal until it shows progress.

Then it presses Ctrl-C, and prints all that the terminal received.
"""

import os
import pty
import signal
import sys

child, terminal = pty.fork()
if child == 0:
    os.execv(sys.argv[1], sys.argv[1:])
signal.alarm(120)
received = b""
while b"cycles/s" not in received:
    received += os.read(terminal, 4096)
os.write(terminal, b"\x03")
try:
    while more := os.read(terminal, 4096):
        received += more
except OSError:  # how Linux ends a terminal's output
    pass
print(received.decode().replace("\x1b", "<ESC>"))
