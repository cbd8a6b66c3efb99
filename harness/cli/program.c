#include "harness/cli/program.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness/support/files.h"
#include "harness/support/text.h"
#include "harness/verdicts/setup.h"
#include "runner/error.h"
#include "runner/fields.h"

#define MAX_EXIT_CODE 255

Case *program_load(const Options *options, GError **error) {
  g_autofree char *path = suite_resolve(options->suite, options->arguments[0]);
  return case_read(options->suite, path, error);
}

OracleChild *program_oracle(const Options *options, const Case *program, GError **error) {
  lc_options oracle = options->gate.oracle;
  oracle.path = program->path;
  oracle.setup.after_run = true;
  return oracle_child_new(&oracle, false, error);
}

json_t *program_ask(const Options *options, const Case *program, const lc_release *release,
                    const Question *question, const json_t *parameters, GError **error) {
  g_autoptr(OracleChild) child = program_oracle(options, program, error);
  if (!child)
    return NULL;
  oracle_child_send(child, question, release, parameters);
  oracle_child_ask_no_more(child);
  if (!case_check_rules(program, options->suite, error))
    return NULL;
  json_t *answer = oracle_child_receive(child, error);
  if (answer)
    json_object_update_new(answer, json_pack("{so so*}", "profile", profile_to_json(release),
                                             "setup", setup_to_json(&options->gate.oracle.setup)));
  return answer;
}

json_t *observation_read(const Options *options, const char *path, int exit_code, GError **error) {
  if (exit_code < 0 || exit_code > MAX_EXIT_CODE) {
    fail(error, "--exit %d: expected an exit code from 0 to %d", exit_code, MAX_EXIT_CODE);
    return NULL;
  }
  if (!path && isatty(STDIN_FILENO))
    fputs("Reading the program's output; end it with Ctrl-D.\n", stderr);
  g_autoptr(GString) output = file_read(path, options->gate.max_output_mib, error);
  if (!output)
    return NULL;
  json_t *observation = json_pack("{si}", "exit", exit_code);
  field_set_bytes(observation, "stdout", output->str, output->len);
  return observation;
}

static const char *damage_of(const GString *output, const char *wrong_line) {
  if (g_str_has_prefix(output->str, "\xef\xbb\xbf") || g_str_has_prefix(output->str, "\xff\xfe"))
    return "it begins with a byte order mark";
  if (strstr(wrong_line, "\033["))
    return "that line has colour codes (run the program without FORCE_COLOR or a terminal)";
  if (strchr(wrong_line, '\r'))
    return strstr(output->str, "\r\n") ? "its lines end in CR LF" : "its lines end in CR";
  if (!wrong_line[strspn(wrong_line, " \t")])
    return "that line is blank";
  if (g_ascii_isspace(wrong_line[strlen(wrong_line) - 1]))
    return "that line ends in white space";
  if (!g_str_has_suffix(output->str, "\n"))
    return "its last line has no newline";
  return NULL;
}

void judgement_note_damage(json_t *judgement, const json_t *observation) {
  g_autoptr(GString) output = field_bytes(observation, "stdout");
  const char *wrong_line = field_text(judgement, "found");
  const char *damage = wrong_line ? damage_of(output, wrong_line) : NULL;
  if (damage)
    json_object_set_new(judgement, "damage", json_string(damage));
}

Status judgement_status(const json_t *judgement) {
  return field_is(judgement, "answer", "allowed")     ? STATUS_PASSED
         : field_is(judgement, "answer", "forbidden") ? STATUS_FAILED
                                                      : STATUS_UNDECIDED;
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
