#include "zone.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* Most steps read the clock a few times. */
enum { SPARE_VARIABLES = 2 };

/* Proving a merge exact can take the square of the number of bounds. */
enum { MOST_PAIRS_PER_BOUND = 16 };

static double *row(const lc_zone *zone, int var) {
  return lc_zone_bound(zone, var, 0);
}

static lc_zone allocate(int size, int stride) {
  return (lc_zone){size, stride, g_new(double, (size_t)stride *(size_t)stride)};
}

static lc_zone copy_with_stride(const lc_zone *zone, int stride) {
  lc_zone copy = allocate(zone->size, stride);
  for (int a = 0; a < zone->size; a++)
    memcpy(row(&copy, a), row(zone, a), (size_t)zone->size * sizeof(double));
  return copy;
}

lc_zone lc_zone_copy(const lc_zone *zone) {
  return copy_with_stride(zone, zone->size + SPARE_VARIABLES);
}

void lc_zone_clear(lc_zone *zone) {
  g_free(zone->bounds);
  *zone = (lc_zone){0};
}

int lc_zone_add(lc_zone *zone) {
  if (zone->size == zone->stride) {
    lc_zone old = *zone;
    *zone = copy_with_stride(&old, old.size + old.size / 2 + SPARE_VARIABLES);
    lc_zone_clear(&old);
  }
  int var = zone->size++;
  lc_zone_drop_upper_bounds(zone, var);
  lc_zone_drop_lower_bounds(zone, var);
  return var;
}

void lc_zone_assign(lc_zone *zone, int var, lc_time least, lc_time most) {
  for (int other = 0; other < zone->size; other++) {
    if (other == var)
      continue;
    *lc_zone_bound(zone, var, other) = *lc_zone_bound(zone, most.var, other) + most.plus;
    *lc_zone_bound(zone, other, var) = *lc_zone_bound(zone, other, least.var) - least.plus;
  }
}

void lc_zone_drop_upper_bounds(lc_zone *zone, int var) {
  for (int other = 0; other < zone->size; other++)
    *lc_zone_bound(zone, var, other) = other == var ? 0 : INFINITY;
}

void lc_zone_drop_lower_bounds(lc_zone *zone, int var) {
  for (int other = 0; other < zone->size; other++)
    *lc_zone_bound(zone, other, var) = other == var ? 0 : INFINITY;
}

/* Tightens the bounds of one variable by the paths through another, as in Floyd-Warshall. */
static void relax(double *restrict bounds, const double *restrict through, double distance,
                  int size) {
  for (int i = 0; i < size; i++) {
    double bound = through[i] + distance;
    bounds[i] = bound < bounds[i] ? bound : bounds[i];
  }
}

void lc_zone_require(lc_zone *zone, lc_time early, const lc_time *late, size_t count) {
  double *tightened = row(zone, early.var);
  bool changed = false;
  for (size_t i = 0; i < count; i++) {
    if (lc_zone_implies(zone, early, late[i]))
      continue;
    relax(tightened, row(zone, late[i].var), late[i].plus - early.plus, zone->size);
    changed = true;
  }
  for (int var = 0; changed && var < zone->size; var++) {
    double distance = *lc_zone_bound(zone, var, early.var);
    if (var != early.var && distance < INFINITY)
      relax(row(zone, var), tightened, distance, zone->size);
  }
}

void lc_zone_project(lc_zone *zone, const int *vars, int count) {
  int unmoved = 0;
  while (unmoved < count && vars[unmoved] == unmoved)
    unmoved++;
  if (unmoved == count) {
    zone->size = count;
    return;
  }
  lc_zone kept = allocate(count, count + SPARE_VARIABLES);
  for (int a = 0; a < count; a++) {
    const double *from = row(zone, vars[a]);
    double *to = row(&kept, a);
    for (int b = 0; b < count; b++)
      to[b] = from[vars[b]];
  }
  lc_zone_clear(zone);
  *zone = kept;
}

