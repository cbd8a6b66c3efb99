#include "harness/fuzz/render.h"

#include <string.h>

#define LOG_AT_ONCE "const log = (line) => console.log(line);\n"
#define LOG_AT_EXIT                                                                                \
  "const lines = [];\n"                                                                            \
  "const log = (line) => lines.push(line);\n"                                                      \
  "process.on('exit', () => lines.forEach((line) => console.log(line)));\n"

/* What a header's `needs` lists besides modules. Each clear* function goes with its set*. */
#define API_PATTERN                                                                                \
  BEFORE_A_NAME "((set|clear)(Timeout|Interval|Immediate)|process\\.[a-zA-Z]+|queueMicrotask|"     \
                "AbortController|AbortSignal|Atomics)"

typedef struct {
  GString *out;
  int statements; /* So far; each is known by its number. */
} Writer;

static void write_body(Writer *writer, const Body *body, int indent);

static void write_statement(Writer *writer, const Statement *statement, int indent) {
  g_autofree char *number = g_strdup_printf("%d", ++writer->statements);
  g_autoptr(GString) text = g_string_new(statement->text);
  g_string_replace(text, "$n", number, 0);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text->str), "\n", -1);
  guint bodies = 0;
  for (char **line = lines; *line; line++) {
    Slot slot;
    if (slot_parse(*line, &slot)) {
      int inner = indent + slot.indent;
      g_string_append_printf(writer->out, "%*slog('%s %s');\n", inner, "", slot.label, number);
      write_body(writer, statement->bodies->pdata[bodies++], inner);
    } else {
      g_string_append_printf(writer->out, "%*s%s\n", indent, "", *line);
    }
  }
}

static void write_body(Writer *writer, const Body *body, int indent) {
  for (guint i = 0; i < body->statements->len; i++)
    write_statement(writer, body->statements->pdata[i], indent);
}

static void add_once(GPtrArray *names, const char *name) {
  const char *interned = g_intern_string(name);
  if (!g_ptr_array_find(names, interned, NULL))
    g_ptr_array_add(names, (char *)interned);
}

/* Ends the array, and leaves it fit only to be freed. */
static char *joined(GPtrArray *names, const char *separator) {
  g_ptr_array_add(names, NULL);
  return g_strjoinv(separator, (char **)names->pdata);
}

static void declare_what_is_mentioned(GString *code, bool is_module, GPtrArray *needs) {
  const GPtrArray *declarations = grammar()->declarations;
  for (guint i = declarations->len; i-- > 0;) {
    const Declaration *each = declarations->pdata[i];
    if (regexec(&each->mention, code->str, 0, NULL, 0) != 0)
      continue;
    if (!each->module) {
      g_string_prepend(code, each->text->str);
      continue;
    }
    g_autofree char *line =
        is_module ? g_strdup_printf("import %s from 'node:%s';\n", each->word, each->module)
                  : g_strdup_printf("const %s = require('node:%s');\n", each->word, each->module);
    g_string_prepend(code, line);
    add_once(needs, each->module);
  }
}

static void find_apis(const char *code, GPtrArray *needs) {
  regex_t pattern;
  regcomp(&pattern, API_PATTERN, REG_EXTENDED);
  for (regmatch_t at[2]; regexec(&pattern, code, 2, at, 0) == 0; code += at[0].rm_eo) {
    g_autoptr(GString) api = g_string_new_len(code + at[1].rm_so, at[1].rm_eo - at[1].rm_so);
    g_string_replace(api, "clear", "set", 1);
    add_once(needs, api->str);
  }
  regfree(&pattern);
}

/* The forms that the program uses, in the grammar's order. */
static GPtrArray *forms_of(const Program *program) {
  g_autoptr(GPtrArray) statements = program_statements(program);
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < statements->len; i++)
    g_hash_table_add(used, (Form *)((Statement *)statements->pdata[i])->form);
  GPtrArray *forms = g_ptr_array_new();
  for (guint i = 0; i < grammar()->forms->len; i++)
    if (g_hash_table_contains(used, grammar()->forms->pdata[i]))
      g_ptr_array_add(forms, grammar()->forms->pdata[i]);
  return forms;
}

char *program_form_names(const Program *program, const char *separator) {
  g_autoptr(GPtrArray) forms = forms_of(program);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  if (program->is_module)
    add_once(names, "module");
  for (guint i = 0; i < forms->len; i++)
    add_once(names, ((const Form *)forms->pdata[i])->name);
  if (names->len == 0)
    add_once(names, "script");
  return joined(names, separator);
}

static char *rules_of(const Program *program) {
  g_autoptr(GPtrArray) forms = forms_of(program);
  g_autoptr(GPtrArray) rules = g_ptr_array_new();
  /* Nothing is known of a generated program's order but that Node's own loop gives it. */
  add_once(rules, program->is_module ? "esm-entry-phase" : "timers-first");
  for (guint i = 0; i < forms->len; i++)
    add_once(rules, ((const Form *)forms->pdata[i])->rule);
  return joined(rules, ", ");
}

const char *program_extension(const Program *program) {
  return program->is_module ? ".mjs" : ".cjs";
}

GString *program_render(const Program *program, const char *title, const char *claims) {
  g_autoptr(GString) code =
      g_string_new(program->logs_at_exit ? LOG_AT_EXIT "\n" : LOG_AT_ONCE "\n");
  write_body(&(Writer){.out = code}, program->body, 0);
  g_string_append(code, "log('end of script');\n");

  g_autoptr(GPtrArray) needs = g_ptr_array_new();
  declare_what_is_mentioned(code, program->is_module, needs);
  find_apis(code->str, needs);

  g_autofree char *rules = rules_of(program);
  GString *source = g_string_new(NULL);
  g_string_printf(source, "// title: %s\n// rules: %s\n", title, rules);
  if (needs->len > 0) {
    g_autofree char *apis = joined(needs, ", ");
    g_string_append_printf(source, "// needs: %s\n", apis);
  }
  g_string_append_printf(source, "%s\n%s", claims, code->str);
  return source;
}
