#!/bin/sh
# interrupt.sh SIGNAL FIFO COMMAND...: signals the command at its first output.
signal=$1 fifo=$2
shift 2
rm -f "$fifo" && mkfifo "$fifo" || exit 99
"$@" >"$fifo" &
exec <"$fifo"
head -c 1
kill -s "$signal" $!
wait $!
