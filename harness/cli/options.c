#include "harness/cli/options.h"

#include <string.h>

#include "harness/support/files.h"
#include "harness/support/text.h"
#include "runner/error.h"
#include "runner/runner.h"

#define DEFAULT_REPEAT 5
#define DEFAULT_TIMEOUT_SECONDS 10
#define DEFAULT_MAX_OUTPUT_MIB 16
#define DEFAULT_MAX_MEMORY_MIB 256
#define DEFAULT_MAX_SECONDS 4
#define DAY_IN_SECONDS 86400

typedef struct Option Option;

struct Option {
  const char *name;
  unsigned group;
  bool reproduces; /* It goes into the command that reproduces a failure. */
  bool (*parse)(const Option *option, const char *text, GError **error);
  void *target;
  int min;
  int max;
  const char *placeholder;
  const char *help; /* NULL hides it. */
};

static Options options;
static char *suite_root;
static GString *reproduce_words;

/* Values */

static bool parse_whole(const char *text, int min, int max, long *value, GError **error) {
  gint64 number;
  if (!g_ascii_string_to_signed(text, 10, min, max, &number, NULL))
    return fail(error, "expected a whole number from %d to %d", min, max);
  *value = number;
  return true;
}

static bool parse_long(const Option *option, const char *text, GError **error) {
  return parse_whole(text, option->min, option->max, option->target, error);
}

static bool parse_int(const Option *option, const char *text, GError **error) {
  long value = 0;
  bool parsed = parse_whole(text, option->min, option->max, &value, error);
  *(int *)option->target = (int)value;
  return parsed;
}

static bool parse_seconds(const Option *option, const char *text, GError **error) {
  char *end;
  double seconds = g_ascii_strtod(text, &end);
  *(double *)option->target = seconds;
  return (!*end && seconds >= 0.001 && seconds <= DAY_IN_SECONDS) ||
         fail(error, "expected a number of seconds from 0.001 to %d", DAY_IN_SECONDS);
}

static bool parse_flag(const Option *option, G_GNUC_UNUSED const char *text,
                       G_GNUC_UNUSED GError **error) {
  *(bool *)option->target = true;
  return true;
}

static bool parse_text(const Option *option, const char *text, GError **error) {
  char **target = option->target;
  g_free(*target);
  *target = g_strdup(text);
  return *text || fail(error, "expected %s", option->placeholder);
}

static bool parse_list(const Option *option, const char *text, GError **error) {
  GStrv *list = option->target;
  guint length = *list ? g_strv_length(*list) : 0;
  *list = g_renew(char *, *list, length + 2);
  (*list)[length] = g_strdup(text);
  (*list)[length + 1] = NULL;
  return *text || fail(error, "expected %s", option->placeholder);
}

/* Adds the words of a command line to a list. */
static bool parse_words(const Option *option, const char *text, GError **error) {
  g_auto(GStrv) words = NULL;
  if (text[strspn(text, " ")] && !g_shell_parse_argv(text, NULL, &words, error))
    return false;
  for (char **word = words; word && *word; word++)
    parse_list(option, *word, NULL);
  return true;
}

static bool parse_jobs(const Option *option, const char *text, GError **error) {
  bool parsed = parse_int(option, text, error);
  options.gate.one_at_a_time = options.gate.jobs == 1;
  return parsed;
}

static bool parse_levels(const Option *option, const char *text, GError **error) {
  g_auto(GStrv) levels = g_strsplit(text, ",", -1);
  for (char **level = levels; *level && g_strv_contains(RULE_LEVELS, *level); level++)
    if (parse_list(option, *level, NULL) && !level[1])
      return true;
  return fail(error, "expected ecmascript, documented or implementation");
}

static bool parse_shard(const Option *option, const char *text, GError **error) {
  g_auto(GStrv) parts = g_strsplit(text, "/", -1);
  long index = 0;
  long count = 0;
  if (g_strv_length(parts) != 2 || !parse_whole(parts[1], 1, G_MAXINT, &count, NULL) ||
      !parse_whole(parts[0], 1, (int)count, &index, NULL))
    return fail(error, "expected I/N, such as 2/4, with I from 1 to N");
  *(Shard *)option->target = (Shard){(int)index, (int)count};
  return true;
}

/* The table */

#define DEFAULT(value) " (" G_STRINGIFY(value) ")"

