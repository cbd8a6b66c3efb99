#include "list_outcomes.h"

#include "find_run.h"
#include "keep_alive.h"
#include "undecided_reasons.h"

#include <math.h>
#include <string.h>

enum {
  /* A run that spins in silence this long while it waits would have as many outcomes or turns. */
  PATIENCE = 1 << 14,
};

/* Looking for the few outcomes of `stop_after` is not worth more than this. */
static const double WORK_FOR_A_FEW = 400000;

/* See take_shortcut(). */
static const double WORK_BEFORE_SHORTCUT = 15000;
static const double WORK_FOR_SHORTCUT = 1500000;
static const double WORK_FOR_A_CANDIDATE = 20000;
enum { MOST_REJECTED_CANDIDATES = 16 };

/* What is left for working out lags after the search has used up its time. */
static const double EXTRA_SECONDS = 0.7;

/* An outcome under one profile. */
typedef struct {
  lc_outcome outcome;
  GPtrArray *ends;      /* The last node of each history that gives it */
  GPtrArray *junctions; /* Likewise, until its duration is known */
  unsigned sought;      /* The mark of the last exploration that looked for it */
  unsigned seen;        /* The mark of the last exploration that reached it */
} finding;

typedef struct {
  lc_outcomes *outcomes;
  lc_search *search;
  GHashTable *findings;
  GHashTable *junctions;
  size_t bytes;
  size_t sought; /* How many findings an exploration of marked nodes has yet to reach */
  lc_bound bound;
  int rejected_candidates;
  bool bounds_will_do; /* A few of many outcomes are not worth a search for their least lags. */
} survey;

static guint hash_outcome(const void *key) {
  const lc_outcome *outcome = key;
  g_autoptr(GBytes) output = g_bytes_new_static(outcome->output, outcome->length);
  return g_bytes_hash(output) + (guint)outcome->exit_code;
}

static int compare_results(const lc_outcome *a, const lc_outcome *b) {
  int order = memcmp(a->output, b->output, MIN(a->length, b->length));
  if (order == 0)
    order = (a->length > b->length) - (a->length < b->length);
  return order != 0 ? order : a->exit_code - b->exit_code;
}

static gboolean equal_outcomes(const void *a, const void *b) {
  return compare_results(a, b) == 0;
}

static void free_finding(void *data) {
  finding *found = data;
  g_free((char *)found->outcome.output);
  g_ptr_array_unref(found->ends);
  g_ptr_array_unref(found->junctions);
  g_free(found);
}

static GHashTable *new_findings(void) {
  return g_hash_table_new_full(hash_outcome, equal_outcomes, free_finding, NULL);
}

static finding *look_up(const survey *self, const lc_node *last, const GString *output) {
  lc_outcome key = {output->str, output->len, last->result.exit_code, .calm = false};
  return g_hash_table_lookup(self->findings, &key);
}

static bool collect(lc_exploration *exploration, lc_history run, const GString *output,
                    lc_progress progress G_GNUC_UNUSED) {
  lc_node *last = run.last;
  survey *self = exploration->data;
  lc_program *program = self->search->program;
  finding *found = look_up(self, last, output);
  if (!found && g_hash_table_size(self->findings) >= (size_t)program->limits.outcomes)
    exploration->limit = lc_program_text(program, "the limit of %ld outcomes (--max-outcomes)",
                                         program->limits.outcomes);
  else if (!found && self->bytes >> 19 > (size_t)program->limits.memory_mib)
    exploration->limit = "the limit on memory for outcomes (--max-memory)";
  if (exploration->limit)
    return true;

  if (!found) {
    found = g_new0(finding, 1);
    found->outcome = (lc_outcome){g_memdup2(output->str, output->len + 1), output->len,
                                  last->result.exit_code, .duration_ms = INT32_MAX};
    found->ends = g_ptr_array_new();
    found->junctions = g_ptr_array_new();
    g_hash_table_add(self->findings, found);
    self->bytes += output->len;
  }
  g_ptr_array_add(found->ends, last);
  g_ptr_array_add(found->junctions, exploration->end);
  size_t enough = self->outcomes->scope.stop_after;
  return !enough || g_hash_table_size(self->findings) < enough;
}

/* Is given a run that the model may not allow. Returns whether it could tell if one with the same
 * outcome lies within the bound. */
