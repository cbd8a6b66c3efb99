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

static void find_obsolete(Recording *recording, const json_t *old) {
  const char *name;
  json_t *listing;
  json_object_foreach(json_object_get(old, "failures"), name, listing) {
    if (!json_object_get(recording->rounds, name))
      json_object_set(recording->obsolete, name, listing);
  }
}

bool recording_make(Recording *recording, const json_t *old, GateSettings settings, Suite *suite,
                    const Selector *selector, GError **error) {
  settings.repeat *= RECORD_THOROUGHNESS;
  settings.explained = EXPLAIN_NONE;
  settings.profile = baseline_profile(old, settings.profile);
  *recording =
      (Recording){gate_run(&settings, suite, selector, error), json_object(), json_object(),
                  .whole_suite = !selector->paths && !selector->filters && !selector->levels};
  add_round(recording->rounds, json_object_get(recording->report, "cases"));
  if (recording->whole_suite)
    find_obsolete(recording, old);
  return recording->report && rerun_failures(recording->rounds, &settings, suite, selector, error);
}

void recording_clear(Recording *recording) {
  json_decref(recording->report);
  json_decref(recording->rounds);
  json_decref(recording->obsolete);
}

static json_t *failures_after(const Recording *recording, json_t *before) {
  json_t *failures = before ? json_copy(before) : json_object();
  const char *name;
  const json_t *obsolete;
  json_object_foreach(recording->obsolete, name, obsolete) {
    if (json_equal(obsolete, json_object_get(before, name)))
      json_object_del(failures, name);
  }
  const json_t *entries;
  json_object_foreach(recording->rounds, name, entries) {
    json_t *listing = listing_new(entries, json_object_get(before, name));
    /* Adding every listing afresh puts the file in the order of the suite. */
    if (!listing || recording->whole_suite)
      json_object_del(failures, name);
    if (listing)
      json_object_set_new(failures, name, listing);
  }
  return failures;
}

json_t *recording_apply(const Recording *recording, json_t *current) {
  const json_t *runtime = json_object_get(recording->report, "runtime");
  const json_t *profile = json_object_get(recording->report, "profile");
  json_t *baseline = current ? json_copy(current) : json_object();
  json_object_update_new(
      baseline,
      json_pack("{si s{ss ss} s{ss ss} so}", "format", BASELINE_DOCUMENT.format, "runtime", "name",
                field_text(runtime, "name"), "version", field_text(runtime, "version"), "profile",
                "node", field_text(profile, "node"), "libuv", field_text(profile, "libuv"),
                "failures", failures_after(recording, json_object_get(current, "failures"))));
  return baseline;
}
