#include "harness/verdicts/setup.h"

#include <string.h>

#include "harness/support/text.h"
#include "runner/fields.h"

const char *const SETUP_VARIABLES[] = {"NODE_OPTIONS",
                                       "NODE_NO_WARNINGS",
                                       "NODE_PENDING_DEPRECATION",
                                       "NODE_PRESERVE_SYMLINKS",
                                       "UV_THREADPOOL_SIZE",
                                       "UV_USE_IO_URING",
                                       NULL};

lc_setup setup_of_runtime(const Runtime *runtime) {
  return (lc_setup){.flags = (const char *const *)runtime->flags,
                    .arguments = (const char *const *)runtime->arguments,
                    .environment = (const char *const *)runtime->environment,
                    .io_uring = runtime->io_uring,
                    .pipe_bytes = runtime->pipe_bytes};
}

static const char *value_of(const char *name, const lc_setup *setup) {
  for (const char *const *change = setup->environment; change && *change; change++) {
    const char *rest = *change + strcspn(*change, "=");
    if (g_str_has_prefix(*change, name) && rest == *change + strlen(name))
      return *rest ? rest + 1 : NULL;
  }
  return g_getenv(name);
}

static json_t *words_or_null(const char *const *words) {
  return words && *words ? texts_from(words) : NULL;
}

json_t *setup_to_json(const lc_setup *setup) {
  json_auto_t *variables = json_object();
  for (const char *const *name = SETUP_VARIABLES; *name; name++)
    if (value_of(*name, setup))
      json_object_set_new(variables, *name, text_from(value_of(*name, setup)));
  json_auto_t *object =
      json_pack("{so* so* sO* so*}", "flags", words_or_null(setup->flags), "arguments",
                words_or_null(setup->arguments), "environment",
                json_object_size(variables) ? variables : NULL, "io_uring",
                setup->io_uring ? json_boolean(setup->io_uring == LC_IO_URING_ON) : NULL);
  return json_object_size(object) ? json_incref(object) : NULL;
}

static const char *const *words_from(const json_t *texts, GPtrArray *memory) {
  const char **words = g_new0(const char *, json_array_size(texts) + 1);
  for (size_t i = 0; i < json_array_size(texts); i++)
    words[i] = json_string_value(json_array_get(texts, i));
  g_ptr_array_add(memory, words);
  return words;
}

lc_setup setup_from_json(const json_t *object, GPtrArray *memory) {
  const char **changes = g_new0(const char *, G_N_ELEMENTS(SETUP_VARIABLES));
  g_ptr_array_add(memory, changes);
  for (size_t i = 0; SETUP_VARIABLES[i]; i++) {
    const char *value = field_text(json_object_get(object, "environment"), SETUP_VARIABLES[i]);
    char *change = g_strconcat(SETUP_VARIABLES[i], value ? "=" : NULL, value, NULL);
    g_ptr_array_add(memory, change);
    changes[i] = change;
  }
  lc_setup setup = {words_from(json_object_get(object, "flags"), memory),
                    words_from(json_object_get(object, "arguments"), memory),
                    .environment = changes};
  if (json_object_get(object, "io_uring"))
    setup.io_uring = field_flag(object, "io_uring") ? LC_IO_URING_ON : LC_IO_URING_OFF;
  return setup;
}

void setup_append_variables(GString *command) {
  for (const char *const *name = SETUP_VARIABLES; *name; name++) {
    g_autoptr(GString) value = g_string_new(NULL);
    if (!g_getenv(*name))
      continue;
    append_shell_word(value, g_getenv(*name));
    g_string_append_printf(command, "%s%s=%s", command->len ? " " : "", *name, value->str);
  }
}
