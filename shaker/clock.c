/* The runtime's clocks. All of them show one count of elapsed time, so the monotonic and the wall
 * clock move together, and never back. It is the time of a very fast machine: it passes when the
 * main thread sleeps or the plan stalls it, and hardly at all while that thread computes. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

#include "shaker/shaker.h"

/* A read takes next to nothing, until there are so many in a row that they are a busy-wait. */
#define READ_COST 1
#define READS_OF_A_BUSY_WAIT 10000
#define BUSY_READ_COST (10 * MICROSECOND)

/* No real wait ends on the nanosecond, and V8 counts on that when it rounds a deadline down. */
#define WAKE_UP_COST (5 * MICROSECOND)

/* If the main thread has not read the clock for this long, time passes at its real pace: that
 * thread may be waiting for another, which waits for the clock. */
#define LONGEST_STANDSTILL (250 * MILLISECOND)

static bool started;
static int64_t monotonic_origin;
static int64_t wall_origin;
static _Atomic int64_t elapsed;

/* When the main thread last brought `elapsed` up to date */
static _Atomic int64_t real_time_then;
static _Atomic int64_t elapsed_then;
static long sleeps_then;

static int reads_in_a_row;
static atomic_bool libuv_seen;

static int64_t from_timespec(const struct timespec *time) {
  return time->tv_sec * SECOND + time->tv_nsec;
}

static struct timespec to_timespec(int64_t time) {
  return (struct timespec){.tv_sec = time / SECOND, .tv_nsec = time % SECOND};
}

static int64_t read_real(clockid_t clock) {
  struct timespec time;
  REAL(clock_gettime)(clock, &time);
  return from_timespec(&time);
}

int64_t real_time(void) {
  return read_real(CLOCK_MONOTONIC);
}

void real_sleep(int64_t duration) {
  struct timespec time = to_timespec(duration);
  nanosleep(&time, NULL);
}

bool loop_is_libuv(void) {
  return libuv_seen;
}

/* Elapsed time */

static int64_t advance_to(int64_t time) {
  int64_t known = elapsed;
  while (known < time && !atomic_compare_exchange_weak(&elapsed, &known, time))
    continue;
  return known < time ? time : known;
}

static long count_sleeps(void) {
  struct rusage usage;
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

static int64_t elapsed_now(void) {
  int64_t base = elapsed_then;
  return advance_to(base + real_time() - real_time_then - LONGEST_STANDSTILL);
}

void clock_resume(int64_t duration) {
  sleeps_then = count_sleeps();
  real_time_then = real_time();
  elapsed_then = advance_to(elapsed + duration);
}

/* If the thread has slept meanwhile, in whatever call, all the real time counts. So no sleep is
 * ever shorter than was asked for. */
void clock_pause(void) {
  if (count_sleeps() != sleeps_then)
    advance_to(elapsed_then + real_time() - real_time_then);
  elapsed_now();
  clock_resume(0);
}

/* Rounds up, since another library's constructor may have read the real clock already. */
static int64_t next_millisecond(clockid_t clock) {
  return (read_real(clock) / MILLISECOND + 1) * MILLISECOND;
}

void clock_start(void) {
  monotonic_origin = next_millisecond(CLOCK_MONOTONIC);
  wall_origin = next_millisecond(CLOCK_REALTIME);
  clock_resume(0);
  started = true;
}

/* Reads */

/* Returns 0 for a clock that is not shaken, such as that of processor time. */
static int64_t origin_of(clockid_t clock) {
  switch (clock) {
  case CLOCK_MONOTONIC:
  case CLOCK_MONOTONIC_COARSE:
  case CLOCK_MONOTONIC_RAW:
  case CLOCK_BOOTTIME:
    return monotonic_origin;
  case CLOCK_REALTIME:
  case CLOCK_REALTIME_COARSE:
    return wall_origin;
  default:
    return 0;
  }
}

static int64_t cost_of_read(clockid_t clock) {
  bool by_libuv = libuv_seen && clock == CLOCK_MONOTONIC_COARSE;
  bool monotonic = origin_of(clock) == monotonic_origin;
  bool may_stall = by_libuv || (monotonic && stalls_any_read());
  if (monotonic)
    report_loaded();
  int64_t stall = may_stall ? pass_point(POINT_STALL) * MILLISECOND : 0;
  if (by_libuv)
    reads_in_a_row = 0;
  if (reads_in_a_row == READS_OF_A_BUSY_WAIT)
    return stall + BUSY_READ_COST;
  reads_in_a_row++;
  return stall + READ_COST;
}

INTERPOSED int clock_gettime(clockid_t clock, struct timespec *time) {
  if (!origin_of(clock))
    return REAL(clock_gettime)(clock, time);
  if (on_shaken_thread()) {
    clock_pause();
    elapsed_then = advance_to(elapsed + cost_of_read(clock));
  }
  *time = to_timespec(origin_of(clock) + elapsed_now());
  return 0;
}

/* Where the coarse clock ticks each millisecond, as on many kernels, libuv uses it for the loop's
 * time and for nothing else. That sets the reads that decide an order apart from all the others. */
INTERPOSED int clock_getres(clockid_t clock, struct timespec *resolution) {
  if (!started || clock != CLOCK_MONOTONIC_COARSE || !resolution)
    return REAL(clock_getres)(clock, resolution);
  libuv_seen = true;
  *resolution = to_timespec(MILLISECOND);
  return 0;
}

INTERPOSED int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  struct timespec now;
  int status = REAL(gettimeofday)(time, zone);
  clock_gettime(CLOCK_REALTIME, &now);
  TIMESPEC_TO_TIMEVAL(time, &now);
  return status;
}

INTERPOSED time_t time(time_t *seconds) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  if (seconds)
    *seconds = now.tv_sec;
  return now.tv_sec;
}

/* Waits for a deadline, which the runtime took from the shaken clock */

INTERPOSED int pthread_cond_clockwait(pthread_cond_t *restrict condition,
                                      pthread_mutex_t *restrict mutex, clockid_t clock,
                                      const struct timespec *restrict deadline) {
  const time_t for_ever = INT64_MAX / SECOND / 2;
  if (!origin_of(clock) || deadline->tv_sec > for_ever)
    return REAL(pthread_cond_clockwait)(condition, mutex, clock, deadline);
  if (on_shaken_thread())
    clock_pause();
  int64_t left = from_timespec(deadline) - origin_of(clock) - elapsed_now();
  struct timespec real_deadline = to_timespec(read_real(clock) + left);
  int status = REAL(pthread_cond_clockwait)(condition, mutex, clock, &real_deadline);
  if (status == ETIMEDOUT && on_shaken_thread())
    clock_resume(left + WAKE_UP_COST);
  return status;
}

/* A condition variable does not say which clock it uses, but the two are decades apart. */
INTERPOSED int pthread_cond_timedwait(pthread_cond_t *restrict condition,
                                      pthread_mutex_t *restrict mutex,
                                      const struct timespec *restrict deadline) {
  bool on_wall_clock = deadline->tv_sec > read_real(CLOCK_REALTIME) / SECOND / 2;
  return pthread_cond_clockwait(condition, mutex, on_wall_clock ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                                deadline);
}
