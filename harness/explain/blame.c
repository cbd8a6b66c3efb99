#include "harness/explain/blame.h"

#include "runner/fields.h"

#define MAX_RULES 3
#define ANY (~0U)

enum { EXIT_LISTENER_THREW = 7, EXIT_UNSETTLED_AWAIT = 13 };

/* Two callbacks that Node runs in this order. In the tables for one callback, both are that one. */
typedef struct {
  const lc_timeline *run;
  const lc_callback *first;
  const lc_callback *second;
} Pair;

typedef struct {
  unsigned first;
  unsigned second;
  bool (*applies)(Pair pair); /* NULL for always */
  const char *id;
} Reason;

/* Circumstances */

static bool runs_after(Pair pair, unsigned kinds) {
  return is_of(run_host(pair.run, pair.first), kinds);
}

static bool was_queued_under(Pair pair, const lc_callback *callback, unsigned kinds) {
  return is_of(run_host(pair.run, run_parent(pair.run, callback)), kinds);
}

static bool in_one_iteration(Pair pair) {
  return pair.first->iteration == pair.second->iteration;
}

static bool in_two_iterations(Pair pair) {
  return !in_one_iteration(pair);
}

static bool between_timers(Pair pair) {
  return runs_after(pair, TIMERS);
}

static bool between_immediates(Pair pair) {
  return runs_after(pair, KIND(IMMEDIATE)) && in_one_iteration(pair);
}

static bool first_is_within_batch(Pair pair) {
  const lc_callback *before = run_host(pair.run, pair.first - 1);
  return is_of(before, KIND(IMMEDIATE)) && before->iteration == pair.first->iteration;
}

static bool after_io(Pair pair) {
  return runs_after(pair, INPUT_OUTPUT);
}

static bool first_from_own_queue(Pair pair) {
  return is_of(run_parent(pair.run, pair.first),
               is_of(pair.first, KIND(TICK)) ? KIND(TICK) : MICROTASKS);
}

static bool first_from_poll(Pair pair) {
  return was_queued_under(pair, pair.first, POLLED);
}

static bool first_from_timer(Pair pair) {
  return was_queued_under(pair, pair.first, TIMERS);
}

static bool second_from_check(Pair pair) {
  return was_queued_under(pair, pair.second, KIND(IMMEDIATE)) &&
         run_parent(pair.run, pair.second)->iteration < pair.second->iteration;
}

static bool second_from_poll(Pair pair) {
  return was_queued_under(pair, pair.second, KIND(JOB) | KIND(PORT));
}

static bool second_from_close(Pair pair) {
  return was_queued_under(pair, pair.second, KIND(CLOSE));
}

static bool second_takes_trips(Pair pair) {
  return pair.second->amount > 1;
}

static bool have_one_delay(Pair pair) {
  return pair.first->amount == pair.second->amount;
}

static bool have_two_delays(Pair pair) {
  return !have_one_delay(pair);
}

static bool follows_poll(Pair pair) {
  return pair.first->stage == LC_IN_PENDING_AGAIN || pair.second->stage == LC_IN_PENDING_AGAIN;
}

/* Only the body of an ES module is followed by microtasks while a tick of its own waits. */
static bool follows_module_body(Pair pair) {
  const lc_callback *host = run_host(pair.run, pair.first);
  return run_parent(pair.run, pair.second) == host && is_of(host, KIND(SCRIPT) | KIND(JOB));
}

/* The last exception that was handled while the second waited and before the first ran. */
static const lc_callback *last_throw(Pair pair) {
  for (const lc_callback *at = pair.first - 1; at > run_parent(pair.run, pair.second); at--)
    if (is_of(at, KIND(UNCAUGHT)))
      return at;
  return NULL;
}

static bool has_thrown(Pair pair) {
  return last_throw(pair) != NULL;
}

static bool has_thrown_in_phase(Pair pair) {
  const lc_callback *thrown = last_throw(pair);
  return thrown && thrown->stage == pair.first->stage && thrown->iteration == pair.first->iteration;
}

/* A timer that was taken out of the first's list by the callback `by`, or by any if that is NULL.
 */
static bool list_lost_timer(Pair pair, const lc_callback *by) {
  for (size_t i = pair.run->ran; i < pair.run->count; i++) {
    const lc_callback *timer = &pair.run->callbacks[i];
    if (is_of(timer, TIMERS) && timer->amount == pair.first->amount && timer->cleared_by > 0 &&
        (by ? timer->cleared_by - 1 == run_index(pair.run, by) : timer->id < pair.first->id))
      return true;
  }
  return false;
}

