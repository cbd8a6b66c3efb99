#include "least_lags.h"

#include "findings.h"

#include <math.h>

static bool note_seen(lc_exploration *exploration, lc_history run, const GString *output,
                      lc_progress progress G_GNUC_UNUSED) {
  lc_least_lags *self = exploration->data;
  lc_finding *found = lc_findings_look_up(self->findings, run.last, output);
  if (found && found->sought == self->search->last_mark && found->seen != found->sought) {
    found->seen = found->sought;
    self->sought--;
  }
  return self->sought > 0;
}

/* Moves to the front those of some findings that a run within the bound gives, and returns how
 * many they are. Only the histories that lead to them are walked. */
static size_t partition(lc_least_lags *self, lc_finding **some, size_t count, lc_bound bound) {
  unsigned mark = ++self->search->last_mark;
  for (size_t i = 0; i < count; i++) {
    some[i]->sought = mark;
    for (guint end = 0; end < some[i]->ends->len; end++)
      lc_graph_mark_ancestors(some[i]->ends->pdata[end], mark);
  }
  self->sought = count;
  lc_exploration exploration = {bound, .mark = self->search->plain ? 0 : mark,
                                .omits_keep_alive = self->omits_keep_alive, .found = note_seen,
                                .data = self};
  if (count > 0)
    lc_explore(self->search, &exploration, INFINITY);
  self->limit = self->limit ? self->limit : exploration.limit;
  size_t within = 0;
  for (size_t i = 0; i < count; i++) {
    if (some[i]->seen == mark) {
      lc_finding *swapped = some[within];
      some[within++] = some[i];
      some[i] = swapped;
    }
  }
  return within;
}

/* Sets the lags of findings that need at least `least` and at most `most`. Small lags are by far
 * the most common, so the bound doubles before it bisects. */
/* NOLINTNEXTLINE(misc-no-recursion): each level halves a range of 31 bits. */
static void set_lags(lc_least_lags *self, lc_finding **some, size_t count, int least, int most,
                     bool odd) {
  while (count > 0 && least < most && !self->bounds_will_do &&
         lc_processor_seconds() < self->search->program->deadline) {
    int middle = least + MIN((most - least) / 2, least);
    size_t within = partition(self, some, count, (lc_bound){middle, odd});
    set_lags(self, some, within, least, middle, odd);
    some += within;
    count -= within;
    least = middle + 1;
  }
  for (size_t i = 0; i < count; i++)
    some[i]->outcome.lag_ms = most;
}

void lc_least_lags_set(lc_least_lags *self) {
  lc_bound bound = self->bound;
  guint count = 0;
  g_autofree lc_finding **all =
      (lc_finding **)g_hash_table_get_keys_as_array(self->findings, &count);
  int most = bound.lag < INFINITY ? (int)bound.lag : INT32_MAX;
  int calm_lag = MIN(self->calm_lag_ms, most);
  size_t calm = bound.odd ? partition(self, all, count, (lc_bound){calm_lag, false}) : count;
  for (size_t i = 0; i < calm; i++)
    all[i]->outcome.calm = true;
  set_lags(self, all, calm, 0, calm_lag, false);
  set_lags(self, all + calm, count - calm, 0, most, true);
}
