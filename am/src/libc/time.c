// The C library's clocks. All of them count from reset, the calendar from the
// start of 1970, so that a run that reads the time still repeats exactly.

#include "../platform/riscvi32r-sim/platform.h"

#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

enum { MICROSECONDS_PER_SECOND = 1000000, NANOSECONDS_PER_MICROSECOND = 1000 };

_Static_assert(CLOCKS_PER_SEC == MICROSECONDS_PER_SECOND, "");

REPLACEABLE clock_t clock(void) { return (clock_t)uptime_microseconds(); }

REPLACEABLE clock_t times(struct tms *usage) {
  *usage = (struct tms){.tms_utime = clock()};
  return usage->tms_utime;
}

static struct timeval uptime(void) {
  uint64_t now = uptime_microseconds();
  return (struct timeval){(time_t)(now / MICROSECONDS_PER_SECOND),
                          (suseconds_t)(now % MICROSECONDS_PER_SECOND)};
}

REPLACEABLE int gettimeofday(struct timeval *now, void *zone) {
  *now = uptime();
  return 0;
}

REPLACEABLE int clock_gettime(clockid_t clock_id, struct timespec *tp) {
  struct timeval now = uptime();
  *tp =
      (struct timespec){now.tv_sec, now.tv_usec * NANOSECONDS_PER_MICROSECOND};
  return 0;
}

REPLACEABLE int clock_getres(clockid_t clock_id, struct timespec *res) {
  if (res)
    *res = (struct timespec){.tv_nsec = NANOSECONDS_PER_MICROSECOND};
  return 0;
}

REPLACEABLE int timespec_get(struct timespec *now, int base) {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, now) == 0 ? base : 0;
}

static int wait_for(time_t seconds, uint32_t microseconds) {
  uint64_t delay = (uint64_t)seconds * MICROSECONDS_PER_SECOND + microseconds;
  uint64_t deadline = __riscvi_ticks() + delay * TICKS_PER_MICROSECOND;
  while (__riscvi_ticks() < deadline)
    ;
  return 0;
}

REPLACEABLE unsigned sleep(unsigned seconds) { return wait_for(seconds, 0); }

REPLACEABLE int usleep(useconds_t useconds) { return wait_for(0, useconds); }

REPLACEABLE int nanosleep(const struct timespec *rqtp, struct timespec *rmtp) {
  return wait_for(rqtp->tv_sec,
                  (rqtp->tv_nsec + NANOSECONDS_PER_MICROSECOND - 1) /
                      NANOSECONDS_PER_MICROSECOND);
}