static const Option table[] = {
    {"runtime", OPTIONS_RUNTIME, false, parse_list, &options.runtimes, 0, 0, "'CMD ARG...'",
     "The runtime; the file replaces {}, or goes last (node)"},
    {"node", OPTIONS_PROFILE, true, parse_list, &options.nodes, 0, 0, "VERSION",
     "Judge as this release: 22, 20.2.0 or any"},
    {"libuv", OPTIONS_PROFILE, true, parse_list, &options.libuvs, 0, 0, "VERSION",
     "And with this libuv (the one that it bundles)"},
    {"flags", OPTIONS_SETUP, false, parse_words, &options.gate.oracle.setup.flags, 0, 0,
     "'FLAG...'", "Node is started with these, and with those of NODE_OPTIONS"},
    {"args", OPTIONS_SETUP, false, parse_words, &options.gate.oracle.setup.arguments, 0, 0,
     "'ARG...'", "The program is given these arguments"},
    {"repeat", OPTIONS_RUNTIME, true, parse_int, &options.gate.repeat, 1, 1000000, "N",
     "Runs of each case" DEFAULT(DEFAULT_REPEAT)},
    {"jobs", OPTIONS_JOBS, false, parse_jobs, &options.gate.jobs, 1, 1024, "N",
     "Processes at once (the number of cores)"},
    {"timeout", OPTIONS_RUNTIME, true, parse_seconds, &options.gate.timeout_seconds, 0, 0,
     "SECONDS", "Time for each run" DEFAULT(DEFAULT_TIMEOUT_SECONDS)},
    {"calm-lag", OPTIONS_CALM, true, parse_int, &options.gate.oracle.calm_lag_ms, 0, 1000000, "MS",
     "The longest stall that counts as calm" DEFAULT(LC_CALM_LAG_MS)},
    {"filter", OPTIONS_SELECTION, false, parse_list, &options.selector.filters, 0, 0, "GLOB",
     "Only what has a matching name or rule; may be repeated"},
    {"level", OPTIONS_SELECTION, false, parse_levels, &options.selector.levels, 0, 0, "LEVEL,...",
     "Only these: ecmascript, documented, implementation"},
    {"shard", OPTIONS_SHARD, false, parse_shard, &options.selector.shard, 0, 0, "I/N",
     "Only part I of N, counting from 1"},
    {"suite", OPTIONS_SUITE, true, parse_text, &suite_root, 0, 0, "DIR",
     "Use DIR/cases and DIR/expected as the suite"},
    {"format", OPTIONS_OUTPUT, false, parse_text, &options.format, 0, 0, "FORMAT", ""},
    {"output", OPTIONS_OUTPUT, false, parse_text, &options.output, 0, 0, "FILE",
     "Write to FILE, not to standard output"},
    {"max-output", OPTIONS_MAX_OUTPUT, true, parse_int, &options.gate.max_output_mib, 1, 1024,
     "MIB", "Output of one run" DEFAULT(DEFAULT_MAX_OUTPUT_MIB)},
    {"max-steps", OPTIONS_LIMITS, true, parse_long, &options.gate.oracle.limits.steps, 1, G_MAXINT,
     "N", "Callbacks and drains that the oracle follows in one run"},
    {"max-outcomes", OPTIONS_LIMITS, true, parse_long, &options.gate.oracle.limits.outcomes, 1,
     G_MAXINT, "N", "Outcomes that the oracle lists"},
    {"max-memory", OPTIONS_LIMITS, true, parse_long, &options.gate.oracle.limits.memory_mib, 1,
     1 << 20, "MIB", "Heap of a program in the oracle" DEFAULT(DEFAULT_MAX_MEMORY_MIB)},
    {"max-seconds", OPTIONS_LIMITS, true, parse_seconds, &options.gate.oracle.limits.seconds, 0, 0,
     "SECONDS", "Processor time for each question to the oracle" DEFAULT(DEFAULT_MAX_SECONDS)},
    {"plain-search", OPTIONS_LIMITS, true, parse_flag, &options.gate.oracle.plain_search, 0, 0,
     NULL, NULL},
};

static gboolean on_option(const char *name, const char *text, G_GNUC_UNUSED void *data,
                          GError **error) {
  const Option *option = table;
  while (strcmp(option->name, name + strlen("--")) != 0)
    option++;
  if (!option->parse(option, text, error)) {
    g_prefix_error(error, "%s '%s': ", name, text);
    return FALSE;
  }
  if (option->reproduces)
    append_shell_word(reproduce_words, name);
  if (option->reproduces && text)
    append_shell_word(reproduce_words, text);
  return TRUE;
}

