/* What the parts of the preloaded library share. */
#ifndef LOOPCHECK_SHAKER_SHAKER_H
#define LOOPCHECK_SHAKER_SHAKER_H

#include <dlfcn.h>

#include "shaker/board.h"

/* Marks a function that stands in for the C library's. */
#define INTERPOSED __attribute__((visibility("default")))

/* The C library's own function. It is looked up on first use, since the constructors of other
 * libraries may run before this one's. */
#define REAL(name)                                                                                 \
  ({                                                                                               \
    static void *_Atomic found;                                                                    \
    if (!found)                                                                                    \
      found = dlsym(RTLD_NEXT, #name);                                                             \
    (__typeof__(name) *)(void *)found;                                                             \
  })

#define MICROSECOND INT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)

/* points.c */

/* Whether there is a plan, and this thread is the main one. */
bool on_shaken_thread(void);
bool stalls_any_read(void);
void report_loaded(void);

/* Passes the next point of a kind, on the main thread, and returns its amount. */
int pass_point(PointKind kind);

/* clock.c */

void clock_start(void);
int64_t real_time(void);
void real_sleep(int64_t duration);

/* Whether the runtime has chosen its clock as libuv does. */
bool loop_is_libuv(void);

/* These go around a wait of the main thread's, which then takes `duration` on the runtime's
 * clocks, however long it really took. */
void clock_pause(void);
void clock_resume(int64_t duration);

/* pool.c */

/* Marks this thread as one that runs a loop, and so no worker of the pool. */
void pool_exclude_thread(void);

/* Lets the jobs finish whose poll has come. */
void pool_finish_due(void);

/* Lets the next job finish ahead of its poll. Returns false if none is held. */
bool pool_finish_next(void);

#endif