static bool check_candidate(lc_exploration *wider, lc_history run, const GString *output,
                            lc_progress progress) {
  survey *self = wider->data;
  finding *found = look_up(self, run.last, output);
  if (!found) {
    lc_target target;
    lc_target_init(&target, output->str, output->len, run.last->result.exit_code);
    lc_inquiry inquiry = lc_inquiry_new(self->search, &target);
    lc_exploration exact = {self->bound, .strategy = LC_BEAM_SEARCH, .patience = PATIENCE};
    bool is_real = lc_try_bound(&inquiry, &exact, WORK_FOR_A_CANDIDATE);
    lc_target_clear(&target);
    if (!is_real)
      return lc_is_complete(&exact) && ++self->rejected_candidates < MOST_REJECTED_CANDIDATES;
    if (inquiry.witness.progress.reformatted || inquiry.witness.progress.lost > 0 ||
        !collect(wider, inquiry.witness.run, output, progress) ||
        !(found = look_up(self, run.last, output)))
      return false;
  }
  g_ptr_array_add(found->ends, run.last);
  g_ptr_array_add(found->junctions, wider->end);
  return true;
}

/* Where silent timers merge, one state of the program is reached with many zones, and is explored
 * again for each. An exploration that keeps only the order of the clock's readings has few. It also
 * has more runs than Node, so it completes the listing only if each of its outcomes can be checked.
 */
static bool take_shortcut(survey *self, lc_exploration *wider, double budget) {
  bool omits = self->bound.odd && lc_uses_http(self->search->program);
  do {
    *wider = (lc_exploration){{INFINITY, self->bound.odd},
                              .merging = {.gains = true, .keeps_order_only = true},
                              .omits_keep_alive = omits,
                              .patience = PATIENCE,
                              .found = check_candidate,
                              .junctions = self->junctions,
                              .data = self};
    lc_explore(self->search, wider, MIN(budget, WORK_FOR_SHORTCUT));
    omits = false;
  } while (wider->needs_keep_alive);
  return lc_is_complete(wider) && !wider->hangs && !wider->spins && !wider->may_lose_output;
}

static lc_exploration explore(survey *self, double budget) {
  lc_exploration exact = {self->bound, .patience = PATIENCE, .found = collect,
                          .junctions = self->junctions, .data = self};
  lc_exploration wider;
  lc_explorer *explorer = lc_explorer_new(self->search, &exact);
  bool has_more = lc_explorer_resume(explorer, WORK_BEFORE_SHORTCUT);
  bool is_done = has_more && exact.met_timer && exact.merged && !exact.undecided &&
                 take_shortcut(self, &wider, budget);
  if (has_more && !is_done)
    lc_explorer_resume(explorer, budget);
  lc_explorer_free(explorer);
  return is_done ? wider : exact;
}

static void set_duration(void *key, void *value G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
  finding *found = key;
  for (guint i = 0; i < found->junctions->len && found->outcome.duration_ms > 0; i++)
    found->outcome.duration_ms =
        (int)fmin(found->outcome.duration_ms, lc_junction_duration(found->junctions->pdata[i]));
}

static bool note_seen(lc_exploration *exploration, lc_history run, const GString *output,
                      lc_progress progress G_GNUC_UNUSED) {
  survey *self = exploration->data;
  finding *found = look_up(self, run.last, output);
  if (found && found->sought == self->search->last_mark && found->seen != found->sought) {
    found->seen = found->sought;
    self->sought--;
  }
  return self->sought > 0;
}

/* Moves to the front those of some findings that a run within the bound gives, and returns how
 * many they are. Only the histories that lead to them are walked. */
static size_t partition(survey *self, finding **some, size_t count, lc_bound bound) {
  unsigned mark = ++self->search->last_mark;
  for (size_t i = 0; i < count; i++) {
    some[i]->sought = mark;
    for (guint end = 0; end < some[i]->ends->len; end++)
      lc_graph_mark_ancestors(some[i]->ends->pdata[end], mark);
  }
  self->sought = count;
  lc_exploration exploration = {bound, .mark = self->search->plain ? 0 : mark, .found = note_seen,
                                .data = self};
  if (count > 0)
    lc_explore(self->search, &exploration, INFINITY);
  if (exploration.limit && !self->outcomes->reason)
    self->outcomes->reason = lc_program_text(
        self->search->program, "the search for least lags reached %s", exploration.limit);
  size_t within = 0;
  for (size_t i = 0; i < count; i++) {
    if (some[i]->seen == mark) {
      finding *swapped = some[within];
      some[within++] = some[i];
      some[i] = swapped;
    }
  }
  return within;
}

/* Sets the lags of findings that need at least `least` and at most `most`. Small lags are by far
 * the most common, so the bound doubles before it bisects. */