static void add_shared_options(GOptionContext *context, const Command *command) {
  for (const Option *option = table; option < table + G_N_ELEMENTS(table); option++) {
    bool is_format = option->target == &options.format;
    if (!(command->groups & option->group) || (is_format && !command->formats))
      continue;
    /* As a file name, a value is passed on as it is, whatever the locale. */
    int flags = (option->placeholder ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG) |
                (option->help ? 0 : G_OPTION_FLAG_HIDDEN);
    GOptionEntry entries[] = {{option->name, 0, flags, G_OPTION_ARG_CALLBACK, on_option,
                               is_format ? command->formats : option->help, option->placeholder},
                              G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, entries, NULL);
  }
}

/* Checks */

static bool take_last(const Command *command, const char *name, unsigned group, GStrv values,
                      const char **last, GError **error) {
  if (!values)
    return true;
  *last = values[g_strv_length(values) - 1];
  return !values[1] || (command->may_repeat & group) || fail(error, "%s is given twice", name);
}

static bool check_format(const Command *command, GError **error) {
  if (!command->formats)
    return true;
  g_auto(GStrv) formats = g_strsplit(command->formats, "|", -1);
  if (!options.format)
    options.format = g_strdup(formats[0]);
  return g_strv_contains((const char *const *)formats, options.format) ||
         fail(error, "--format '%s': expected %s", options.format, command->formats);
}

static bool check(const Command *command, GError **error) {
  guint count = options.arguments ? g_strv_length(options.arguments) : 0;
  if (count < command->min_arguments)
    return fail(error, "%s needs %s", command->name, command->arguments);
  if (count > command->max_arguments)
    return fail(error, "unexpected argument '%s'", options.arguments[command->max_arguments]);
  if (g_strcmp0(options.output, "-") == 0)
    g_clear_pointer((char **)&options.output, g_free);
  GateSettings *gate = &options.gate;
  return take_last(command, "--runtime", OPTIONS_RUNTIME, options.runtimes, &gate->runtime,
                   error) &&
         take_last(command, "--node", OPTIONS_PROFILE, options.nodes, &gate->profile.node, error) &&
         take_last(command, "--libuv", OPTIONS_PROFILE, options.libuvs, &gate->profile.libuv,
                   error) &&
         check_format(command, error) &&
         (!options.output || file_check_writable(options.output, error));
}

/* Parsing */

static GString *help_for(const Command *command, GOptionContext *context) {
  g_autofree char *generated = g_option_context_get_help(context, TRUE, NULL);
  GString *help = g_string_new(NULL);
  g_string_printf(help, "Usage: loopcheck %s [OPTION...]%s%s\n\n%s.\n\n%s\n%s", command->name,
                  *command->arguments ? " " : "", command->arguments, command->summary,
                  command->details, strstr(generated, "Options:"));
  return g_string_truncate(help, help->len - 1);
}

const Options *options_parse(const Command *command, char **argv, GString **help, GError **error) {
  options.gate = (GateSettings){
      .runtime = "node",
      .repeat = DEFAULT_REPEAT,
      .jobs = (int)uv_available_parallelism(),
      .timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
      .max_output_mib = DEFAULT_MAX_OUTPUT_MIB,
      .oracle = {.calm_lag_ms = LC_CALM_LAG_MS,
                 .limits = {.memory_mib = DEFAULT_MAX_MEMORY_MIB, .seconds = DEFAULT_MAX_SECONDS}},
  };
  reproduce_words = g_string_new(NULL);
  gboolean wants_help = FALSE;
  const GOptionEntry always[] = {
      {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.arguments, NULL, NULL},
      G_OPTION_ENTRY_NULL};
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_set_help_enabled(context, FALSE);
  if (command->own_options)
    g_option_context_add_main_entries(context, command->own_options, NULL);
  add_shared_options(context, command);
  g_option_context_add_main_entries(context, always, NULL);

  g_auto(GStrv) words = g_strdupv(argv);
  if (!g_option_context_parse_strv(context, &words, error) ||
      (!wants_help && !check(command, error)))
    return NULL;
  *help = wants_help ? help_for(command, context) : NULL;
  options.gate.reproduce_words = reproduce_words->str;
  options.selector.paths = options.arguments;
  options.suite = suite_new(suite_root);
  return &options;
}
