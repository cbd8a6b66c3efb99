/* A new plan is a change to that of the run whose output came closest to the target. The change
 * lies before the line where the two part, and a stall is as long as the target's least lag. */
#include "harness/shake/aim.h"

#include <string.h>

#include "runner/fields.h"

#define TRIES_FOR_A_NEW_PLAN 200
#define LONGEST_BLIND_STALL_MS 60
#define MOST_POLLS_LATE 8
#define MOST_CHANGES 8

/* Only so much of an output is kept, to compare with targets. */
#define MAX_OUTPUT_KEPT ((size_t)16 << 10)

typedef struct {
  uint16_t kind;
  uint16_t index;
  uint16_t amount;       /* In a plan */
  uint16_t lines_before; /* In a trace */
} Point;

typedef struct {
  GArray *changes; /* The Points to which its plan gave an amount */
  GArray *points;  /* Those that it passed */
  char *output;
} Attempt;

struct Aim {
  GRand *random;
  GPtrArray *attempts; /* Those that behaved like no earlier one */
  GHashTable *plans_tried;
  GArray *last_changes;
  bool stall_any_read;
};

static GArray *points_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(Point));
}

static void attempt_free(void *data) {
  Attempt *attempt = data;
  g_array_unref(attempt->changes);
  g_array_unref(attempt->points);
  g_free(attempt->output);
  g_free(attempt);
}

Aim *aim_new(guint32 seed) {
  Aim *aim = g_new(Aim, 1);
  *aim = (Aim){.random = g_rand_new_with_seed(seed),
               .attempts = g_ptr_array_new_with_free_func(attempt_free),
               .plans_tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
               .last_changes = points_new()};
  return aim;
}

void aim_free(Aim *aim) {
  g_rand_free(aim->random);
  g_ptr_array_unref(aim->attempts);
  g_hash_table_unref(aim->plans_tried);
  g_array_unref(aim->last_changes);
  g_free(aim);
}

/* Learning */

static gboolean behaved_alike(const void *first, const void *second) {
  const Attempt *a = first;
  const Attempt *b = second;
  return g_str_equal(a->output, b->output) && a->points->len == b->points->len &&
         (a->points->len == 0 ||
          memcmp(a->points->data, b->points->data, a->points->len * sizeof(Point)) == 0);
}

void aim_learn(Aim *aim, const Trace *trace, const GString *output) {
  if (trace->points[POINT_STALL] == 0 && !aim->stall_any_read) {
    aim->stall_any_read = true;
    return;
  }
  Attempt *attempt = g_new(Attempt, 1);
  *attempt = (Attempt){g_array_copy(aim->last_changes), points_new(),
                       g_strndup(output->str, MIN(output->len, MAX_OUTPUT_KEPT))};
  for (int kind = 0; kind < POINT_KINDS; kind++) {
    for (int index = 0; index < MIN(trace->points[kind], MAX_POINTS); index++) {
      Point point = {kind, index, .lines_before = trace->lines_before[kind][index]};
      g_array_append_val(attempt->points, point);
    }
  }
  if (g_ptr_array_find_with_equal_func(aim->attempts, attempt, behaved_alike, NULL))
    attempt_free(attempt);
  else
    g_ptr_array_add(aim->attempts, attempt);
}

/* Choosing */

static int between(Aim *aim, int least, int most) {
  return g_rand_int_range(aim->random, least, most + 1);
}

static bool one_in(Aim *aim, int count) {
  return between(aim, 1, count) == 1;
}

/* Keeps one of a series of candidates, each with a chance in proportion to its weight. */
static bool wins_draw(Aim *aim, double weight, double *total) {
  *total += weight;
  return g_rand_double(aim->random) * *total < weight;
}

static int lines_in_common(const Attempt *attempt, const json_t *target) {
  if (!target)
    return 0;
  const char *wanted = field_text(target, "stdout");
  int lines = 0;
  for (size_t i = 0; wanted[i] && wanted[i] == attempt->output[i]; i++)
    lines += wanted[i] == '\n';
  return lines;
}

