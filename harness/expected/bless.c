#include "harness/expected/bless.h"

#include <errno.h>
#include <unistd.h>

#include "harness/cases/claims.h"
#include "harness/expected/allowed.h"
#include "harness/expected/survey.h"
#include "harness/support/files.h"
#include "runner/error.h"
#include "runner/fields.h"

#define ALLOWED_MAX_MIB 256

typedef struct {
  Suite *suite;
  const BlessSettings *settings;
  GHashTable
      *problems; /* From a Case to an array of its problems, which are listed in order later */
  json_t *written;
} Blessing;

static json_t *problem_new(const char *name, json_t *text, bool undecided) {
  return json_pack("{so so sb}", "case", text_from(name), "problem", text, "undecided", undecided);
}

static json_t *find_problems(const Case *program, const json_t *findings) {
  const json_t *last = json_array_get(findings, json_array_size(findings) - 1);
  if (!last)
    return json_pack("[o]",
                     problem_new(program->name, json_string("no release is in range"), false));
  if (!field_flag(last, "complete") && !field_flag(last, "inexact")) {
    json_t *text = json_sprintf("undecided on Node %s: %s", field_text(last, "node"),
                                field_text(last, "reason"));
    return json_pack("[o]", problem_new(program->name, text, true));
  }
  json_auto_t *texts = json_array();
  check_claims(program->header, findings, texts);
  check_needs(program->header, findings, texts);
  check_can_fail(program->header, findings, texts);
  json_t *problems = json_array();
  for (size_t i = 0; i < json_array_size(texts); i++)
    json_array_append_new(problems,
                          problem_new(program->name, json_incref(json_array_get(texts, i)), false));
  return problems;
}

/* Git may have changed the ends of the lines. */
static bool holds(const char *path, const GString *contents) {
  g_autoptr(GString) stored = file_read(path, ALLOWED_MAX_MIB, NULL);
  if (!stored)
    return false;
  g_string_replace(stored, "\r\n", "\n", 0);
  return g_string_equal(stored, contents);
}

static bool on_surveyed(const Case *program, const json_t *findings, void *data, GError **error) {
  Blessing *blessing = data;
  json_t *problems = find_problems(program, findings);
  g_hash_table_insert(blessing->problems, (void *)program, problems);
  if (json_array_size(problems) > 0 || !program->in_suite)
    return true;
  g_autofree char *path = allowed_path(blessing->suite, program, NULL);
  g_autoptr(GString) contents = allowed_contents(program, findings);
  if (holds(path, contents))
    return true;
  if (blessing->settings->check) {
    json_t *text = json_string("its file in expected/allowed is missing or out of date; "
                               "run `loopcheck bless`, and review the change");
    json_array_append_new(problems, problem_new(program->name, text, false));
    return true;
  }
  g_autofree char *directory = g_path_get_dirname(path);
  if (g_mkdir_with_parents(directory, 0777) < 0)
    return fail_system(error, directory, errno);
  json_array_append_new(blessing->written, text_from(program->name));
  return file_write(path, contents, error);
}

static bool clear_strays(Blessing *blessing, const GPtrArray *cases, json_t *result,
                         GError **error) {
  g_autoptr(GPtrArray) strays = allowed_strays(blessing->suite, cases, error);
  for (guint i = 0; strays && i < strays->len; i++) {
    const char *path = strays->pdata[i];
    if (blessing->settings->check)
      json_array_append_new(
          json_object_get(result, "problems"),
          problem_new(path, json_string("it belongs to no case; run `loopcheck bless`"), false));
    else if (unlink(path) == 0)
      json_array_append_new(json_object_get(result, "removed"), text_from(path));
    else
      return fail_system(error, path, errno);
  }
  return strays != NULL;
}

static bool all_have_headers(const GPtrArray *cases, GError **error) {
  for (guint i = 0; i < cases->len; i++) {
    const Case *program = cases->pdata[i];
    if (!program->header)
      return fail(error, "%s:1: a case must begin with '// title:'", program->name);
  }
  return true;
}

static bool selects_whole_suite(const Selector *selector) {
  return !selector->paths && !selector->filters && !selector->levels && selector->shard.count <= 1;
}

static void free_json(void *value) {
  json_decref(value);
}

json_t *bless(Suite *suite, const Selector *selector, const BlessSettings *settings,
              GError **error) {
  g_autoptr(Selection) selection = selection_new(suite, selector, error);
  if (!selection || !all_have_headers(selection->cases, error))
    return NULL;
  const GPtrArray *cases = selection->cases;
  json_auto_t *result =
      json_pack("{si s[] s[] s[]}", "cases", (int)cases->len, "written", "removed", "problems");
  g_autoptr(GHashTable) problems = g_hash_table_new_full(NULL, NULL, NULL, free_json);
  Blessing blessing = {suite, settings, problems, json_object_get(result, "written")};
  if (!survey(cases, &settings->oracle, settings->jobs, on_surveyed, &blessing, error))
    return NULL;
  for (guint i = 0; i < cases->len; i++)
    json_array_extend(json_object_get(result, "problems"),
                      g_hash_table_lookup(problems, cases->pdata[i]));
  if (selects_whole_suite(selector) && !clear_strays(&blessing, cases, result, error))
    return NULL;
  return json_incref(result);
}
