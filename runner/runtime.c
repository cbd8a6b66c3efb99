#include "runner/runtime.h"

#include <string.h>

#include "runner/error.h"
#include "runner/fields.h"
#include "runner/process.h"
#include "runner/runner.h"
#include "runner/scratch.h"

#define PROBE_MARK "loopcheck-probe "
#define PROBE_MAX_OUTPUT (1 << 20)
#define VERSION_TIMEOUT_SECONDS 5

static const char probe_source[] = {
#include "probe.cjs.inc"
};

/* The command */

/* Makes a word absolute if it, or what follows its "=", names a file. A bare word such as "run"
 * is left alone, whatever the directory holds. */
static char *anchor(const char *word) {
  const char *equals = strchr(word, '=');
  const char *path = equals ? equals + 1 : word;
  if (g_path_is_absolute(path) || !strpbrk(path, "./") || !g_file_test(path, G_FILE_TEST_EXISTS))
    return g_strdup(word);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  return g_strdup_printf("%.*s%s", (int)(path - word), word, absolute);
}

static void replace(char **text, char *replacement) {
  g_free(*text);
  *text = replacement;
}

Runtime *runtime_new(const char *command, GError **error) {
  g_auto(GStrv) words = NULL;
  if (!g_shell_parse_argv(command, NULL, &words, error)) {
    g_prefix_error(error, "--runtime: ");
    return NULL;
  }
  g_autofree char *program = g_find_program_in_path(words[0]);
  if (!program) {
    fail(error, "cannot start the runtime: '%s' is not %s", words[0],
         strchr(words[0], '/') ? "an executable file" : "a program on PATH");
    return NULL;
  }
  Runtime *runtime = g_new(Runtime, 1);
  *runtime = (Runtime){.command = g_strdup(command),
                       .name = g_path_get_basename(words[0]),
                       .version = g_strdup("unknown"),
                       .missing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  replace(&words[0], g_canonicalize_filename(program, NULL));
  for (char **word = words + 1; *word; word++)
    replace(word, anchor(*word));
  runtime->words = g_steal_pointer(&words);
  return runtime;
}

void runtime_free(Runtime *runtime) {
  g_free(runtime->command);
  g_strfreev(runtime->words);
  g_free(runtime->name);
  g_free(runtime->version);
  g_free(runtime->node_version);
  g_free(runtime->libuv_version);
  g_hash_table_unref(runtime->missing);
  g_strfreev(runtime->flags);
  g_strfreev(runtime->arguments);
  g_strfreev(runtime->environment);
  g_free(runtime);
}

GStrv runtime_argv(const Runtime *runtime, const char *path) {
  g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
  bool placed = false;
  for (char **word = runtime->words; *word; word++) {
    g_autoptr(GString) argument = g_string_new(*word);
    placed |= g_string_replace(argument, "{}", path, 0) > 0;
    g_strv_builder_add(argv, argument->str);
  }
  if (!placed)
    g_strv_builder_add(argv, path);
  return g_strv_builder_end(argv);
}

/* The probe */

static void learn_text(char **text, const json_t *fact, const char *key) {
  if (field_text(fact, key))
    replace(text, g_strdup(field_text(fact, key)));
}

static void learn_words(GStrv *words, const json_t *fact, const char *key) {
  const json_t *list = json_object_get(fact, key);
  if (!list)
    return;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (size_t i = 0; i < json_array_size(list); i++)
    if (json_is_string(json_array_get(list, i)))
      g_strv_builder_add(builder, json_string_value(json_array_get(list, i)));
  g_strfreev(*words);
  *words = g_strv_builder_end(builder);
}

/* How the variables that the probe saw differ from loopcheck's, but for its scratch directory. */
static GStrv changes_to_environment(json_t *seen, bool in_scratch) {
  g_autoptr(GStrvBuilder) changes = g_strv_builder_new();
  g_auto(GStrv) ours = g_listenv();
  for (char **name = ours; *name; name++)
    if (!json_object_get(seen, *name))
      g_strv_builder_add(changes, *name);
  const char *name;
  const json_t *value;
  json_object_foreach(seen, name, value) {
    bool is_scratch = in_scratch && (strcmp(name, "TMPDIR") == 0 || strcmp(name, "PWD") == 0);
    g_autofree char *change = g_strconcat(name, "=", json_string_value(value), NULL);
    if (!is_scratch && g_strcmp0(g_getenv(name), json_string_value(value)) != 0)
      g_strv_builder_add(changes, change);
  }
  return g_strv_builder_end(changes);
}

static void learn_setup(Runtime *runtime, const json_t *fact, const ProcessResult *result,
                        bool in_scratch) {
  learn_words(&runtime->flags, fact, "flags");
  learn_words(&runtime->arguments, fact, "arguments");
  if (json_object_get(fact, "environment")) {
    g_strfreev(runtime->environment);
    runtime->environment = changes_to_environment(json_object_get(fact, "environment"), in_scratch);
  }
  if (json_object_get(fact, "io_uring"))
    runtime->io_uring = field_flag(fact, "io_uring") ? LC_IO_URING_ON : LC_IO_URING_OFF;
  runtime->lacks_snapshot |= field_flag(fact, "lacks_snapshot");
  if (json_number_value(json_object_get(fact, "output_inode")) == (double)result->pipe_inode)
    runtime->pipe_bytes = result->pipe_bytes;
}

/* Returns whether the probe said anything. A preload may print lines of its own. */
static bool learn(Runtime *runtime, const ProcessResult *result, bool in_scratch) {
  bool answered = false;
  runtime->environment = g_strsplit(PROCESS_UNSET_VARIABLE, " ", 1);
  for (const char *mark = result->output->str; (mark = strstr(mark, PROBE_MARK));) {
    mark += strlen(PROBE_MARK);
    json_auto_t *fact = json_loads(mark, JSON_DISABLE_EOF_CHECK, NULL);
    learn_text(&runtime->name, fact, "name");
    learn_text(&runtime->version, fact, "version");
    learn_text(&runtime->node_version, fact, "node");
    learn_text(&runtime->libuv_version, fact, "libuv");
    learn_setup(runtime, fact, result, in_scratch);
    runtime->is_node |= field_is(fact, "name", "node");
    if (field_text(fact, "missing"))
      g_hash_table_add(runtime->missing, g_strdup(field_text(fact, "missing")));
    answered = true;
  }
  return answered;
}

static bool fail_silent(const Runtime *runtime, const ProcessResult *result, GError **error) {
  g_autofree char *ending =
      result->ending == PROCESS_EXITED ? g_strdup_printf("exited with code %d", result->exit_code)
      : result->ending == PROCESS_SIGNALLED ? g_strdup_printf("died of signal %d", result->signal)
      : result->ending == PROCESS_TIMED_OUT ? g_strdup("was still running at --timeout")
                                            : g_strdup("printed without end");
  const char *said = g_strchomp(result->errors->str);
  return fail(
      error,
      "cannot start the runtime: '%s' did not run a small script that calls console.log. It %s%s%s",
      runtime->command, ending, *said ? " and said:\n" : "", said);
}

static bool run_probe(Runtime *runtime, const json_t *apis, ProcessSpec spec, GError **error) {
  g_autofree char *directory = scratch_new(error);
  if (!directory)
    return false;
  g_autofree char *path = g_build_filename(directory, "probe.cjs", NULL);
  g_autofree char *wanted = apis ? json_dumps(apis, 0) : g_strdup("[]");
  g_autofree char *source = g_strdup_printf("const wanted = %s;\n%s", wanted, probe_source);
  g_auto(GStrv) argv = runtime_argv(runtime, path);
  spec.argv = argv;
  g_auto(ProcessResult) result = {0};
  if (!g_file_set_contents_full(path, source, -1, G_FILE_SET_CONTENTS_NONE, 0600, error) ||
      !process_run(&spec, &result, error))
    return false;
  return learn(runtime, &result, spec.in_scratch) || fail_silent(runtime, &result, error);
}

bool runtime_probe(Runtime *runtime, const json_t *apis, bool in_scratch, double timeout_seconds,
                   GError **error) {
  if (!runner_open(error))
    return false;
  ProcessSpec spec = {
      .in_scratch = in_scratch, .timeout_seconds = timeout_seconds, .max_output = PROBE_MAX_OUTPUT};
  bool started = run_probe(runtime, apis, spec, error);
  runner_close();
  return started;
}

char *node_version_on_path(void) {
  if (!runner_open(NULL))
    return NULL;
  ProcessSpec spec = {.argv = (char *[]){"node", "--version", NULL},
                      .timeout_seconds = VERSION_TIMEOUT_SECONDS,
                      .max_output = PROBE_MAX_OUTPUT};
  g_auto(ProcessResult) result = {0};
  bool answered = process_run(&spec, &result, NULL) && result.exit_code == 0;
  runner_close();
  return answered && result.output->str[0] == 'v' ? g_strdup(g_strchomp(result.output->str + 1))
                                                  : NULL;
}