static bool follows_cleared_head(Pair pair) {
  return have_two_delays(pair) && list_lost_timer(pair, NULL);
}

static bool was_refreshed_in_vain(Pair pair) {
  const lc_callback *parent = run_parent(pair.run, pair.first);
  return is_of(parent, DRAINED) && parent->stage == LC_IN_TIMERS &&
         parent->iteration == pair.first->iteration && list_lost_timer(pair, parent);
}

static bool is_in_chain(Pair pair, unsigned kinds, const char *const *methods) {
  const lc_callback *ends[] = {pair.first, pair.second};
  for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
    for (const lc_callback *at = ends[i]; is_of(at, MICROTASKS); at = run_parent(pair.run, at))
      if (is_of(at, kinds) && (!methods || g_strv_contains(methods, at->method)))
        return true;
  return false;
}

static bool chain_awaits(Pair pair) {
  return is_in_chain(pair, KIND(AWAIT), NULL);
}

static bool chain_adopts(Pair pair) {
  return is_in_chain(pair, KIND(ADOPTION), NULL);
}

static bool chain_has_finally(Pair pair) {
  return is_in_chain(pair, KIND(REACTION), (const char *[]){"finally", NULL});
}

static bool chain_combines(Pair pair) {
  return is_in_chain(pair, KIND(REACTION),
                     (const char *[]){"all", "allSettled", "any", "race", NULL});
}

static bool is_unrefed(Pair pair) {
  return pair.first->unrefed;
}

static bool owes_turn_to_throw(Pair pair) {
  return (pair.first->unrefed || is_of(pair.first, KIND(BEFORE_EXIT))) &&
         has_thrown((Pair){pair.run, pair.first, pair.run->callbacks});
}

static bool is_cleared(Pair pair) {
  return pair.first->cleared_by != 0;
}

static bool is_exiting(Pair pair) {
  return runs_after(pair, KIND(EXIT));
}

