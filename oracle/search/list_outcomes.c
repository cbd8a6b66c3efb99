#include "list_outcomes.h"

#include "find_run.h"
#include "findings.h"
#include "keep_alive.h"
#include "least_lags.h"
#include "undecided_reasons.h"

#include <math.h>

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

typedef struct {
  lc_outcomes *outcomes;
  lc_search *search;
  GHashTable *findings;
  GHashTable *junctions;
  size_t bytes;
  lc_bound bound;
  int rejected_candidates;
} survey;

static bool collect(lc_exploration *exploration, lc_history run, const GString *output,
                    lc_progress progress G_GNUC_UNUSED) {
  lc_node *last = run.last;
  survey *self = exploration->data;
  lc_program *program = self->search->program;
  lc_finding *found = lc_findings_look_up(self->findings, last, output);
  if (!found && g_hash_table_size(self->findings) >= (size_t)program->limits.outcomes)
    exploration->limit = lc_program_text(program, "the limit of %ld outcomes (--max-outcomes)",
                                         program->limits.outcomes);
  else if (!found && self->bytes >> 19 > (size_t)program->limits.memory_mib)
    exploration->limit = "the limit on memory for outcomes (--max-memory)";
  if (exploration->limit)
    return true;

  if (!found) {
    found = lc_findings_add(self->findings, last, output);
    self->bytes += output->len;
  }
  g_ptr_array_add(found->ends, last);
  g_ptr_array_add(found->junctions, exploration->end);
  size_t enough = self->outcomes->scope.stop_after;
  return !enough || g_hash_table_size(self->findings) < enough;
}

/* Is given a run of an over-approximation. Looks for a real one with the same outcome, and returns
 * false if it can neither find one within the bound nor rule one out. */
static bool check_candidate(lc_exploration *wider, lc_history run, const GString *output,
                            lc_progress progress) {
  survey *self = wider->data;
  lc_finding *found = lc_findings_look_up(self->findings, run.last, output);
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
        !(found = lc_findings_look_up(self->findings, run.last, output)))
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
  lc_finding *found = key;
  for (guint i = 0; i < found->junctions->len && found->outcome.duration_ms > 0; i++)
    found->outcome.duration_ms =
        (int)fmin(found->outcome.duration_ms, lc_junction_duration(found->junctions->pdata[i]));
}

/* Of two profiles that give an outcome, the one that gives it more readily counts. */
static gboolean hand_over(void *key, void *value G_GNUC_UNUSED, void *data) {
  lc_outcomes *outcomes = data;
  lc_outcome *found = key;
  lc_outcome *known = g_hash_table_lookup(outcomes->known, found);
  ((lc_finding *)found)->libraries = 1U << outcomes->library;
  if (known)
    ((lc_finding *)found)->libraries = ((lc_finding *)known)->libraries |= 1U << outcomes->library;
  outcomes->has_refused |= outcomes->admits_no_more && !known;
  if (outcomes->admits_no_more)
    return FALSE;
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
  survey self = {outcomes, search, lc_findings_new(), lc_junctions_new(), .bound = bound};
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
  /* A few of many outcomes are not worth a search for their least lags. */
  lc_least_lags lags = {search,
                        self.findings,
                        bound,
                        outcomes->calm_lag_ms,
                        exploration.omits_keep_alive,
                        .bounds_will_do = exploration.left_out && scope->stop_after};
  lc_least_lags_set(&lags);
  if (!outcomes->reason && lags.limit)
    outcomes->reason = lc_program_text(program, "the search for least lags reached %s", lags.limit);
  if (!outcomes->reason && lc_processor_seconds() > program->deadline)
    outcomes->reason = lc_program_out_of_time(program);
  program->deadline = deadline;

  outcomes->library = search->library;
  g_hash_table_foreach_steal(self.findings, hand_over, outcomes);
  g_hash_table_unref(self.findings);
}

void lc_outcomes_init(lc_outcomes *outcomes, lc_scope scope, int calm_lag_ms) {
  *outcomes = (lc_outcomes){scope, calm_lag_ms, lc_findings_new(), .reason = NULL};
}

void lc_outcomes_clear(lc_outcomes *outcomes) {
  g_clear_pointer(&outcomes->known, g_hash_table_unref);
}

static int compare_outcomes(const void *a, const void *b) {
  const lc_outcome *x = a;
  const lc_outcome *y = b;
  return x->lag_ms != y->lag_ms ? x->lag_ms - y->lag_ms : lc_compare_results(x, y);
}

GArray *lc_outcomes_sorted(const lc_outcomes *outcomes, unsigned libraries) {
  GArray *sorted = g_array_new(FALSE, FALSE, sizeof(lc_outcome));
  GHashTableIter each;
  g_hash_table_iter_init(&each, outcomes->known);
  for (void *key = NULL; g_hash_table_iter_next(&each, &key, NULL);) {
    lc_finding *found = key;
    found->outcome.uncertain = (libraries & ~found->libraries) != 0;
    g_array_append_val(sorted, found->outcome);
  }
  g_array_sort(sorted, compare_outcomes);
  return sorted;
}
