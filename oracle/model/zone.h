/* A zone is a set of values for some clock readings, stored as a difference-bound matrix: an upper
 * bound on the difference of each two variables. Times are whole milliseconds. Every operation
 * leaves the matrix closed, that is, with each bound as tight as the others imply. */
#ifndef LOOPCHECK_MODEL_ZONE_H
#define LOOPCHECK_MODEL_ZONE_H

#include <stdbool.h>
#include <stddef.h>

/* Doubles hold every sum of delays exactly, and have an infinity for "no bound". */
typedef struct {
  int size;
  int stride;
  double *bounds;
} lc_zone;

/* A variable plus a constant. */
typedef struct {
  int var;
  double plus;
} lc_time;

/* The times from one variable to another, which the zone implies to be no earlier. */
typedef struct {
  int least;
  int most;
} lc_range;

/* The most that `a - b` can be. */
static inline double *lc_zone_bound(const lc_zone *zone, int a, int b) {
  return &zone->bounds[(size_t)a * (size_t)zone->stride + (size_t)b];
}

static inline bool lc_zone_allows(const lc_zone *zone, lc_time early, lc_time late) {
  return *lc_zone_bound(zone, late.var, early.var) >= early.plus - late.plus;
}

static inline bool lc_zone_implies(const lc_zone *zone, lc_time early, lc_time late) {
  return *lc_zone_bound(zone, early.var, late.var) <= late.plus - early.plus;
}

lc_zone lc_zone_copy(const lc_zone *zone);
void lc_zone_clear(lc_zone *zone);

/* Adds a variable with no bounds, and returns it. */
int lc_zone_add(lc_zone *zone);

/* Lets `var` be any time from `least` to `most`, where the zone implies `least <= most`. */
void lc_zone_assign(lc_zone *zone, int var, lc_time least, lc_time most);

void lc_zone_drop_upper_bounds(lc_zone *zone, int var);
void lc_zone_drop_lower_bounds(lc_zone *zone, int var);

/* Keeps the times in which `early` is at most each of `late`. The zone must allow each of them;
 * it then allows all together, since they bound one variable from one side. */
void lc_zone_require(lc_zone *zone, lc_time early, const lc_time *late, size_t count);

/* Keeps only these variables, which are numbered afresh in this order. */
void lc_zone_project(lc_zone *zone, const int *vars, int count);

/* Whether the bounds between `var` and each of `others` say only that it lies in `range`. */
bool lc_zone_is_free_in(const lc_zone *zone, int var, lc_range range, const int *others, int count);

/* A new zone with a variable for each of `ranges`, which may be any time in it. */
lc_zone lc_zone_of_ranges(const lc_zone *zone, const lc_range *ranges, int count);

/* A rough measure of the zone's volume, for ranking zones over the same variables. */
double lc_zone_room(const lc_zone *zone);

/* Whether every time in `small` is in `large`, which has the same variables. */
bool lc_zone_includes(const lc_zone *large, const lc_zone *small);

/* Forgets every distance, and keeps only which variables are no later than which. This is the
 * k-extrapolation of timed automata with k = 0. */
void lc_zone_keep_order(lc_zone *zone);

/* Makes `into` the convex hull of both: the least zone that includes them. */
void lc_zone_hull(lc_zone *into, const lc_zone *other);

/* If the union of two zones over the same variables is a zone, makes `into` that union. It
 * may miss one that is too costly to prove. */
bool lc_zone_merge(lc_zone *into, const lc_zone *other);

#endif