/* Why the first runs before the second. */
static const Reason orders[] = {
    {KIND(UNCAUGHT), ANY, NULL, "throw-listener"},
    {MICROTASKS, KIND(TICK), has_thrown, "throw-in-microtask"},
    {TIMERS, DRAINED, has_thrown_in_phase, "throw-resumes-timers"},
    {KIND(IMMEDIATE), DRAINED, has_thrown_in_phase, "throw-resumes-immediates"},
    {OF_LOOP, DRAINED, has_thrown, "throw-ends-drain"},

    {KIND(REJECTIONS), ANY, NULL, "rejection-after-drain"},
    {ANY, KIND(REJECTIONS), NULL, "rejection-after-drain"},
    {KIND(TICK), KIND(TICK), NULL, "tick-fifo"},
    {KIND(TICK), MICROTASKS, NULL, "tick-before-microtask"},
    {MICROTASKS, KIND(TICK), follows_module_body, "esm-entry-microtask"},
    {MICROTASKS, KIND(TICK), NULL, "tick-waits-for-microtasks"},
    {MICROTASKS, MICROTASKS, chain_has_finally, "finally-jobs"},
    {MICROTASKS, MICROTASKS, chain_combines, "combinator-jobs"},
    {MICROTASKS, MICROTASKS, chain_adopts, "resolve-with-thenable"},
    {MICROTASKS, MICROTASKS, chain_awaits, "await-jobs"},
    {KIND(MICROTASK), MICROTASKS, NULL, "microtask-one-queue"},
    {MICROTASKS, KIND(MICROTASK), NULL, "microtask-one-queue"},
    {PROMISE_JOBS, PROMISE_JOBS, NULL, "job-fifo"},

    {DRAINED, TIMERS, between_timers, "drain-between-timers"},
    {DRAINED, KIND(IMMEDIATE), between_immediates, "drain-between-immediates"},
    {DRAINED, OF_LOOP, after_io, "drain-after-io"},
    {KIND(TICK), MICROTASKS | OF_LOOP, first_from_own_queue, "tick-drains-fully"},
    {MICROTASKS, OF_LOOP, first_from_own_queue, "microtask-drains-fully"},
    {DRAINED, OF_LOOP | OF_EXIT, NULL, "drain-after-callback"},

    {ANY, KIND(BEFORE_EXIT), NULL, "before-exit"},
    {ANY, KIND(EXIT), NULL, "exit-event"},
    {KIND(EXIT), MICROTASKS, NULL, "exit-microtasks"},

    {TIMERS, OF_LOOP, was_refreshed_in_vain, "timer-chosen-before-drain"},
    {TIMERS, TIMERS, follows_cleared_head, "timer-clear-keeps-key"},
    {TIMERS, TIMERS, have_one_delay, "timer-same-delay-fifo"},
    {KIND(INTERVAL), TIMERS, NULL, "interval-rearm"},
    {TIMERS, KIND(INTERVAL), NULL, "interval-rearm"},
    {TIMERS, TIMERS, have_two_delays, "timer-list-order"},
    {KIND(IMMEDIATE), TIMERS, first_from_poll, "check-follows-poll"},
    {KIND(IMMEDIATE), TIMERS, first_from_timer, "timer-pass-fixed-now"},
    {KIND(IMMEDIATE), TIMERS | POLLED, first_is_within_batch, "immediate-fifo"},
    {KIND(IMMEDIATE), KIND(IMMEDIATE), NULL, "immediate-fifo"},
    {OF_LOOP, KIND(IMMEDIATE), second_from_check, "immediate-next-iteration"},
    {TIMERS, KIND(IMMEDIATE) | POLLED, NULL, "timers-first"},

    {OF_LOOP, KIND(CLOSE), second_from_close, "close-next-iteration"},
    {KIND(CLOSE), KIND(CLOSE), in_one_iteration, "close-reverse-order"},
    {KIND(CLOSE), KIND(CLOSE), in_two_iterations, "close-after-check"},
    {KIND(CLOSE), OF_LOOP & ~KIND(CLOSE), NULL, "close-after-check"},
    {ANY & ~KIND(CLOSE), KIND(CLOSE), NULL, "close-after-check"},
    {KIND(PENDING), OF_LOOP, follows_poll, "pending-after-poll"},
    {OF_LOOP, KIND(PENDING), follows_poll, "pending-after-poll"},
    {KIND(PENDING), OF_LOOP, NULL, "pending-before-poll"},
    {ANY, KIND(PENDING), NULL, "pending-before-poll"},

    {OF_LOOP, KIND(JOB), second_takes_trips, "pool-trips"},
    {OF_LOOP, KIND(JOB), second_from_poll, "pool-next-poll"},
    {KIND(JOB), KIND(JOB), NULL, "pool-size"},
    {KIND(JOB), KIND(PORT), in_one_iteration, "poll-shared-wakeup"},
    {KIND(PORT), OF_LOOP, NULL, "port-delivery"},
    {ANY, KIND(PORT), NULL, "port-delivery"},
    {KIND(SIGNAL), OF_LOOP, NULL, "signal-last-in-poll"},
    {ANY, KIND(SIGNAL), NULL, "signal-last-in-poll"},
    {OF_LOOP, KIND(SOCKET), in_two_iterations, "poll-one-snapshot"},
    {KIND(SOCKET), KIND(SOCKET), in_one_iteration, "poll-ready-order"},
    {POLLED, TIMERS | KIND(IMMEDIATE), NULL, "poll-runs-io"},
    {ANY & ~POLLED, POLLED, NULL, "poll-runs-io"},
};

/* Why a callback runs at all. */
static const Reason duties[] = {
    {KIND(IMMEDIATE) | KIND(BEFORE_EXIT), ANY, owes_turn_to_throw, "throw-adds-iteration"},
    {TIMERS, ANY, is_unrefed, "timer-unref"},
    {KIND(IMMEDIATE), ANY, is_unrefed, "immediate-unref"},
    {KIND(INTERVAL), ANY, NULL, "interval-repeats"},
    {KIND(PORT), ANY, NULL, "port-starts-with-listener"},
    {KIND(SIGNAL), ANY, NULL, "signal-last-in-poll"},
    {KIND(PENDING), ANY, NULL, "pending-before-poll"},
    {KIND(CLOSE), ANY, NULL, "close-after-check"},
    {KIND(TIMEOUT) | KIND(IMMEDIATE) | KIND(JOB) | KIND(SOCKET), ANY, NULL, "loop-alive"},
    {KIND(REJECTIONS), ANY, NULL, "rejection-event"},
    {KIND(UNCAUGHT), ANY, NULL, "throw-listener"},
    {MICROTASKS, ANY, is_exiting, "exit-microtasks"},
    {KIND(TICK), ANY, NULL, "tick-drains-fully"},
    {MICROTASKS, ANY, NULL, "microtask-drains-fully"},
    {KIND(BEFORE_EXIT), ANY, NULL, "before-exit"},
    {KIND(EXIT), ANY, NULL, "exit-event"},
};

