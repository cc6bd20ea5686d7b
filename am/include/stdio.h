// picolibc's <stdio.h>, and what this runtime adds: POSIX's getline.

#pragma GCC system_header

#include_next <stdio.h>

#include <_ansi.h>

#if __POSIX_VISIBLE >= 200809
#ifndef _SSIZE_T_DECLARED
#define _SSIZE_T_DECLARED
typedef _ssize_t ssize_t;
#endif

_BEGIN_STD_C
ssize_t getdelim(char **, size_t *, int, FILE *);
ssize_t getline(char **, size_t *, FILE *);
_END_STD_C
#endif
