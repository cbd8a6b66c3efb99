#include "harness/fuzz/findings.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "harness/fuzz/render.h"
#include "harness/support/files.h"
#include "harness/verdicts/entry.h"
#include "runner/error.h"
#include "runner/fields.h"

struct Findings {
  const char *directory;
  int seed;
  Examiner *examiner;
  json_t *list;
};

Findings *findings_new(const char *directory, int seed, Examiner *examiner) {
  Findings *findings = g_new(Findings, 1);
  *findings = (Findings){directory, seed, examiner, json_array()};
  return findings;
}

void findings_free(Findings *findings) {
  json_decref(findings->list);
  g_free(findings);
}

json_t *findings_to_json(const Findings *findings) {
  return findings->list;
}

/* Saving */

static const json_t *wrong_output(const json_t *entry) {
  size_t index;
  const json_t *observation;
  json_array_foreach(json_object_get(entry, "observed"), index, observation) {
    if (observation_is_violation(observation))
      return observation;
  }
  return NULL;
}

/* Claims that Node never prints what the runtime printed. */
static void append_never(GString *claims, const json_t *observation, const char *range) {
  g_auto(GStrv) lines = g_strsplit(field_text(observation, "stdout"), "\n", -1);
  guint count = MAX(g_strv_length(lines), 1) - 1;
  /* The lines may be right, and only the status or the time taken wrong. */
  bool ends_early = field_int(observation, "line") == (int)count + 1 &&
                    field_count(observation, "allowed_exits") == 0;
  if (!ends_early && !field_text(observation, "found"))
    return;
  g_string_append(claims, "// never: output");
  for (guint i = 0; i < count; i++) {
    json_auto_t *line = text_from(lines[i]);
    g_autofree char *quoted = json_dumps(line, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    g_string_append_printf(claims, "%s %s", i ? "," : "", quoted);
  }
  g_string_append_printf(claims, "%s\n", range);
}

static GString *claims_of(const json_t *entry, const lc_release *release) {
  GString *claims = g_string_new(NULL);
  const json_t *observation = wrong_output(entry);
  bool is_any = strcmp(release->node, "any") == 0;
  g_autofree char *range = is_any ? g_strdup("") : g_strdup_printf(" on node %s", release->node);
  if (observation)
    append_never(claims, observation, range);
  int exit_code = field_int(json_array_get(json_object_get(entry, "allowed"), 0), "exit");
  if (exit_code != 0)
    g_string_append_printf(claims, "// exit: %d\n", exit_code);
  return claims;
}

static char *path_of(const Findings *findings, const Program *program, int index) {
  return g_strdup_printf("%s/%d-%d%s", findings->directory, findings->seed, index,
                         program_extension(program));
}

bool findings_keep(Findings *findings, const Failure *failure, int index, GError **error) {
  if (g_mkdir_with_parents(findings->directory, 0777) < 0)
    return fail_system(error, findings->directory, errno);
  g_autofree char *names = program_form_names(failure->program, ", ");
  g_autofree char *title = g_strdup_printf("The order of: %s", names);
  g_autoptr(GString) claims =
      claims_of(failure->entry, gate_release(examiner_gate(findings->examiner)));
  g_autoptr(GString) source = program_render(failure->program, title, claims->str);
  g_autofree char *path = path_of(findings, failure->program, index);
  return file_write(path, source, error);
}

/* Folding. Two failures are of one kind if they shrink to the same verdict and the same forms. */

static json_t *finding_new(const Findings *findings, const Failure *failure, int index) {
  g_autofree char *names = program_form_names(failure->program, " ");
  g_auto(GStrv) statements = g_strsplit(names, " ", -1);
  g_autofree char *path = path_of(findings, failure->program, index);
  const json_t *wrong = wrong_output(failure->entry);
  const json_t *reason = json_object_get(wrong ? wrong : failure->entry, "reason");
  g_autofree char *command = gate_command(examiner_gate(findings->examiner), path);
  return json_pack("{so si sO so si sO* sO* so}", "path", text_from(path), "index", index,
                   "verdict", json_object_get(failure->entry, "verdict"), "statements",
                   texts_from((const char *const *)statements), "count", 1, "reason", reason,
                   "observed", wrong, "reproduce", text_from(command));
}

static bool same_member(const json_t *a, const json_t *b, const char *key) {
  return json_equal(json_object_get(a, key), json_object_get(b, key));
}

static json_t *find_same_kind(const Findings *findings, const json_t *finding) {
  size_t index;
  json_t *known;
  json_array_foreach(findings->list, index, known) {
    if (same_member(known, finding, "verdict") && same_member(known, finding, "statements"))
      return known;
  }
  return NULL;
}

static bool may_hold(const Failure *failure, const json_t *known) {
  g_autofree char *names = program_form_names(failure->program, " ");
  g_auto(GStrv) present = g_strsplit(names, " ", -1);
  size_t index;
  const json_t *name;
  json_array_foreach(json_object_get(known, "statements"), index, name) {
    if (!g_strv_contains((const char *const *)present, json_string_value(name)))
      return false;
  }
  return same_member(failure->entry, known, "verdict");
}

/* A wrong runtime fails in the same way again and again, and shrinking is slow. So if a program has
 * all the forms of a known finding, the last of them, the most particular, is taken out. If that
 * cures the program, `*cause` is that finding; if not, the search for a new cause goes on. */
static bool rule_out_known(Findings *findings, Failure *failure, json_t **cause, GError **error) {
  size_t index;
  json_t *known;
  json_array_foreach(findings->list, index, known) {
    const json_t *names = json_object_get(known, "statements");
    const char *last = json_string_value(json_array_get(names, json_array_size(names) - 1));
    Edit edit = {.unwrap_all = form_named(last)};
    bool still_fails = true;
    if (edit.unwrap_all && may_hold(failure, known) &&
        !shrink_by(findings->examiner, failure, &edit, 1, &still_fails, error))
      return false;
    if (!still_fails) {
      *cause = known;
      break;
    }
  }
  return true;
}

bool findings_digest(Findings *findings, Failure *failure, int index, gint64 deadline,
                     GError **error) {
  g_autofree char *unshrunk = path_of(findings, failure->program, index);
  json_t *known = NULL;
  bool in_time = g_get_monotonic_time() < deadline;
  if ((in_time && !rule_out_known(findings, failure, &known, error)) ||
      (!known && !shrink(findings->examiner, failure, deadline, error)))
    return false;
  json_auto_t *finding = finding_new(findings, failure, index);
  known = known ? known : find_same_kind(findings, finding);
  if (known) {
    json_object_set_new(known, "count", json_integer(field_int(known, "count") + 1));
  } else {
    json_array_append(findings->list, finding);
    if (!findings_keep(findings, failure, index, error))
      return false;
  }
  g_autofree char *shrunk = path_of(findings, failure->program, index);
  if (known || strcmp(unshrunk, shrunk) != 0)
    unlink(unshrunk);
  return true;
}
