#include "harness/report/comparisons.h"

#include "harness/report/changes.h"
#include "harness/report/differences.h"
#include "harness/verdicts/setup.h"
#include "runner/fields.h"

/* One case under one model. */
typedef struct {
  const json_t *report; /* The first with this model */
  json_t *entries;      /* The case's entry in each of them where it conforms */
  Side side;
  GPtrArray *memory; /* Of its oracle's set-up */
} Model;

static void model_clear(void *data) {
  Model *model = data;
  json_decref(model->entries);
  side_clear(&model->side);
  g_ptr_array_unref(model->memory);
}

static Model *model_of(GArray *models, const json_t *report) {
  for (guint i = 0; i < models->len; i++)
    if (reports_share_model(g_array_index(models, Model, i).report, report))
      return &g_array_index(models, Model, i);
  Model added = {
      .report = report, .entries = json_array(), .memory = g_ptr_array_new_with_free_func(g_free)};
  return &g_array_index(g_array_append_val(models, added), Model, models->len - 1);
}

/* The runs may have shown outcomes that an incomplete listing did not reach. They go first. */
static void add_known_outcomes(Model *model) {
  json_t *listed = json_object_get(model->side.listing, "outcomes");
  for (size_t i = 0; i < json_array_size(model->entries); i++) {
    json_auto_t *known = entry_calm_outcomes(json_array_get(model->entries, i));
    for (size_t k = 0; k < json_array_size(known); k++)
      if (!find_outcome(listed, json_array_get(known, k)))
        json_array_insert(listed, 0, json_array_get(known, k));
  }
}

static bool list_model(Model *model, lc_options options, GError **error) {
  const json_t *entry = json_array_get(model->entries, 0);
  const json_t *profile = json_object_get(model->report, "profile");
  Side *side = &model->side;
  lc_release_parse(field_text(profile, "node"), field_text(profile, "libuv"), &side->release);
  options.path = field_text(entry, "path");
  options.setup = setup_from_json(json_object_get(model->report, "setup"), model->memory);
  side->oracle = oracle_child_new(&options, field_text(entry, "title") != NULL, error);
  if (!side->oracle)
    return false;
  /* A program that can no longer be read costs only its own comparison. */
  g_autoptr(GError) unreadable = NULL;
  if (!side_list(side, (lc_scope){.calm_only = true}, &unreadable))
    side->listing = json_pack("{s[] so}", "outcomes", "reason", text_from(unreadable->message));
  if (!field_flag(side->listing, "complete"))
    add_known_outcomes(model);
  return true;
}

static json_t *comparison_new(const Model *model, const Model *other) {
  json_t *only = side_only_outcomes(&model->side, &other->side, NULL);
  while (json_array_size(only) > COMPARISON_MAX_OUTCOMES)
    json_array_remove(only, json_array_size(only) - 1);
  return json_pack("{sO sO* so sO*}", "profile", json_object_get(other->report, "profile"), "setup",
                   json_object_get(other->report, "setup"), "only_here", only, "reason",
                   sides_doubt(&model->side, &other->side));
}

static bool compare_models(Model *models, size_t count, const lc_options *options, GError **error) {
  for (size_t i = 0; i < count; i++)
    if (!list_model(&models[i], *options, error))
      return false;
  for (size_t i = 0; i < count; i++) {
    json_auto_t *comparisons = json_array();
    for (size_t other = 0; other < count; other++)
      if (other != i)
        json_array_append_new(comparisons, comparison_new(&models[i], &models[other]));
    for (size_t k = 0; k < json_array_size(models[i].entries); k++)
      json_object_set(json_array_get(models[i].entries, k), "comparisons", comparisons);
  }
  return true;
}

static bool compare_case(json_t *reports, size_t row, const lc_options *options, GError **error) {
  g_autoptr(GArray) models = g_array_new(FALSE, FALSE, sizeof(Model));
  g_array_set_clear_func(models, model_clear);
  bool all_listed = true;
  size_t index;
  const json_t *report;
  json_array_foreach(reports, index, report) {
    json_t *entry = json_array_get(json_object_get(report, "cases"), row);
    if (!entry_conforms(entry))
      continue;
    json_array_append(model_of(models, report)->entries, entry);
    all_listed &= field_flag(entry, "allowed_complete");
  }
  return all_listed || models->len < 2 ||
         compare_models(&g_array_index(models, Model, 0), models->len, options, error);
}

bool comparisons_add(json_t *reports, const lc_options *options, GError **error) {
  for (size_t row = 0; row < field_count(json_array_get(reports, 0), "cases"); row++)
    if (!compare_case(reports, row, options, error))
      return false;
  return true;
}
