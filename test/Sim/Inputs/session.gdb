break add
continue
backtrace
continue
set $mscratch = 0x1234
maintenance flush register-cache
printf "total %d, a0 %d, mtvec %d, mscratch %#x\n", total, $a0, (int)$mtvec == (int)&__riscvi_unhandled_trap, $mscratch
set var total = 100
set $a0 = 10
delete

watch total
continue
delete
rwatch limit
continue
delete

tbreak *check
continue
stepi
printf "the branch went %d bytes\n", (int)$pc - (int)&check
printf "called: %d\n", add(1)

python
try:
    gdb.execute("x/b 0x10000000")
except gdb.MemoryError as error:
    print(error)
end

# Ctrl-C, once the program says that it is waiting.
shell (head -c 1 "$UART" && kill -INT $PPID) >/dev/null &
continue
set var waiting = 0
continue
