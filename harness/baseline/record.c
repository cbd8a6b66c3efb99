#include "harness/baseline/record.h"

#include "harness/baseline/baseline.h"
#include "harness/baseline/listing.h"
#include "runner/fields.h"

/* Files each entry under its name, in an array of the case's rounds. */
static void add_round(json_t *rounds, const json_t *entries) {
  size_t index;
  json_t *entry;
  json_array_foreach(entries, index, entry) {
    const char *name = field_text(entry, "name");
    if (!json_object_get(rounds, name))
      json_object_set_new(rounds, name, json_array());
    json_array_append(json_object_get(rounds, name), entry);
  }
}

static bool rerun_failures(json_t *rounds, const GateSettings *settings, Suite *suite,
                           const Selector *selector, GError **error) {
  g_autoptr(Selection) selection = selection_new(suite, selector, error);
  if (!selection)
    return false;
  g_autoptr(GPtrArray) failures = g_ptr_array_new();
  for (guint i = 0; i < selection->cases->len; i++) {
    Case *program = selection->cases->pdata[i];
    if (field_is(json_array_get(json_object_get(rounds, program->name), 0), "gate", "fail"))
      g_ptr_array_add(failures, program);
  }
  g_autoptr(Gate) gate = gate_new(settings, failures, error);
  json_auto_t *entries = gate ? gate_judge(gate, failures, error) : NULL;
  add_round(rounds, entries);
  return entries != NULL;
}

static json_t *failures_from(json_t *rounds, json_t *old_failures, bool whole_suite) {
  json_t *failures = whole_suite || !old_failures ? json_object() : json_copy(old_failures);
  const char *name;
  const json_t *entries;
  json_object_foreach(rounds, name, entries) {
    json_t *listing = listing_new(entries, json_object_get(old_failures, name));
    if (listing)
      json_object_set_new(failures, name, listing);
    else
      json_object_del(failures, name);
  }
  return failures;
}

json_t *baseline_record(json_t *old, GateSettings settings, Suite *suite, const Selector *selector,
                        json_t **report, GError **error) {
  settings.repeat *= RECORD_THOROUGHNESS;
  settings.profile = baseline_profile(old, settings.profile);
  *report = gate_run(&settings, suite, selector, error);
  json_auto_t *rounds = json_object();
  add_round(rounds, json_object_get(*report, "cases"));
  if (!*report || !rerun_failures(rounds, &settings, suite, selector, error))
    return NULL;

  bool whole_suite = !selector->paths && !selector->filters && !selector->levels;
  const json_t *runtime = json_object_get(*report, "runtime");
  const json_t *profile = json_object_get(*report, "profile");
  json_t *baseline = old ? json_copy(old) : json_object();
  json_object_update_new(
      baseline,
      json_pack("{si s{ss ss} s{ss ss} so}", "format", BASELINE_DOCUMENT.format, "runtime", "name",
                field_text(runtime, "name"), "version", field_text(runtime, "version"), "profile",
                "node", field_text(profile, "node"), "libuv", field_text(profile, "libuv"),
                "failures", failures_from(rounds, json_object_get(old, "failures"), whole_suite)));
  return baseline;
}
