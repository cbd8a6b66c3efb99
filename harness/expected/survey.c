#include "harness/expected/survey.h"

#include "harness/support/progress.h"
#include "harness/verdicts/profile.h"
#include "runner/fields.h"
#include "runner/oracle_child.h"
#include "runner/runner.h"

/* One job, and the case that it is on. */
typedef struct {
  const Case *program; /* NULL while it is idle */
  OracleChild *oracle;
  json_t *findings;
  size_t release;
  bool finished;
  GError *error;
} Worker;

static void ask_next_release(Worker *worker);

static void on_listed(json_t *listing, const GError *error, void *data) {
  Worker *worker = data;
  size_t count;
  if (error) {
    worker->error = g_error_copy(error);
  } else {
    json_object_update_new(listing, profile_to_json(&lc_releases(&count)[worker->release++]));
    json_array_append(worker->findings, listing);
  }
  if (field_flag(listing, "complete"))
    ask_next_release(worker);
  else
    worker->finished = true;
}

static void ask_next_release(Worker *worker) {
  size_t count;
  const lc_release *releases = lc_releases(&count);
  while (worker->release < count &&
         !range_holds(&worker->program->header->range, &releases[worker->release]))
    worker->release++;
  worker->finished = worker->release == count;
  json_auto_t *parameters = list_parameters((lc_scope){.max_lag_ms = LC_ANY_LAG});
  if (!worker->finished)
    oracle_child_ask(worker->oracle, &QUESTION_LIST, &releases[worker->release], parameters,
                     on_listed, worker);
}

static void worker_start(Worker *worker, const Case *program, lc_options options) {
  *worker = (Worker){.program = program, .findings = json_array(), .finished = true};
  options.path = program->path;
  if ((worker->oracle = oracle_child_new(&options, true, &worker->error)))
    ask_next_release(worker);
}

static void worker_clear(Worker *worker) {
  g_clear_pointer(&worker->oracle, oracle_child_free);
  json_decref(worker->findings);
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
  g_autofree Worker *workers = g_new0(Worker, jobs);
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
  runner_close();
  progress_clear();
  return well;
}
