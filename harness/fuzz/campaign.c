#include "harness/fuzz/campaign.h"

#include <errno.h>

#include "harness/fuzz/findings.h"
#include "harness/fuzz/render.h"
#include "harness/support/files.h"
#include "harness/support/progress.h"
#include "harness/verdicts/summary.h"
#include "runner/error.h"
#include "runner/fields.h"

/* Programs judged together, for each job. Jobs idle at the end of a batch, but the progress bar and
 * the time budget are looked at only then. */
#define BATCH_PER_JOB 16

/* A race may not show in every run, and a step of shrinking is lost each time that it does not. */
#define MIN_REPEAT_TO_SHRINK 3
#define MIN_SHAKES_TO_SHRINK 20

/* The first shaken run of a program is on the ideal machine, and only later ones are disturbed. */
#define MIN_SHAKES 2

static int first_index(const Campaign *campaign) {
  return campaign->shard.count ? campaign->shard.index - 1 : 0;
}

static int stride(const Campaign *campaign) {
  return MAX(campaign->shard.count, 1);
}

static int programs_in_shard(const Campaign *campaign) {
  int rest = campaign->count - first_index(campaign);
  return rest > 0 ? (rest - 1) / stride(campaign) + 1 : 0;
}

/* The index in the whole campaign of this shard's nth program. */
static int index_of(const Campaign *campaign, int nth) {
  return first_index(campaign) + nth * stride(campaign);
}

bool campaign_write(const Campaign *campaign, const char *directory, GError **error) {
  if (g_mkdir_with_parents(directory, 0777) < 0)
    return fail_system(error, directory, errno);
  int seed = campaign->recipe.seed;
  for (int nth = 0; nth < programs_in_shard(campaign); nth++) {
    int index = index_of(campaign, nth);
    g_autoptr(Program) program = program_generate(&campaign->recipe, index);
    g_autofree char *title = g_strdup_printf("Program %d of seed %d", index, seed);
    g_autoptr(GString) source = program_render(program, title, "");
    g_autofree char *path =
        g_strdup_printf("%s/%d-%d%s", directory, seed, index, program_extension(program));
    if (!file_write(path, source, error))
      return false;
  }
  return true;
}

typedef struct {
  const Campaign *campaign;
  Examiner *examiner;
  Findings *findings;
  gint64 start;
  gint64 deadline;
  int done;
  int failed;
  int shaken;
  json_t *verdicts;  /* From name to count */
  json_t *undecided; /* From reason to {reason, count, index} */
} Run;

static void count_in(json_t *object, const char *key) {
  json_object_set_new(object, key, json_integer(field_int(object, key) + 1));
}

static void tally(Run *run, const json_t *entry, int index) {
  bool passed = field_is(entry, "gate", "pass");
  count_in(run->verdicts, passed ? "allowed" : field_text(entry, "verdict"));
  run->shaken += field_flag(json_object_get(entry, "shake"), "loaded");
  run->failed += entry_is_failure(entry);
  if (!field_is(entry, "verdict", "undecided"))
    return;
  const char *reason = field_text(entry, "reason");
  if (!json_object_get(run->undecided, reason))
    json_object_set_new(run->undecided, reason,
                        json_pack("{ss si}", "reason", reason, "index", index));
  count_in(json_object_get(run->undecided, reason), "count");
}

static void show_progress(const Run *run) {
  progress_show(run->done, programs_in_shard(run->campaign), run->failed);
}

typedef struct {
  Failure failure;
  int index;
} Pending;