/* Why one never does. */
static const Reason excuses[] = {
    {TIMERS, ANY, is_cleared, "timer-clear"},
    {KIND(IMMEDIATE), ANY, is_cleared, "immediate-clear"},
    {TIMERS, ANY, is_unrefed, "timer-unref"},
    {KIND(IMMEDIATE), ANY, is_unrefed, "immediate-unref"},
};

static void add_rule(json_t *ids, const char *id) {
  json_auto_t *added = json_pack("{ss}", "id", id);
  for (size_t i = 0; i < json_array_size(ids); i++)
    if (json_equal(json_array_get(ids, i), added))
      return;
  if (json_array_size(ids) < MAX_RULES)
    json_array_append(ids, added);
}

#define ADD_REASONS(ids, table, pair) add_reasons(ids, table, G_N_ELEMENTS(table), pair)

static void add_reasons(json_t *ids, const Reason *reasons, size_t count, Pair pair) {
  for (const Reason *reason = reasons; reason < reasons + count; reason++)
    if (is_of(pair.first, reason->first) && is_of(pair.second, reason->second) &&
        (!reason->applies || reason->applies(pair)))
      add_rule(ids, reason->id);
}

/* Silent callbacks may lead to either of the two, and the fault may lie between those. */
static void blame_order(json_t *ids, const Parting *parting) {
  const lc_timeline *run = parting->run;
  size_t index = run_index(run, parting->expected);
  const lc_callback *early = run_forerunner(run, parting->early, index);
  if (parting->early == parting->expected || parting->last_agreed == index ||
      (early->parent == index && !is_of(early, OF_EXIT)))
    add_rule(ids, "sync-first");
  if (parting->early == parting->expected)
    return;
  ADD_REASONS(ids, orders, ((Pair){run, parting->expected, early}));
  Pair roots = {run, run_forerunner(run, parting->expected, parting->last_agreed),
                run_forerunner(run, parting->early, parting->last_agreed)};
  if (roots.first < roots.second)
    ADD_REASONS(ids, orders, roots);
  if (json_array_size(ids) == 0)
    add_rule(ids, "phase-order");
}

static const char *rule_of_ending(const lc_timeline *run) {
  const lc_callback *last = &run->callbacks[run->ran - 1];
  bool is_natural = is_of(run_host(run, last), KIND(EXIT));
  if (!is_of(last, KIND(UNCAUGHT)))
    return !is_natural                              ? "exit-explicit"
           : run->exit_code == EXIT_UNSETTLED_AWAIT ? "await-unsettled"
                                                    : "exit-event";
  return run->exit_code == EXIT_LISTENER_THREW ? "throw-in-listener"
         : is_of(last - 1, KIND(REJECTIONS))   ? "rejection-default"
         : is_natural                          ? "exit-listener-throws"
                                               : "throw-fatal";
}

/* A plain exit accounts for nothing but its code, and for what its listeners cannot start. */
static void blame_ending(json_t *ids, const Parting *parting) {
  const lc_timeline *run = parting->run;
  const char *ending = rule_of_ending(run);
  bool is_plain = g_str_equal(ending, "exit-event");
  if (parting->kind == PARTING_EXIT && (is_plain || g_str_equal(ending, "exit-explicit")))
    add_rule(ids, "exit-code");
  else if (!is_plain || is_of(run_host(run, &run->callbacks[parting->last_agreed]), KIND(EXIT)))
    add_rule(ids, ending);
}

json_t *blame_rules(const Parting *parting) {
  const lc_timeline *run = parting->run;
  const lc_callback *expected = parting->expected;
  bool has_stray_line = parting->kind == PARTING_EXTRA || parting->kind == PARTING_TEXT;
  bool is_last = run->ends && expected == &run->callbacks[run->ran - 1];
  json_t *ids = json_array();
  if (parting->kind == PARTING_ORDER)
    blame_order(ids, parting);
  else if (is_last ? has_stray_line || is_of(expected, KIND(UNCAUGHT)) : !expected && run->ends)
    blame_ending(ids, parting);
  else if (parting->kind == PARTING_MISSING)
    ADD_REASONS(ids, duties, ((Pair){run, expected, expected}));
  for (size_t i = run->ran; parting->kind == PARTING_EXTRA && run->ends && i < run->count; i++)
    ADD_REASONS(ids, excuses, ((Pair){run, &run->callbacks[i], &run->callbacks[i]}));
  return ids;
}

void rules_cite(const json_t *rules, Suite *suite) {
  size_t index;
  json_t *rule;
  json_array_foreach(rules, index, rule) {
    json_object_update(rule, json_object_get(suite_rules(suite, NULL), field_text(rule, "id")));
  }
}
