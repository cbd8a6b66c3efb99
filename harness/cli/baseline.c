#include <stdio.h>
#include <sys/stat.h>

#include "harness/baseline/baseline.h"
#include "harness/baseline/listing.h"
#include "harness/baseline/record.h"
#include "harness/cli/command.h"
#include "harness/support/files.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "runner/error.h"
#include "runner/fields.h"

/* The reason is shown too, so that one that goes with its listing is not lost without a word. */
static void describe_change(GString *out, const char *change, const char *name,
                            const json_t *listing) {
  json_auto_t *text = json_sprintf("%-10s%s (%s)", change, name, field_text(listing, "reason"));
  append_text(out, text);
  g_string_append_c(out, '\n');
}

static void describe_changes(GString *out, json_t *before, json_t *after) {
  const char *name;
  const json_t *listing;
  json_object_foreach(before, name, listing) {
    if (!json_object_get(after, name))
      describe_change(out, "removed", name, listing);
  }
  size_t unreviewed = 0;
  json_object_foreach(after, name, listing) {
    const json_t *old = json_object_get(before, name);
    if (!json_equal(old, listing))
      describe_change(out, old ? "changed" : "added", name, listing);
    unreviewed += listing_is_unreviewed(listing);
  }
  size_t count = json_object_size(after);
  g_string_append_printf(out, "%zu known failure%s, %zu with a reason still to be written", count,
                         plural(count), unreviewed);
}

static void tell_user(const json_t *old, const json_t *baseline, const json_t *report) {
  g_autoptr(GString) out = g_string_new(NULL);
  size_t index;
  const json_t *entry;
  json_array_foreach(json_object_get(report, "cases"), index, entry) {
    if (field_is(entry, "gate", "undecided"))
      describe_change(out, "undecided", field_text(entry, "name"), entry);
  }
  describe_changes(out, json_object_get(old, "failures"), json_object_get(baseline, "failures"));
  describe_profile(g_string_append(out, "; judged as "), json_object_get(report, "profile"));
  fprintf(stderr, "%s\n", out->str);
}

/* Leaves `*baseline` NULL if there is no file, or an empty one such as mktemp leaves. */
static bool load_if_present(const char *path, json_t **baseline, GError **error) {
  struct stat file;
  if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0)
    return true;
  *baseline = document_load(&BASELINE_DOCUMENT, path, error);
  return *baseline != NULL;
}

/* Reads the file again, since a person or another update may have changed it during the runs. */
static bool update_file(const char *path, const Recording *recording, GError **error) {
  json_auto_t *current = NULL;
  if (!load_if_present(path, &current, error))
    return false;
  json_auto_t *baseline = recording_apply(recording, current);
  g_autoptr(GString) text = g_string_new(NULL);
  append_json(text, baseline);
  if (!file_write(path, text, error))
    return false;
  tell_user(current, baseline, recording->report);
  return true;
}

static Status run(const Options *options, GError **error) {
  if (!options->output) {
    fail(error, "baseline needs --output FILE");
    return STATUS_BAD_INPUT;
  }
  json_auto_t *old = NULL;
  g_auto(Recording) recording = {0};
  if (!load_if_present(options->output, &old, error) ||
      !recording_make(&recording, old, options->gate, options->suite, &options->selector, error))
    return STATUS_BAD_INPUT;
  int lock = file_lock(options->output);
  bool updated = update_file(options->output, &recording, error);
  file_unlock(lock);
  if (!updated || !report_check_programs(recording.report, 1, error))
    return STATUS_BAD_INPUT;
  return field_int(json_object_get(recording.report, "summary"), "undecided") ? STATUS_UNDECIDED
                                                                              : STATUS_PASSED;
}

const Command command_baseline = {
    .name = "baseline",
    .arguments = "[PATH...]",
    .max_arguments = ANY_NUMBER,
    .summary = "Record a runtime's known failures, for `run --baseline`",
    .details = "Runs each case four times as often as --repeat says, then each failure as often\n"
               "again. If the --output file exists, its profile and the reasons that people wrote\n"
               "are kept, and so are the listings of cases that were not selected.\n\n"
               "Examples:\n"
               "  loopcheck baseline --runtime bun --output bun.json\n"
               "  loopcheck run --runtime bun --baseline bun.json\n",
    .groups = OPTIONS_GATE & ~OPTIONS_SHARD,
    .run = run,
};
