/* The symbolic clock. A reading is a variable of the state's zone, no earlier than any before it
 * and, under a bound on lag, no later than the deadline: the time by which the process must be
 * asleep again. */
#ifndef LOOPCHECK_MODEL_CLOCK_H
#define LOOPCHECK_MODEL_CLOCK_H

#include "state.h"

/* The state of a process that has just started. `lag` may be INFINITY. */
lc_state *lc_clock_start(double lag);

/* A bound on lag that no run reaches, and whose sums with delays a double holds exactly. */
#define LC_CLOCK_HORIZON 0x1p52

/* The least time since the process started. It must have started with LC_CLOCK_HORIZON as its lag,
 * and never have slept. The deadline is then a fixed time, which serves as the origin. */
double lc_clock_elapsed(const lc_state *state);

/* Returns a new variable for a reading. */
int lc_clock_read(lc_state *state);

/* Takes a reading into a variable whose old value is no longer needed. */
void lc_clock_read_again(lc_state *state, int var);

/* Returns a new variable for any time from `least` to `most`. */
int lc_clock_between(lc_state *state, lc_time least, lc_time most);

/* The program begins a busy-wait, and later has been in it for `ms`. A wait does not count as lag,
 * so it normally moves the deadline on. */
void lc_clock_begin_wait(lc_state *state);
void lc_clock_wait(lc_state *state, int32_t ms, bool moves_deadline);

/* Returns a copy in which the process falls asleep before each of `alarms`, and wakes no later than
 * the first; or NULL if it is too late for that. Lag is counted afresh from the waking. */
lc_state *lc_clock_sleep(const lc_state *state, const lc_time *alarms, size_t count, double lag);

/* Whether no later reading can be earlier than `time`. */
bool lc_clock_has_passed(const lc_state *state, lc_time time);

/* Whether only the deadline limits how late a reading was. */
bool lc_clock_may_be_late(const lc_state *state, int var);

/* Whether `early` can be at most each of `late`. */
bool lc_clock_allows(const lc_state *state, lc_time early, const lc_time *late, size_t count);

/* Returns a copy in which `early` is at most each of `late`, or NULL if it cannot be. */
lc_state *lc_clock_suppose(const lc_state *state, lc_time early, const lc_time *late, size_t count);

/* The same without a copy: frees the state if it returns NULL. */
lc_state *lc_clock_require(lc_state *state, lc_time early, const lc_time *late, size_t count);

typedef struct {
  lc_state *yes;
  lc_state *no;
} lc_split;

/* Divides a state by whether `early <= late`. A side that cannot be is NULL. */
lc_split lc_clock_split(lc_state *state, lc_time early, lc_time late);

/* Removes the variables that nothing refers to, and numbers the rest in a canonical order, so that
 * states can be compared. Variables that the caller holds are no longer valid. */
void lc_clock_tidy(lc_state *state);

#endif