static const Attempt *choose_parent(Aim *aim, const json_t *target) {
  int best = 0;
  for (guint i = 0; i < aim->attempts->len; i++)
    best = MAX(best, lines_in_common(aim->attempts->pdata[i], target));
  const Attempt *parent = NULL;
  double total = 0;
  for (guint i = 0; i < aim->attempts->len; i++) {
    const Attempt *attempt = aim->attempts->pdata[i];
    double closeness = lines_in_common(attempt, target) == best ? 1 : 0.05;
    if (wins_draw(aim, closeness / (1 + attempt->changes->len), &total))
      parent = attempt;
  }
  return parent;
}

/* The oracle says whether the target needs a stall, and whether it needs a stray event. */
static double weight_of_kind(PointKind kind, const json_t *target) {
  if (kind == POINT_STALL)
    return !target || field_int(target, "lag_ms") > 0 ? 1 : 0.05;
  if (kind == POINT_WAKE || kind == POINT_PACKET_LATE)
    return field_flag(target, "calm") ? 0.05 : 3;
  return kind == POINT_JOB_LATE ? 3 : 1;
}

static const Point *choose_point(Aim *aim, const Attempt *parent, const json_t *target) {
  int common = lines_in_common(parent, target);
  const Point *chosen = NULL;
  double total = 0;
  for (guint i = 0; i < parent->points->len; i++) {
    const Point *point = &g_array_index(parent->points, Point, i);
    int distance = target ? common - point->lines_before : 0;
    if (distance >= 0 &&
        wins_draw(aim, weight_of_kind(point->kind, target) / (1 + distance), &total))
      chosen = point;
  }
  return chosen;
}

static int choose_stall(Aim *aim, const json_t *target) {
  if (!target)
    return between(aim, 1, one_in(aim, 2) ? 3 : LONGEST_BLIND_STALL_MS);
  int lag = CLAMP(field_int(target, "lag_ms"), 1, UINT16_MAX - 2);
  return one_in(aim, 3) ? between(aim, 1, lag + 2) : lag;
}

static int choose_amount(Aim *aim, PointKind kind, const json_t *target) {
  switch (kind) {
  case POINT_STALL:
    return choose_stall(aim, target);
  case POINT_JOB_LATE:
  case POINT_PACKET_LATE:
    return one_in(aim, 2) ? between(aim, 1, 2) : between(aim, 1, MOST_POLLS_LATE);
  case POINT_JOB_SLOW:
    return between(aim, 1, 2);
  default:
    return 1;
  }
}

static void draw_plan(Aim *aim, const json_t *target, Plan *plan) {
  *plan = (Plan){.stall_any_read = aim->stall_any_read};
  const Attempt *parent = choose_parent(aim, target);
  if (!parent)
    return;
  for (guint i = 0; i < parent->changes->len; i++) {
    const Point *change = &g_array_index(parent->changes, Point, i);
    plan->amounts[change->kind][change->index] = change->amount;
  }
  /* Most points do not matter, and some matter only together, so several change at once. */
  int most = one_in(aim, 2) ? 2 : CLAMP((int)parent->points->len / 2, 2, MOST_CHANGES);
  for (int changes = between(aim, 1, most); changes > 0; changes--) {
    const Point *point = choose_point(aim, parent, target);
    if (point)
      plan->amounts[point->kind][point->index] = choose_amount(aim, point->kind, target);
  }
}

static void remember_changes(Aim *aim, const Plan *plan) {
  g_array_set_size(aim->last_changes, 0);
  for (int kind = 0; kind < POINT_KINDS; kind++) {
    for (int index = 0; index < MAX_POINTS; index++) {
      Point change = {kind, index, .amount = plan->amounts[kind][index]};
      if (change.amount)
        g_array_append_val(aim->last_changes, change);
    }
  }
}

bool aim_next_plan(Aim *aim, const json_t *target, Plan *plan) {
  for (int i = 0; i < TRIES_FOR_A_NEW_PLAN; i++) {
    draw_plan(aim, target, plan);
    remember_changes(aim, plan);
    if (aim->attempts->len == 0)
      return true;
    char *digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)aim->last_changes->data,
                                               aim->last_changes->len * sizeof(Point));
    if (g_hash_table_add(aim->plans_tried, digest))
      return true;
  }
  return false;
}
