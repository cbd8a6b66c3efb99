#include "harness/cases/selection.h"

#include <fnmatch.h>
#include <string.h>

#include "harness/support/files.h"
#include "runner/error.h"

typedef struct {
  Suite *suite;
  const Selector *selector;
  GHashTable *seen; /* Absolute paths */
  GPtrArray *cases;
} Search;

/* A glob may match the name, the file's name alone, or the id of one of the case's rules. */
static bool matches(const char *glob, const Case *program) {
  g_autofree char *file = g_path_get_basename(program->name);
  if (fnmatch(glob, program->name, 0) == 0 || fnmatch(glob, file, 0) == 0)
    return true;
  const json_t *rules = program->header ? program->header->rules : NULL;
  for (size_t i = 0; i < json_array_size(rules); i++)
    if (fnmatch(glob, json_string_value(json_array_get(rules, i)), 0) == 0)
      return true;
  return false;
}

static bool is_wanted(const Selector *selector, const Case *program) {
  if (selector->levels &&
      !(program->level && g_strv_contains((const char *const *)selector->levels, program->level)))
    return false;
  for (char **glob = selector->filters; glob && *glob; glob++)
    if (matches(*glob, program))
      return true;
  return !selector->filters;
}

static bool add_file(Search *search, const char *path, GError **error) {
  g_autoptr(Case) program = case_load(search->suite, path, error);
  if (!program)
    return false;
  if (program->in_suite && !program->header)
    return fail(error, "%s:1: a case in the suite must begin with '// title:'", path);
  if (!is_wanted(search->selector, program) ||
      !g_hash_table_add(search->seen, g_strdup(program->path)))
    return true;
  if (search->cases->len == SELECTION_MAX_CASES)
    return fail(error, "more cases than the limit of %d; run them in parts", SELECTION_MAX_CASES);
  g_ptr_array_add(search->cases, g_steal_pointer(&program));
  return true;
}

static bool is_program(const char *name) {
  return g_str_has_suffix(name, ".cjs") || g_str_has_suffix(name, ".mjs") ||
         g_str_has_suffix(name, ".js");
}

/* Links to directories are not followed, since they can form a cycle. */
static bool add_directory(Search *search, const char *path, GError **error) {
  g_autoptr(GPtrArray) entries = directory_list(path, error);
  for (guint i = 0; entries && i < entries->len; i++) {
    const char *entry = entries->pdata[i];
    const char *name = strrchr(entry, '/') + 1;
    if (*name == '.' || strcmp(name, "fixtures") == 0 || strcmp(name, "node_modules") == 0)
      continue;
    if (!g_file_test(entry, G_FILE_TEST_IS_DIR)) {
      if (is_program(name) && !add_file(search, entry, error))
        return false;
    } else if (!g_file_test(entry, G_FILE_TEST_IS_SYMLINK) &&
               !add_directory(search, entry, error)) {
      return false;
    }
  }
  return entries != NULL;
}

static bool add_path(Search *search, const char *given, GError **error) {
  g_autofree char *path = suite_resolve(search->suite, given);
  return (g_file_test(path, G_FILE_TEST_IS_DIR) ? add_directory : add_file)(search, path, error);
}

static bool add_all(Search *search, GError **error) {
  char **paths = search->selector->paths;
  if (!paths || !*paths) {
    g_autofree char *cases = suite_path(search->suite, "cases", error);
    return cases && add_directory(search, cases, error);
  }
  for (; *paths; paths++)
    if (!add_path(search, *paths, error))
      return false;
  return true;
}

static int compare_names(const void *a, const void *b) {
  return strcmp((*(Case *const *)a)->name, (*(Case *const *)b)->name);
}

/* Takes the cases over. They are dealt out in turn, which spreads slow areas over the shards. */
static Selection *deal(GPtrArray *all, Shard shard) {
  Selection *selection = g_new(Selection, 1);
  selection->cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
  g_ptr_array_sort(all, compare_names);
  g_autofree Case **cases = (Case **)g_ptr_array_steal(all, &selection->total);
  g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
  for (size_t i = 0; i < selection->total; i++) {
    g_autofree char *hash = case_hash(cases[i]);
    g_checksum_update(digest, (const guchar *)cases[i]->name, strlen(cases[i]->name) + 1);
    g_checksum_update(digest, (const guchar *)hash, -1);
    if (shard.count == 0 || (int)(i % shard.count) == shard.index - 1)
      g_ptr_array_add(selection->cases, cases[i]);
    else
      case_free(cases[i]);
  }
  selection->digest = g_strdup(g_checksum_get_string(digest));
  return selection;
}

Selection *selection_new(Suite *suite, const Selector *selector, GError **error) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
  Search search = {suite, selector, seen, all};
  if (!add_all(&search, error))
    return NULL;
  if (all->len > 0)
    return deal(all, selector->shard);
  if (selector->filters || selector->levels)
    fail(error, "no case matches --filter and --level; `loopcheck list` shows them all");
  else
    fail(error, "found no .cjs, .mjs or .js file to work on");
  return NULL;
}

void selection_free(Selection *selection) {
  g_ptr_array_unref(selection->cases);
  g_free(selection->digest);
  g_free(selection);
}
