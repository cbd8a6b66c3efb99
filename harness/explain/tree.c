#include "harness/explain/tree.h"

#include <string.h>

#include "harness/explain/forks.h"
#include "runner/fields.h"

typedef struct {
  const GPtrArray *runs;
  const json_t *outcomes;
  size_t max_rows;
} Forest;

static bool agree_at(const lc_timeline *a, const lc_timeline *b, size_t index) {
  if (index >= a->ran || index >= b->ran)
    return false;
  const lc_callback *x = &a->callbacks[index];
  const lc_callback *y = &b->callbacks[index];
  return x->id == y->id && x->kind == y->kind && x->iteration == y->iteration &&
         x->stage == y->stage && x->races == y->races && x->length == y->length &&
         memcmp(a->output + x->offset, b->output + y->offset, x->length) == 0;
}

/* The index of the first callback in which some of the runs differ, or the end of a lone run. */
static size_t parting_of(const GPtrArray *runs, size_t from) {
  const lc_timeline *first = runs->pdata[0];
  size_t parting = first->ran;
  for (guint i = 1; i < runs->len; i++) {
    size_t index = from;
    while (index < parting && agree_at(first, runs->pdata[i], index))
      index++;
    parting = index;
  }
  return parting;
}

/* Sorts runs into arrays by their callback at `index`. */
static GPtrArray *groups_at(const GPtrArray *runs, size_t index) {
  GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < runs->len; i++) {
    guint group = 0;
    while (group < groups->len &&
           !agree_at(((GPtrArray *)groups->pdata[group])->pdata[0], runs->pdata[i], index))
      group++;
    if (group == groups->len)
      g_ptr_array_add(groups, g_ptr_array_new());
    g_ptr_array_add(groups->pdata[group], runs->pdata[i]);
  }
  return groups;
}

static guint number_of(const Forest *forest, const lc_timeline *run) {
  guint index = 0;
  g_ptr_array_find((GPtrArray *)forest->runs, run, &index);
  return index + 1;
}

static int least_lag(const Forest *forest, const GPtrArray *runs) {
  int least = G_MAXINT;
  for (guint i = 0; i < runs->len; i++) {
    size_t index = number_of(forest, runs->pdata[i]) - 1;
    least = MIN(least, field_int(json_array_get(forest->outcomes, index), "lag_ms"));
  }
  return least;
}

/* The first of the runs speaks for all. */
/* NOLINTNEXTLINE(misc-no-recursion): each level has fewer runs. */
static json_t *branch_of(const Forest *forest, const GPtrArray *runs, size_t from) {
  const lc_timeline *first = runs->pdata[0];
  size_t parting = parting_of(runs, from);
  json_t *rows = json_array();
  run_add_rows(rows, first, from, parting, forest->max_rows);
  json_t *branch = json_pack("{si so}", "lag_ms", least_lag(forest, runs), "rows", rows);
  if (runs->len == 1) {
    json_object_set_new(branch, "outcome", json_integer(number_of(forest, first)));
    return branch;
  }

  g_autoptr(GPtrArray) groups = groups_at(runs, parting);
  json_t *branches = json_array();
  for (guint i = 0; i < groups->len; i++) {
    json_t *way = json_pack("{so}", "if", fork_condition(groups, i, parting));
    json_object_update_new(way, branch_of(forest, groups->pdata[i], parting));
    json_array_append_new(branches, way);
  }
  json_object_set_new(branch, "branches", branches);
  return branch;
}

json_t *tree_of(const GPtrArray *runs, const json_t *outcomes, size_t max_rows) {
  return branch_of(&(Forest){runs, outcomes, max_rows}, runs, 0);
}
