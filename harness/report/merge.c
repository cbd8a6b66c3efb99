#include "harness/report/merge.h"

#include "harness/verdicts/gate.h"
#include "harness/verdicts/summary.h"
#include "runner/error.h"
#include "runner/fields.h"

static const char schema[] = {
#include "report.schema.json.inc"
};

const DocumentKind REPORT_DOCUMENT = {
    .noun = "report", .format = REPORT_FORMAT, .schema = schema, .max_mib = 1024};

typedef struct {
  const char *file;
  json_t *report;
  Shard shard;
} Part;

/* A whole run is shard 1/1. */
static Part part_from(const json_t *saved) {
  json_t *report = json_object_get(saved, "report");
  const json_t *shard = json_object_get(report, "shard");
  return (Part){field_text(saved, "file"),
                report,
                {MAX(field_int(shard, "index"), 1), MAX(field_int(shard, "count"), 1)}};
}

static int compare_indexes(const void *a, const void *b) {
  return ((const Part *)a)->shard.index - ((const Part *)b)->shard.index;
}

/* Checks */

/* What the shards of one run share. The runtime's command may differ from machine to machine. */
static const struct {
  const char *member;
  const char *inner;
  const char *noun;
} shared[] = {
    {"loopcheck", NULL, "version of loopcheck"},
    {"runtime", "name", "runtime"},
    {"runtime", "version", "version of the runtime"},
    {"profile", NULL, "profile"},
    {"settings", NULL, "settings"},
    {"selection", NULL, "selection of cases"},
    {"baseline", NULL, "baseline"},
};

static char *show_shared(const json_t *report, size_t index) {
  const json_t *value = json_object_get(report, shared[index].member);
  if (shared[index].inner)
    value = json_object_get(value, shared[index].inner);
  return value ? json_dumps(value, JSON_ENCODE_ANY | JSON_SORT_KEYS) : g_strdup("none");
}

static bool check_same_run(const Part *first, const Part *part, GError **error) {
  for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
    g_autofree char *expected = show_shared(first->report, i);
    g_autofree char *found = show_shared(part->report, i);
    if (g_strcmp0(expected, found) != 0)
      return fail(error, "%s and %s do not match in their %s: %s against %s", first->file,
                  part->file, shared[i].noun, expected, found);
  }
  return part->shard.count == first->shard.count ||
         fail(error, "%s and %s do not match: shard %d/%d against shard %d/%d", first->file,
              part->file, first->shard.index, first->shard.count, part->shard.index,
              part->shard.count);
}

/* Cases are dealt out in turn, which fixes the size of each shard. */
static bool check_size(const Part *part, GError **error) {
  if (part->shard.index > part->shard.count)
    return fail(error, "%s: there is no shard %d/%d", part->file, part->shard.index,
                part->shard.count);
  size_t total = field_int(json_object_get(part->report, "selection"), "cases");
  size_t expected = (total + part->shard.count - part->shard.index) / part->shard.count;
  size_t found = field_count(part->report, "cases");
  return found == expected ||
         fail(error, "%s: shard %d/%d has %zu cases, and should have %zu", part->file,
              part->shard.index, part->shard.count, found, expected);
}

/* `seen` is the set of names in the shards so far. */
static bool check_cases(const Part *part, json_t *seen, GError **error) {
  size_t index;
  const json_t *entry;
  json_array_foreach(json_object_get(part->report, "cases"), index, entry) {
    const char *name = field_text(entry, "name");
    const Verdict *verdict = verdict_named(field_text(entry, "verdict"));
    if (json_object_get(seen, name))
      return fail(error, "%s: the case %s is repeated", part->file, name);
    if (!field_is(entry, "gate", verdict->gate) && !json_object_get(entry, "baseline"))
      return fail(error, "%s: the case %s has a gate that does not follow from its verdict",
                  part->file, name);
    json_object_set_new(seen, name, json_true());
  }
  return true;
}

static bool check_parts(const Part *parts, int given, GError **error) {
  json_auto_t *seen = json_object();
  for (int i = 0; i < given; i++) {
    if (!check_same_run(&parts[0], &parts[i], error) || !check_size(&parts[i], error))
      return false;
    if (i > 0 && parts[i].shard.index == parts[i - 1].shard.index)
      return fail(error, "shard %d/%d is repeated, in %s and %s", parts[i].shard.index,
                  parts[i].shard.count, parts[i - 1].file, parts[i].file);
    if (!check_cases(&parts[i], seen, error))
      return false;
  }
  int count = parts[0].shard.count;
  int present = 0;
  while (present < given && parts[present].shard.index == present + 1)
    present++;
  return given == count ||
         fail(error, "shard %d/%d is missing (%d of %d given)", present + 1, count, given, count);
}

/* Merging */

static json_t *gather_cases(const Part *parts, int count) {
  json_t *entries = json_array();
  int total = field_int(json_object_get(parts[0].report, "selection"), "cases");
  for (int i = 0; i < total; i++)
    json_array_append(entries,
                      json_array_get(json_object_get(parts[i % count].report, "cases"), i / count));
  return entries;
}

/* In the catalogue's order, as in a whole run; rules that this catalogue lacks come last. */
static json_t *gather_rules(const Part *parts, int count, Suite *suite) {
  json_auto_t *by_id = json_object();
  const char *id;
  json_t *rule;
  json_t *catalogue = suite_rules(suite, NULL);
  json_object_foreach(catalogue, id, rule) {
    json_object_set_new(by_id, id, json_null());
  }
  for (int i = 0; i < count; i++) {
    size_t index;
    json_array_foreach(json_object_get(parts[i].report, "rules"), index, rule) {
      json_object_set(by_id, field_text(rule, "id"), rule);
    }
  }
  json_t *rules = json_array();
  json_object_foreach(by_id, id, rule) {
    if (!json_is_null(rule))
      json_array_append(rules, rule);
  }
  return rules;
}

json_t *merge_shards(const json_t *parts, Suite *suite, GError **error) {
  int count = (int)json_array_size(parts);
  g_assert(count > 0);
  g_autofree Part *sorted = g_new(Part, count);
  for (int i = 0; i < count; i++)
    sorted[i] = part_from(json_array_get(parts, i));
  qsort(sorted, count, sizeof *sorted, compare_indexes);
  if (!check_parts(sorted, count, error))
    return NULL;
  json_t *report = json_copy(sorted[0].report);
  json_object_del(report, "shard");
  json_object_set_new(report, "rules", gather_rules(sorted, count, suite));
  json_object_set_new(report, "cases", gather_cases(sorted, count));
  report_summarize(report);
  return report;
}