/* NOLINTNEXTLINE(misc-no-recursion): each level halves a range of 31 bits. */
static void set_lags(survey *self, finding **some, size_t count, int least, int most, bool odd) {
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

static void classify(survey *self, lc_bound bound) {
  guint count = 0;
  g_autofree finding **all = (finding **)g_hash_table_get_keys_as_array(self->findings, &count);
  int most = bound.lag < INFINITY ? (int)bound.lag : INT32_MAX;
  int calm_lag = MIN(self->outcomes->calm_lag_ms, most);
  size_t calm = bound.odd ? partition(self, all, count, (lc_bound){calm_lag, false}) : count;
  for (size_t i = 0; i < calm; i++)
    all[i]->outcome.calm = true;
  set_lags(self, all, calm, 0, calm_lag, false);
  set_lags(self, all + calm, count - calm, 0, most, true);
}

/* Of two profiles that give an outcome, the one that gives it more readily counts. */
static gboolean hand_over(void *key, void *value G_GNUC_UNUSED, void *data) {
  const lc_outcomes *outcomes = data;
  lc_outcome *found = key;
  lc_outcome *known = g_hash_table_lookup(outcomes->known, found);
  if (known)
    known->duration_ms = found->duration_ms = MIN(known->duration_ms, found->duration_ms);
  if (known && (known->calm != found->calm ? known->calm : known->lag_ms <= found->lag_ms))
    return FALSE;
  g_hash_table_add(outcomes->known, key);
  return TRUE;
}

void lc_outcomes_search(lc_outcomes *outcomes, lc_search *search) {
  const lc_scope *scope = &outcomes->scope;
  lc_bound bound = {scope->max_lag_ms == LC_ANY_LAG ? INFINITY : scope->max_lag_ms, true};
  if (scope->calm_only)
    bound = (lc_bound){outcomes->calm_lag_ms, false};
  survey self = {outcomes, search, new_findings(), lc_junctions_new(), .bound = bound};
  lc_exploration exploration = explore(&self, scope->stop_after ? WORK_FOR_A_FEW : INFINITY);
  g_hash_table_foreach(self.findings, set_duration, NULL);
  g_hash_table_unref(self.junctions);

  outcomes->can_end |= g_hash_table_size(self.findings) > 0;
  bool is_complete = lc_is_complete(&exploration) && !exploration.spins;
  if (!outcomes->can_end && !outcomes->reason && !is_complete && !exploration.limit) {
    outcomes->reason = lc_reason_endless(search);
    outcomes->can_end = !outcomes->reason;
  }
  if (!outcomes->reason && exploration.stopped)
    outcomes->reason = "enough outcomes were found";
  if (!outcomes->reason && (!is_complete || exploration.hangs))
    outcomes->reason = lc_reason_for(search, &exploration);
  if (!outcomes->reason && bound.odd && exploration.may_lose_output)
    outcomes->reason =
        "with a slow reader, the program's exit can cut its output short at any byte";
  lc_program *program = search->program;
  double deadline = program->deadline;
  program->deadline += EXTRA_SECONDS;
  self.bounds_will_do = exploration.left_out && scope->stop_after;
  classify(&self, bound);
  if (!outcomes->reason && lc_processor_seconds() > program->deadline)
    outcomes->reason = lc_program_out_of_time(program);
  program->deadline = deadline;

  g_hash_table_foreach_steal(self.findings, hand_over, outcomes);
  g_hash_table_unref(self.findings);
}

void lc_outcomes_init(lc_outcomes *outcomes, lc_scope scope, int calm_lag_ms) {
  *outcomes = (lc_outcomes){scope, calm_lag_ms, new_findings(), NULL, false};
}

void lc_outcomes_clear(lc_outcomes *outcomes) {
  g_clear_pointer(&outcomes->known, g_hash_table_unref);
}

static int compare_outcomes(const void *a, const void *b) {
  const lc_outcome *x = a;
  const lc_outcome *y = b;
  return x->lag_ms != y->lag_ms ? x->lag_ms - y->lag_ms : compare_results(x, y);
}

GArray *lc_outcomes_sorted(const lc_outcomes *outcomes) {
  GArray *sorted = g_array_new(FALSE, FALSE, sizeof(lc_outcome));
  GHashTableIter each;
  g_hash_table_iter_init(&each, outcomes->known);
  for (void *outcome = NULL; g_hash_table_iter_next(&each, &outcome, NULL);)
    g_array_append_vals(sorted, outcome, 1);
  g_array_sort(sorted, compare_outcomes);
  return sorted;
}
