/* What the model and the program's JavaScript say to each other. The model picks a step, the
 * engine runs it, and its effects change the model. core/steps.js has the same numbers. */
#ifndef LOOPCHECK_MODEL_PROTOCOL_H
#define LOOPCHECK_MODEL_PROTOCOL_H

#include <stdint.h>

/* The search tries steps in this order, so those that bring a waiting program to its end come
 * before those with which it can spin. */
typedef enum {
  LC_STEP_LOAD,
  LC_STEP_MAIN,
  LC_STEP_DRAIN,
  LC_STEP_RESUME_TURN,
  LC_STEP_TIMER,
  LC_STEP_JOB,
  LC_STEP_POLL_TURN,
  LC_STEP_HANG_UP_TURN, /* A poll turn whose snapshot showed POLLHUP */
  LC_STEP_PENDING_TURN,
  LC_STEP_CLOSE_TURN,
  LC_STEP_IMMEDIATE,
  LC_STEP_BEFORE_EXIT,
  LC_STEP_EXIT,
} lc_step_kind;

typedef struct {
  lc_step_kind kind;
  /* The timer, immediate, job or handle; ids count creations. When a turn resumes: whether its
   * last callback, or the drain after that, threw. */
  int32_t id;
  uint64_t answers; /* Bit n answers the n-th question that the step asks, such as host.late(). */
} lc_step;

typedef enum {
  LC_EFFECT_THREW,
  LC_EFFECT_TURN_CONTINUES,
  LC_EFFECT_WAIT_BEGIN,
  LC_EFFECT_WAIT,         /* value: milliseconds since the wait began, rounded up */
  LC_EFFECT_TIMER_SET,    /* value: the delay */
  LC_EFFECT_TIMER_REPEAT, /* value: the delay */
  LC_EFFECT_TIMER_UNLINK, /* Before a refresh sets it again */
  LC_EFFECT_TIMER_CLEAR,  /* value: the delay */
  LC_EFFECT_TIMER_REF,    /* value: on or off, here and below */
  LC_EFFECT_IMMEDIATE_SET,
  LC_EFFECT_IMMEDIATE_CLEAR,
  LC_EFFECT_IMMEDIATE_REF,
  LC_EFFECT_JOB,         /* value: trips through the pool */
  LC_EFFECT_REQUESTS,    /* value: the change in their number */
  LC_EFFECT_HANDLE_OPEN, /* value: an lc_handle_kind */
  LC_EFFECT_HANDLE_REF,
  LC_EFFECT_HANDLE_ACTIVE,
  LC_EFFECT_HANDLE_WATCH,
  LC_EFFECT_HANDLE_READY,
  LC_EFFECT_HANDLE_WAKE,
  LC_EFFECT_HANDLE_FEED,
  LC_EFFECT_HANDLE_CLOSE,
  LC_EFFECT_HANDLE_HANG_UP,
  LC_EFFECT_POOL_START,       /* value: the number of its threads */
  LC_EFFECT_OUTPUT_BACKLOG,   /* From now on, writes to a standard stream may be left unfinished. */
  LC_EFFECT_KEEP_ALIVE_SHOWS, /* Only for search/keep_alive.h */
  LC_EFFECT_STATELESS,        /* Only for search/fixed_prints.h */
} lc_effect_kind;

/* The flag of a wait that blocks. A loop that reads the clock is only taken for a wait: it may have
 * another way out, so its time is no part of a least duration. */
enum { LC_WAIT_BLOCKS = 1 };

enum { LC_TIMER_REFED = 1, LC_TIMER_REPEATS = 2 };

/* A flag of HTTP's keep-alive timers, which have these delays, and of the effect that unreferences
 * an idle connection. The model ignores it; see search/keep_alive.h. */
enum { LC_KEEPS_ALIVE = 4, LC_KEEP_ALIVE_LEAST_MS = 4000, LC_KEEP_ALIVE_MOST_MS = 6000 };

/* The flags of a job. One with neither of the first two waits for a thread, and may lose its place
 * in the queue, as a chain of trips or a DNS look-up does. */
enum {
  LC_JOB_HOLDS_PLACE = 1, /* It is one trip, which keeps later ones from a thread until it ends. */
  LC_JOB_NEEDS_NO_THREAD = 2,
  LC_JOB_MAY_USE_RING = 4,
  LC_JOB_IS_V8_TASK = 8,   /* It does not hold the loop. Node waits for it once that has stopped. */
  LC_JOB_ROUTES_SHIFT = 4, /* The bits from here on hold a route for each trip, the first lowest. */
};

/* Of a job that may use io_uring. A trip with neither bit may go either way. */
enum { LC_ROUTE_POOL_ONLY = 1, LC_ROUTE_RING_ONLY = 2, LC_ROUTE_BITS = 2 };

typedef enum { LC_HANDLE_ASYNC, LC_HANDLE_DESCRIPTOR, LC_HANDLE_SIGNAL } lc_handle_kind;

typedef struct {
  lc_effect_kind kind;
  int32_t id;
  int32_t value;
  int32_t flags; /* Of a timer, a job or a wait */
} lc_effect;

#endif
