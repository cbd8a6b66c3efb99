/* The timer lists that may be the first to expire. Any other certainly expires after one of these,
 * so it cannot run next or set the alarm, and needs no variable.
 *
 * A list is ruled out by one with a smaller delay that started no later. What remains is the Pareto
 * front of delay and start, which for n random delays has about ln n members. The zone may rule out
 * more of them. */
#ifndef LOOPCHECK_MODEL_FRONT_H
#define LOOPCHECK_MODEL_FRONT_H

#include "flow.h"

/* A list whose head was cleared or refreshed is *stale*: it keeps the old head's expiry until a
 * pass reaches it, finds the new head not due, and silently requeues it. n stale lists can do that
 * in n! orders. A search that keeps only the order of readings does not follow those moves. It
 * takes a stale list to be *vague*, with any expiry from the old head's to the new one's. */
typedef struct {
  lc_time earliest; /* The expiry, or the least that it can be */
  lc_time latest;   /* The most that it can be. The variable is LC_NO_VAR if nothing is known. */
  bool is_vague;
  int32_t delay;
  lc_reading start;
  int32_t flags;
  int64_t age; /* Rises with Node's list ids. It is 0 if they are not kept. */
} lc_contender;

typedef struct {
  lc_contender *members;
  size_t count;
  size_t capacity;
  lc_time *limits; /* See lc_front_limits(). */
} lc_front;

/* Finds the front of a state in which no list is running, deleted lists included. Returns false,
 * with the model undecided, if its variables need too much memory. */
bool lc_front_find(lc_model *model, lc_state *state, lc_front *front);

void lc_front_clear(lc_front *front);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lc_front, lc_front_clear)

/* Fills `front->limits` with the expiries of the members that have none of the flags `without`, and
 * returns their number. If `first` is given, it is left out, and the limits are the latest times at
 * which it goes before each of the others. */
size_t lc_front_limits(lc_front *front, const lc_contender *first, int32_t without);

#endif
