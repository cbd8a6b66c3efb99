#include "harness/fuzz/grammar.h"

#include <string.h>

static const char source[] = {
#include "grammar.txt.inc"
};

static GString *add_form(Grammar *entries, GStrv words) {
  Form *form = g_new(Form, 1);
  *form = (Form){.name = g_intern_string(words[0]),
                 .area = g_intern_string(words[1]),
                 .weight = (int)g_ascii_strtoll(words[2], NULL, 10),
                 .rule = g_intern_string(words[3]),
                 .awaits = words[4] != NULL,
                 .text = g_string_new(NULL)};
  g_ptr_array_add(entries->forms, form);
  if (!g_ptr_array_find(entries->areas, form->area, NULL))
    g_ptr_array_add(entries->areas, (char *)form->area);
  return form->text;
}

static GString *add_declaration(Grammar *entries, GStrv words) {
  g_autofree char *pattern = g_strdup_printf(BEFORE_A_NAME "%s[.([,)]", words[0]);
  Declaration *declaration = g_new(Declaration, 1);
  *declaration = (Declaration){.word = g_intern_string(words[0]),
                               .module = g_intern_string(words[1]),
                               .text = g_string_new(NULL)};
  regcomp(&declaration->mention, pattern, REG_EXTENDED | REG_NOSUB);
  g_ptr_array_add(entries->declarations, declaration);
  return declaration->text;
}

static Grammar read_grammar(void) {
  Grammar entries = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
  g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
  GString *text = NULL;
  for (char **line = lines; *line; line++) {
    if (**line == '=') {
      g_auto(GStrv) words = g_strsplit(*line, " ", -1);
      bool is_form = strcmp(words[1], "statement") == 0;
      text = is_form ? add_form(&entries, words + 2) : add_declaration(&entries, words + 2);
    } else if (**line && **line != '#') {
      g_string_append_printf(text, "%s\n", *line);
    }
  }
  g_ptr_array_add(entries.areas, NULL);
  return entries;
}

const Grammar *grammar(void) {
  static Grammar entries;
  if (!entries.forms)
    entries = read_grammar();
  return &entries;
}

const Form *form_named(const char *name) {
  for (guint i = 0; i < grammar()->forms->len; i++) {
    const Form *form = grammar()->forms->pdata[i];
    if (strcmp(form->name, name) == 0)
      return form;
  }
  return NULL;
}

bool slot_parse(const char *line, Slot *slot) {
  slot->indent = (int)strspn(line, " ");
  const char *marker = line + slot->indent;
  if (*marker != '@')
    return false;
  slot->may_await = g_str_has_prefix(marker, "@async ");
  slot->label = strchr(marker, ' ') + 1;
  return true;
}