bool lc_zone_is_free_in(const lc_zone *zone, int var, lc_range range, const int *others,
                        int count) {
  const double *own = row(zone, var);
  const double *most = row(zone, range.most);
  for (int i = 0; i < count; i++) {
    const double *other = row(zone, others[i]);
    if (own[others[i]] != most[others[i]] || other[var] != other[range.least])
      return false;
  }
  return true;
}

lc_zone lc_zone_of_ranges(const lc_zone *zone, const lc_range *ranges, int count) {
  lc_zone made = allocate(count, count + SPARE_VARIABLES);
  for (int a = 0; a < count; a++) {
    const double *from = row(zone, ranges[a].most);
    double *to = row(&made, a);
    for (int b = 0; b < count; b++)
      to[b] = from[ranges[b].least];
    to[a] = 0;
  }
  return made;
}

static double looser(const lc_zone *x, const lc_zone *y, int a, int b) {
  return MAX(*lc_zone_bound(x, a, b), *lc_zone_bound(y, a, b));
}

typedef struct {
  int a;
  int b;
} difference;

/* Whether the convex hull has a point that breaks both x's bound on `i` and y's on `j`, and so lies
 * in neither zone. */
static bool hull_has_more(const lc_zone *x, const lc_zone *y, difference i, difference j) {
  return *lc_zone_bound(x, i.a, i.b) + *lc_zone_bound(y, j.a, j.b) + 2 <=
         looser(x, y, i.a, j.b) + looser(x, y, j.a, i.b);
}

/* Sorts the differences on which the zones disagree: x's tighter ones to the front of `found`, and
 * y's to its back. Each is tested as it turns up, since most hulls fail on an early pair. */
static bool hull_is_union(const lc_zone *x, const lc_zone *y, difference *found, size_t room) {
  size_t front = 0;
  size_t back = room;
  for (int a = 0; a < x->size; a++) {
    if (front * (room - back) > MOST_PAIRS_PER_BOUND * room)
      return false;
    const double *in_x = row(x, a);
    const double *in_y = row(y, a);
    for (int b = 0; b < x->size; b++) {
      difference here = {a, b};
      if (in_x[b] < in_y[b]) {
        for (size_t j = back; j < room; j++)
          if (hull_has_more(x, y, here, found[j]))
            return false;
        found[front++] = here;
      } else if (in_y[b] < in_x[b]) {
        for (size_t i = 0; i < front; i++)
          if (hull_has_more(x, y, found[i], here))
            return false;
        found[--back] = here;
      }
    }
  }
  return true;
}

bool lc_zone_includes(const lc_zone *large, const lc_zone *small) {
  for (int a = 0; a < small->size; a++)
    for (int b = 0; b < small->size; b++)
      if (*lc_zone_bound(small, a, b) > *lc_zone_bound(large, a, b))
        return false;
  return true;
}

void lc_zone_keep_order(lc_zone *zone) {
  for (int a = 0; a < zone->size; a++)
    for (int b = 0; b < zone->size; b++)
      *lc_zone_bound(zone, a, b) = *lc_zone_bound(zone, a, b) <= 0 ? 0 : INFINITY;
}

void lc_zone_hull(lc_zone *into, const lc_zone *other) {
  for (int a = 0; a < into->size; a++)
    for (int b = 0; b < into->size; b++)
      *lc_zone_bound(into, a, b) = looser(into, other, a, b);
}

bool lc_zone_merge(lc_zone *into, const lc_zone *other) {
  size_t room = (size_t)into->size * (size_t)into->size;
  difference *found = g_new(difference, room);
  bool is_union = hull_is_union(into, other, found, room);
  g_free(found);
  if (is_union)
    lc_zone_hull(into, other);
  return is_union;
}

double lc_zone_room(const lc_zone *zone) {
  double room = 0;
  for (int a = 0; a < zone->size; a++)
    for (int b = 0; b < a; b++)
      room += 1 - 1 / (1 + *lc_zone_bound(zone, a, b) + *lc_zone_bound(zone, b, a));
  return room;
}
