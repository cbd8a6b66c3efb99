#include "harness/explain/forks.h"

#include "runner/fields.h"

#define WAITS_FOR_ALARM                                                                            \
  " has to wait for the alarm, which rings no sooner than 1 ms after the last pass"

/* The first callback of one way. */
typedef struct {
  const lc_timeline *run;
  const lc_callback *first;
  guint runs;
  guint held_by_alarm; /* In so many of its runs, the timers' alarm sat out its minimum. */
} Way;

static const lc_callback *callback_at(const lc_timeline *run, size_t index) {
  return &run->callbacks[MIN(index, run->ran - 1)];
}

static Way way_at(const GPtrArray *ways, guint way, size_t index) {
  const GPtrArray *runs = ways->pdata[way];
  Way found = {runs->pdata[0], callback_at(runs->pdata[0], index), runs->len, 0};
  for (guint i = 0; i < runs->len; i++)
    found.held_by_alarm += callback_at(runs->pdata[i], index)->alarm_too_soon;
  return found;
}

static long iterations_on(Way way) {
  return way.first > way.run->callbacks ? way.first->iteration - way.first[-1].iteration : 0;
}

/* Negative if the loop gets to the first callback of `a` before it could get to that of `b`. */
static long compare_places(Way a, Way b) {
  long apart = iterations_on(a) - iterations_on(b);
  return apart ? apart : (long)a.first->stage - (long)b.first->stage;
}

/* A list runs all its due timers before any other list is looked at. */
static bool goes_on_with_list(Way way) {
  const lc_callback *last = run_host(way.run, way.first - 1);
  return iterations_on(way) == 0 && is_of(last, TIMERS) && last->amount == way.first->amount;
}

static void add_clause(GPtrArray *clauses, const char *before, const lc_callback *subject,
                       const char *after) {
  GString *clause = g_string_new(before);
  if (subject)
    append_place(clause, subject);
  char *text = g_string_free(g_string_append(clause, after), FALSE);
  if (g_ptr_array_find_with_equal_func(clauses, text, g_str_equal, NULL))
    g_free(text);
  else
    g_ptr_array_add(clauses, text);
}

static void add_timer_clause(GPtrArray *clauses, const lc_callback *timer, bool is_due) {
  g_autofree char *state = g_strdup_printf(is_due ? " is due (%d ms %s passed)"
                                                  : " is not due yet (%d ms %s not passed)",
                                           timer->amount, timer->amount == 1 ? "has" : "have");
  add_clause(clauses, "the timer from ", timer, state);
}

/* What must have happened for a callback to run. */
static void add_arrival(GPtrArray *clauses, const lc_callback *callback) {
  if (is_of(callback, TIMERS))
    add_timer_clause(clauses, callback, true);
  else if (is_of(callback, KIND(JOB)))
    add_clause(clauses, "the thread pool has finished the job from ", callback, "");
  else if (is_of(callback, KIND(SOCKET)))
    add_clause(clauses, "the kernel has reported the socket from ", callback, "");
}

/* What lets the loop pass the place where a rival would have run. */
static void add_absence(GPtrArray *clauses, Way own, const lc_callback *rival) {
  if (is_of(rival, TIMERS) && own.held_by_alarm == own.runs)
    add_clause(clauses, "the timer from ", rival, WAITS_FOR_ALARM);
  else if (is_of(rival, TIMERS) && own.held_by_alarm > 0)
    add_clause(clauses, "the timer from ", rival, " is not due yet or" WAITS_FOR_ALARM);
  else if (is_of(rival, TIMERS))
    add_timer_clause(clauses, rival, false);
  else if (is_of(rival, KIND(JOB)))
    add_clause(clauses, "the thread pool has not yet finished the job from ", rival, "");
  else if (is_of(rival, KIND(SOCKET)))
    add_clause(clauses, "the kernel has not yet reported the socket from ", rival, "");
}

static void add_expiry(GPtrArray *clauses, const lc_callback *own, const lc_callback *rival) {
  g_autoptr(GString) rest = g_string_new(NULL);
  g_string_printf(rest, " (%d ms) expires before the one from ", own->amount);
  append_place(rest, rival);
  g_string_append_printf(rest, " (%d ms)", rival->amount);
  add_clause(clauses, "the timer from ", own, rest->str);
}

/* For a callback that another way runs too, but sooner or later. */
static void add_moment(GPtrArray *clauses, const lc_callback *callback) {
  g_autoptr(GString) clause = g_string_new(NULL);
  append_callback(clause, callback);
  g_string_append_printf(clause, " comes in iteration %ld", callback->iteration);
  add_clause(clauses, clause->str, NULL, "");
}

static void add_against(GPtrArray *clauses, Way own, Way rival) {
  bool is_same = own.first->id == rival.first->id && own.first->kind == rival.first->kind;
  if (g_strcmp0(own.run->like, rival.run->like) != 0) {
    g_autofree char *clause = g_strdup_printf("the release behaves as Node %s does", own.run->like);
    add_clause(clauses, clause, NULL, "");
  } else if (is_same && is_of(own.first, TIMERS | POLLED) && compare_places(own, rival) != 0) {
    add_moment(clauses, own.first);
  } else if (is_same && compare_places(own, rival) == 0) {
    add_clause(clauses,
               own.first->races == rival.first->races
                   ? "this release behaves so, which is not known"
               : own.first->races ? "the kernel or the thread pool wins a race within the callback"
                                  : "the program wins each race within the callback",
               NULL, "");
  } else if (is_of(own.first, KIND(JOB)) && is_of(rival.first, KIND(JOB))) {
    add_clause(clauses, "the thread pool finishes the job from ", own.first, " first");
  } else if (is_of(own.first, TIMERS) && is_of(rival.first, TIMERS)) {
    if (goes_on_with_list(own))
      add_arrival(clauses, own.first);
    else if (goes_on_with_list(rival))
      add_absence(clauses, own, rival.first);
    else
      add_expiry(clauses, own.first, rival.first);
  } else {
    if (compare_places(own, rival) <= 0)
      add_arrival(clauses, own.first);
    if (compare_places(own, rival) >= 0)
      add_absence(clauses, own, rival.first);
  }
}

/* No timer, job or socket tells the ways apart, so what does is whether the loop turns unseen. */
static void add_waking(GPtrArray *clauses, Way own, Way rival) {
  add_clause(clauses,
             compare_places(own, rival) <= 0
                 ? "something that runs no callback, such as a task of V8's, wakes the loop"
                 : "nothing wakes the loop before this",
             NULL, "");
}

json_t *fork_condition(const GPtrArray *ways, guint way, size_t index) {
  g_autoptr(GPtrArray) clauses = g_ptr_array_new_with_free_func(g_free);
  Way own = way_at(ways, way, index);
  for (guint other = 0; other < ways->len; other++)
    if (other != way)
      add_against(clauses, own, way_at(ways, other, index));
  if (clauses->len == 0)
    add_waking(clauses, own, way_at(ways, way == 0, index));
  g_ptr_array_add(clauses, NULL);
  g_autofree char *condition = g_strjoinv(", and ", (char **)clauses->pdata);
  return text_from(condition);
}
