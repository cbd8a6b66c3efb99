#include "harness/expected/survey.h"

#include <string.h>

#include "harness/support/progress.h"
#include "harness/verdicts/profile.h"
#include "harness/verdicts/setup.h"
#include "runner/fields.h"
#include "runner/oracle_child.h"
#include "runner/runner.h"

/* One job, and the case that it is on. */
typedef struct {
  const Case *program; /* NULL while it is idle */
  OracleChild *oracle;
  json_t *findings;
  GArray *releases;
  bool finished;
  GError *error;
} Worker;

/* Releases */

/* A range may begin in the middle of the releases that share a profile. */
static void add_start_of(const char *range, GArray *releases) {
  if (range && strchr(range, ','))
    add_start_of(strchr(range, ',') + 1, releases);
  g_autofree char *start = range ? g_strndup(range, strcspn(range, "-,")) : NULL;
  if (!start || !*start)
    return;
  const char *dot = strchr(start, '.');
  g_autofree char *version = g_strconcat(start,
                                         !dot                    ? ".0.0"
                                         : !strchr(dot + 1, '.') ? ".0"
                                                                 : "",
                                         NULL);
  lc_release release;
  if (!lc_release_parse(version, NULL, &release))
    g_array_append_val(releases, release);
}

static int compare_releases(const void *a, const void *b) {
  return strverscmp(((const lc_release *)a)->node, ((const lc_release *)b)->node);
}

/* A release for each profile in the case's range, and for each range that its header names. */
static GArray *releases_for(const Header *header) {
  size_t count;
  const lc_release *known = lc_releases(&count);
  g_autoptr(GArray) all =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *known), known, count);
  add_start_of(header->range.node, all);
  for (guint i = 0; i < header->claims->len; i++)
    add_start_of(g_array_index(header->claims, Claim, i).range.node, all);
  g_array_sort(all, compare_releases);

  GArray *releases = g_array_new(FALSE, FALSE, sizeof *known);
  for (guint i = 0; i < all->len; i++) {
    const lc_release *release = &g_array_index(all, lc_release, i);
    if (range_holds(&header->range, release) &&
        (i == 0 || compare_releases(release - 1, release) != 0))
      g_array_append_vals(releases, release, 1);
  }
  return releases;
}

/* Workers */

static const lc_release *current_release(const Worker *worker) {
  return &g_array_index(worker->releases, lc_release, json_array_size(worker->findings));
}

static void ask_next_release(Worker *worker);

static void on_listed(json_t *listing, const GError *error, void *data) {
  Worker *worker = data;
  if (error) {
    worker->error = g_error_copy(error);
  } else {
    json_object_update_new(listing, profile_to_json(current_release(worker)));
    json_array_append(worker->findings, listing);
    /* expected/allowed holds orders, and does not change with the length of a case's delays. */
    for (size_t i = 0; i < field_count(listing, "outcomes"); i++)
      json_object_del(json_array_get(json_object_get(listing, "outcomes"), i), "duration_ms");
  }
  if (field_flag(listing, "complete") || field_flag(listing, "inexact"))
    ask_next_release(worker);
  else
    worker->finished = true;
}

static void ask_next_release(Worker *worker) {
  worker->finished = json_array_size(worker->findings) == worker->releases->len;
  json_auto_t *parameters = list_parameters((lc_scope){.max_lag_ms = LC_ANY_LAG});
  if (!worker->finished)
    oracle_child_ask(worker->oracle, &QUESTION_LIST, current_release(worker), parameters, on_listed,
                     worker);
}

static void worker_start(Worker *worker, const Case *program, lc_options options) {
  *worker = (Worker){.program = program,
                     .findings = json_array(),
                     .releases = releases_for(program->header),
                     .finished = true};
  options.path = program->path;
  options.setup.environment = SETUP_VARIABLES; /* Unset, so that every machine blesses alike */
  if ((worker->oracle = oracle_child_new(&options, true, &worker->error)))
    ask_next_release(worker);
}

static void worker_clear(Worker *worker) {
  g_clear_pointer(&worker->oracle, oracle_child_free);
  json_decref(worker->findings);
  g_clear_pointer(&worker->releases, g_array_unref);
  g_clear_error(&worker->error);
  *worker = (Worker){0};
}

static bool worker_hand_in(Worker *worker, Surveyed surveyed, void *data, GError **error) {
  bool well = !worker->error && surveyed(worker->program, worker->findings, data, error);
  if (worker->error)
    g_propagate_error(error, g_steal_pointer(&worker->error));
  worker_clear(worker);
  return well;
}

bool survey(const GPtrArray *cases, const lc_options *options, int jobs, Surveyed surveyed,
            void *data, GError **error) {
  if (!runner_open(error))
    return false;
  Worker *workers = g_new0(Worker, jobs);
  guint started = 0;
  guint finished = 0;
  bool well = true;
  while (well && finished < cases->len) {
    guint finished_before = finished;
    for (Worker *worker = workers; well && worker < workers + jobs; worker++) {
      if (!worker->program && started < cases->len)
        worker_start(worker, cases->pdata[started++], *options);
      if (worker->finished) {
        well = worker_hand_in(worker, surveyed, data, error);
        progress_show(++finished, cases->len, 0);
      }
    }
    if (finished == finished_before)
      runner_step();
  }
  for (int i = 0; i < jobs; i++)
    worker_clear(&workers[i]);
  g_free(workers);
  runner_close();
  progress_clear();
  return well;
}
