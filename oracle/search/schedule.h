/* The earliest schedule of a history: each step runs as soon as its own timer lets it, and
 * computing takes no time. That gives the history's longest chain of delays and waits, its critical
 * path. */
#ifndef LOOPCHECK_SEARCH_SCHEDULE_H
#define LOOPCHECK_SEARCH_SCHEDULE_H

#include "history.h"

/* In milliseconds since the start. */
typedef struct {
  double now;
  double wait_start;
  uint32_t steps;
  GHashTable *timers; /* When each that waits is due */
} lc_schedule;

lc_schedule lc_schedule_new(void);
lc_schedule lc_schedule_copy(const lc_schedule *schedule);
void lc_schedule_clear(lc_schedule *schedule);

void lc_schedule_step(lc_schedule *self, const lc_node *node);

/* Makes each time the earlier of the two, which bounds both histories from below. Returns whether
 * any has changed. */
bool lc_schedule_meet(lc_schedule *schedule, const lc_schedule *other);

/* The length of a history's critical path. */
double lc_duration_at_least(lc_history run);

/* No run needs longer than it would take to sit out all its timers and waits one after another. */
double lc_duration_at_most(lc_history run);

#endif