static bool run_batch(Run *run, int size, GError **error) {
  g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
  for (int i = 0; i < size; i++)
    g_ptr_array_add(
        programs, program_generate(&run->campaign->recipe, index_of(run->campaign, run->done + i)));
  json_auto_t *entries = examine(run->examiner, programs, error);
  if (!entries)
    return false;

  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Pending));
  g_array_set_clear_func(pending, (GDestroyNotify)failure_clear);
  for (int i = 0; i < size; i++) {
    json_t *entry = json_array_get(entries, i);
    int index = index_of(run->campaign, run->done++);
    tally(run, entry, index);
    if (!entry_is_failure(entry))
      continue;
    Pending next = {{program_edited(programs->pdata[i], (Edit){0}), json_incref(entry)}, index};
    g_array_append_val(pending, next);
    if (!findings_keep(run->findings, &next.failure, index, error))
      return false;
  }
  show_progress(run);
  for (guint i = 0; i < pending->len; i++) {
    Pending *next = &g_array_index(pending, Pending, i);
    if (!findings_digest(run->findings, &next->failure, next->index, run->deadline, error))
      return false;
  }
  return true;
}

static Status status_of(const Run *run) {
  int passed = field_int(run->verdicts, "allowed");
  int undecided = field_int(run->verdicts, "undecided");
  if (run->failed > 0 || passed + undecided == 0)
    return STATUS_FAILED;
  return undecided > 0 ? STATUS_UNDECIDED : STATUS_PASSED;
}

static json_t *report_of(const Run *run) {
  const Campaign *campaign = run->campaign;
  json_t *undecided = json_array();
  const char *reason;
  json_t *group;
  json_object_foreach(run->undecided, reason, group) {
    json_array_append(undecided, group);
  }
  json_t *report = gate_describe(examiner_gate(run->examiner), campaign->shard);
  double seconds = (double)(g_get_monotonic_time() - run->start) / G_USEC_PER_SEC;
  json_object_update_new(
      report, json_pack("{si si si si sO so sO si}", "seed", campaign->recipe.seed, "size",
                        campaign->recipe.size, "programs", run->done, "seconds", (int)seconds,
                        "verdicts", run->verdicts, "undecided", undecided, "findings",
                        findings_to_json(run->findings), "exit", status_of(run)));
  if (campaign->shaken)
    json_object_set_new(report, "shaken_programs", json_integer(run->shaken));
  return report;
}

static Examiner *start_examiner(const Campaign *campaign, GateSettings settings, bool to_shrink,
                                Suite *suite, GError **error) {
  int plain_runs = to_shrink ? MIN_REPEAT_TO_SHRINK : 1;
  int shaken_runs = to_shrink ? MIN_SHAKES_TO_SHRINK : MIN_SHAKES;
  settings.repeat = MAX(settings.repeat, campaign->shaken ? shaken_runs : plain_runs);
  ShakeSettings shaking = {.seed = campaign->recipe.seed, .least_runs = settings.repeat};
  return examiner_new(&settings, campaign->shaken ? &shaking : NULL, suite, error);
}

json_t *campaign_run(const Campaign *campaign, const GateSettings *settings, Suite *suite,
                     GError **error) {
  gint64 start = g_get_monotonic_time();
  g_autoptr(Examiner) examiner = start_examiner(campaign, *settings, false, suite, error);
  g_autoptr(Examiner) shrinker =
      examiner ? start_examiner(campaign, *settings, true, suite, error) : NULL;
  if (!shrinker)
    return NULL;
  g_autoptr(Findings) findings = findings_new(campaign->findings, campaign->recipe.seed, shrinker);
  json_auto_t *verdicts = json_object();
  json_auto_t *undecided = json_object();
  gint64 budget = (gint64)(campaign->seconds * G_USEC_PER_SEC);
  Run run = {.campaign = campaign,
             .examiner = examiner,
             .findings = findings,
             .start = start,
             .deadline = budget > 0 ? start + budget : G_MAXINT64,
             .verdicts = verdicts,
             .undecided = undecided};
  int total = programs_in_shard(campaign);
  bool ok = true;
  show_progress(&run);
  /* Batches grow, so that a short budget or a slow runtime is noticed early. */
  for (int size = settings->jobs; ok && run.done < total;
       size = MIN(2 * size, BATCH_PER_JOB * settings->jobs)) {
    ok = run_batch(&run, MIN(size, total - run.done), error);
    if (g_get_monotonic_time() >= run.deadline || (settings->fail_fast && run.failed > 0))
      break;
  }
  progress_clear();
  return ok ? report_of(&run) : NULL;
}
