#include "harness/cases/case.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/support/files.h"
#include "runner/error.h"
#include "runner/fields.h"

static void choose_name(Case *program, Suite *suite, const char *given) {
  g_autofree char *cases = suite_path(suite, "cases/", NULL);
  g_autofree char *real = realpath(given, NULL);
  program->in_suite = cases && real && g_str_has_prefix(real, cases);
  program->name = g_strdup(program->in_suite ? real + strlen(cases) : given);
}

static bool is_same_file(const char *one, const char *other) {
  g_autofree char *real_one = realpath(one, NULL);
  g_autofree char *real_other = realpath(other, NULL);
  return g_strcmp0(real_one, real_other) == 0;
}

/* A program sees this as process.argv[1], so links stay in it as they do when a user starts Node.
 * The exception is "link/..", which Node would take for the directory that holds the link. */
static char *absolute_path(const char *path) {
  g_autofree char *here = realpath(".", NULL);
  if (here || g_path_is_absolute(path)) {
    g_autofree char *as_given = g_canonicalize_filename(path, here);
    if (!strstr(path, "../") || is_same_file(as_given, path))
      return g_steal_pointer(&as_given);
  }
  g_autofree char *directory = g_path_get_dirname(path);
  g_autofree char *real_directory = realpath(directory, NULL);
  g_autofree char *file = g_path_get_basename(path);
  return g_build_filename(real_directory ? real_directory : directory, file, NULL);
}

static bool read_source(Case *program, const char *path, GError **error) {
  struct stat file;
  if (stat(path, &file) < 0)
    return fail_system(error, path, errno);
  if (!S_ISREG(file.st_mode))
    return fail(error, "%s: not a regular file", path);
  if (!(program->source = file_read(path, CASE_MAX_SOURCE_MIB, error)))
    return false;
  const char *text = program->source->str;
  if (g_str_has_prefix(text, "\xFF\xFE") || g_str_has_prefix(text, "\xFE\xFF"))
    return fail(error, "%s:1: the file is UTF-16, but Node reads only UTF-8", path);
  if (header_parse(text, program->source->len, &program->header, error))
    return true;
  g_prefix_error(error, "%s:", path);
  return false;
}

/* The weakest level of the header's rules, or NULL if the catalogue lacks one. */
static const char *case_level(const Case *program, Suite *suite, GError **error) {
  const json_t *catalogue = suite_rules(suite, error);
  if (!catalogue)
    return NULL;
  size_t weakest = 0;
  size_t index;
  const json_t *id;
  json_array_foreach(program->header->rules, index, id) {
    const json_t *rule = json_object_get(catalogue, json_string_value(id));
    if (!rule) {
      fail(error, "%s:%d: unknown rule '%s'; `loopcheck rules` lists them",
           program->in_suite ? program->path : program->name, program->header->rules_line,
           json_string_value(id));
      return NULL;
    }
    for (size_t level = weakest; RULE_LEVELS[level]; level++)
      if (field_is(rule, "level", RULE_LEVELS[level]))
        weakest = level;
  }
  return RULE_LEVELS[weakest];
}

bool case_check_rules(const Case *program, Suite *suite, GError **error) {
  return !program->header || suite_seems_to_list(suite, program->header->rules) ||
         case_level(program, suite, error);
}

Case *case_read(Suite *suite, const char *path, GError **error) {
  Case *program = g_new0(Case, 1);
  if (!read_source(program, path, error)) {
    case_free(program);
    return NULL;
  }
  program->path = absolute_path(path);
  choose_name(program, suite, path);
  return program;
}

Case *case_load(Suite *suite, const char *path, GError **error) {
  g_autoptr(Case) program = case_read(suite, path, error);
  if (program && program->header && !(program->level = case_level(program, suite, error)))
    return NULL;
  return g_steal_pointer(&program);
}

void case_free(Case *program) {
  g_free(program->name);
  g_free(program->path);
  if (program->source)
    g_string_free(program->source, TRUE);
  g_clear_pointer(&program->header, header_free);
  g_free(program);
}

char *case_hash(const Case *program) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  const char *rest = program->source->str;
  const char *end = rest + program->source->len;
  for (const char *stop; (stop = memmem(rest, end - rest, "\r\n", 2)); rest = stop + 1)
    g_checksum_update(checksum, (const guchar *)rest, stop - rest);
  g_checksum_update(checksum, (const guchar *)rest, end - rest);
  return g_strdup(g_checksum_get_string(checksum));
}

json_t *case_to_json(const Case *program) {
  json_t *object =
      json_pack("{so so}", "name", text_from(program->name), "path", text_from(program->path));
  const Header *header = program->header;
  if (header)
    json_object_update_new(object, json_pack("{so ss sO sO ss ss*}", "title",
                                             text_from(header->title), "level", program->level,
                                             "rules", header->rules, "needs", header->needs, "node",
                                             header->range.node, "libuv", header->range.libuv));
  return object;
}
