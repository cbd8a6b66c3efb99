#include "harness/verdicts/reproduce.h"

#include "harness/support/text.h"
#include "harness/verdicts/setup.h"
#include "runner/fields.h"

char *command_to_run(const GateSettings *settings, const char *path) {
  GString *command = g_string_new(NULL);
  setup_append_variables(command);
  const char *words[] = {g_get_prgname(), "run", path, "--runtime", settings->runtime};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    append_shell_word(command, words[i]);
  if (settings->reproduce_words && *settings->reproduce_words)
    g_string_append_printf(command, " %s", settings->reproduce_words);
  return g_string_free(command, FALSE);
}

json_t *command_to_reproduce(const GateSettings *settings, const Case *program) {
  /* A file of the same name in the user's directory would be taken for the case. */
  bool name_will_do = *program->name != '-' &&
                      !(program->in_suite && g_file_test(program->name, G_FILE_TEST_EXISTS));
  g_autofree char *command = command_to_run(settings, name_will_do ? program->name : program->path);
  return text_from(command);
}
