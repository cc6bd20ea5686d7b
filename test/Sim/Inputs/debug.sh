#!/bin/sh
# debug.sh SCRATCH SIMULATOR ELF GDB_ARGUMENT...: prints what GDB says, then the
# simulator's messages, status and report. The program prints to the FIFO $UART.
scratch=$1 simulator=$2 elf=$3
shift 3
export UART="$scratch.uart"
rm -f "$scratch.fifo" "$UART" && mkfifo "$scratch.fifo" "$UART" || exit 99
timeout -s KILL 60 "$simulator" "$elf" --gdb 0 --max-inst 0 --console \
  --json "$scratch.json" 1<>"$UART" 2>"$scratch.fifo" &
exec <"$scratch.fifo"
read -r waiting
timeout -s KILL 60 gdb-multiarch -nx -batch "$elf" \
  -ex "${waiting##*GDB: }" "$@" 2>&1 </dev/null
cat
wait $!
echo "status $?"
cat "$scratch.json"
