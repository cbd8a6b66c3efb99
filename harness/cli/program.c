#include "harness/cli/program.h"

#include <string.h>

#include "harness/support/text.h"
#include "runner/error.h"
#include "runner/fields.h"

Case *program_load(const Options *options, GError **error) {
  g_autofree char *path = suite_resolve(options->suite, options->arguments[0]);
  return case_load(options->suite, path, error);
}

json_t *program_ask(const Options *options, const Case *program, const lc_release *release,
                    const Question *question, const json_t *parameters, GError **error) {
  lc_options oracle = options->gate.oracle;
  oracle.path = program->path;
  g_autoptr(OracleChild) child = oracle_child_new(&oracle, false, error);
  json_t *answer = child ? oracle_child_answer(child, question, release, parameters, error) : NULL;
  if (answer)
    json_object_set_new(answer, "profile", profile_to_json(release));
  return answer;
}

bool scope_from_max_lag(const char *max_lag, lc_scope *scope, GError **error) {
  gint64 bound = LC_ANY_LAG;
  if (max_lag && strcmp(max_lag, "none") != 0 &&
      !g_ascii_string_to_signed(max_lag, 10, 0, G_MAXINT, &bound, NULL))
    return fail(error, "--max-lag '%s': expected a whole number of milliseconds, or none", max_lag);
  *scope = (lc_scope){.calm_only = !max_lag, .max_lag_ms = (int)bound};
  return true;
}

void result_set_scope(json_t *result, lc_scope scope, const Options *options) {
  int bound = scope.calm_only ? options->gate.oracle.calm_lag_ms : scope.max_lag_ms;
  json_object_set_new(result, "max_lag_ms",
                      bound == LC_ANY_LAG ? json_null() : json_integer(bound));
  json_object_set_new(result, "calm_only", json_boolean(scope.calm_only));
}

void describe_scope(GString *out, const json_t *result, size_t count) {
  g_string_append_printf(out, "%zu %soutcome%s ", count,
                         field_flag(result, "calm_only") ? "calm " : "", plural(count));
  if (json_is_null(json_object_get(result, "max_lag_ms")))
    g_string_append(out, "(at any lag)");
  else
    g_string_append_printf(out, "(lag up to %d ms)", field_int(result, "max_lag_ms"));
}
