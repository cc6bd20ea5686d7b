// picolibc's <time.h>, told that this runtime has clock_gettime and nanosleep.

#pragma GCC system_header

#ifndef _POSIX_TIMERS
#define _POSIX_TIMERS 200809L
#define _POSIX_MONOTONIC_CLOCK 200809L
#define _POSIX_CPUTIME 200809L
#endif

#include_next <time.h>
