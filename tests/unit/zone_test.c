/* Zones against the sets of points that they stand for. */
#include "model/zone.h"

#include <criterion/criterion.h>
#include <glib.h>

enum { VARIABLES = 4, SPAN = 6, POINTS = SPAN * SPAN * SPAN, ROUNDS = 2000 };

/* Variable 0 is the origin, and the others are the digits of a point. */
static int value(int point, int var) {
  static const int units[] = {0, 1, SPAN, SPAN * SPAN};
  return var == 0 ? 0 : point / units[var] % SPAN;
}

static bool holds(const lc_zone *zone, int point) {
  for (int a = 0; a < VARIABLES; a++)
    for (int b = 0; b < VARIABLES; b++)
      if (value(point, a) - value(point, b) > *lc_zone_bound(zone, a, b))
        return false;
  return true;
}

typedef struct {
  lc_zone zone;
  bool members[POINTS];
} sample;

static void constrain(sample *self, lc_time early, lc_time late) {
  bool kept[POINTS];
  bool any = false;
  for (int point = 0; point < POINTS; point++) {
    kept[point] = self->members[point] &&
                  value(point, early.var) + early.plus <= value(point, late.var) + late.plus;
    any |= kept[point];
  }
  cr_assert_eq(lc_zone_allows(&self->zone, early, late), any);
  if (!any)
    return;
  lc_zone_require(&self->zone, early, &late, 1);
  for (int point = 0; point < POINTS; point++)
    self->members[point] = kept[point];
}

static sample random_sample(GRand *random) {
  sample self = {0};
  lc_zone_add(&self.zone);
  for (int var = 1; var < VARIABLES; var++)
    lc_zone_assign(&self.zone, lc_zone_add(&self.zone), (lc_time){0, 0}, (lc_time){0, SPAN - 1});
  for (int point = 0; point < POINTS; point++)
    self.members[point] = true;
  for (int left = g_rand_int_range(random, 1, 4); left > 0; left--)
    constrain(&self, (lc_time){g_rand_int_range(random, 0, VARIABLES), 0},
              (lc_time){g_rand_int_range(random, 0, VARIABLES), g_rand_int_range(random, -2, 3)});
  return self;
}

Test(zone, holds_the_points_that_meet_its_constraints) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < ROUNDS; round++) {
    sample one = random_sample(random);
    int wrong = 0;
    for (int point = 0; point < POINTS; point++)
      wrong += holds(&one.zone, point) != one.members[point];
    cr_assert_eq(wrong, 0, "round %d", round);
    lc_zone_clear(&one.zone);
  }
}

Test(zone, merges_exactly_when_the_union_is_a_zone) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  int merged = 0;
  for (int round = 0; round < ROUNDS; round++) {
    sample x = random_sample(random);
    sample y = random_sample(random);
    lc_zone hull = lc_zone_copy(&x.zone);
    lc_zone_hull(&hull, &y.zone);
    bool is_union = true;
    for (int point = 0; point < POINTS; point++)
      is_union &= holds(&hull, point) == (x.members[point] || y.members[point]);
    cr_assert_eq(lc_zone_merge(&x.zone, &y.zone), is_union, "round %d", round);
    merged += is_union;
    lc_zone_clear(&hull);
    lc_zone_clear(&x.zone);
    lc_zone_clear(&y.zone);
  }
  cr_assert(merged > ROUNDS / 10 && merged < ROUNDS * 9 / 10, "%d merged", merged);
}
