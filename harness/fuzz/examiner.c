#include "harness/fuzz/examiner.h"

#include "harness/fuzz/render.h"
#include "harness/support/files.h"
#include "runner/fields.h"
#include "runner/runner.h"
#include "runner/scratch.h"

struct Examiner {
  Suite *suite;
  Gate *gate;
  Shake *shake;
  char *directory; /* Holds the programs in hand. */
  guint width;
};

static GPtrArray *load(Examiner *examiner, const GPtrArray *programs, GError **error) {
  g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
  for (guint i = 0; i < programs->len; i++) {
    const Program *program = programs->pdata[i];
    g_autoptr(GString) source = program_render(program, "A generated program", "");
    g_autofree char *path =
        g_strdup_printf("%s/%u%s", examiner->directory, i, program_extension(program));
    Case *loaded = file_write(path, source, error) ? case_load(examiner->suite, path, error) : NULL;
    if (!loaded)
      return NULL;
    g_free(loaded->name);
    loaded->name = case_hash(loaded); /* The name seeds the shaker, so it must not be the path. */
    g_ptr_array_add(cases, loaded);
  }
  return g_steal_pointer(&cases);
}

/* A case that is never run, and whose header needs what any generated program can need. */
static GPtrArray *load_sampler(Examiner *examiner, GError **error) {
  g_autoptr(Program) sampler = program_new(false, true);
  for (guint i = 0; i < grammar()->forms->len; i++) {
    const Form *form = grammar()->forms->pdata[i];
    body_add(sampler->body, form, form->text->str);
  }
  g_autoptr(GPtrArray) programs = g_ptr_array_new();
  g_ptr_array_add(programs, sampler);
  return load(examiner, programs, error);
}

static Gate *open_gate(Examiner *examiner, GateSettings settings, const ShakeSettings *shaking,
                       GError **error) {
  g_autoptr(GPtrArray) sampler = load_sampler(examiner, error);
  examiner->shake = sampler && shaking ? shake_new(shaking, error) : NULL;
  if (!sampler || (shaking && !examiner->shake))
    return NULL;
  settings.quiet = settings.judges_only = true;
  settings.explained = EXPLAIN_NONE;
  settings.fail_fast = false;
  if (shaking)
    settings.shaker = shake_hooks(examiner->shake);
  return gate_new(&settings, sampler, error);
}

Examiner *examiner_new(const GateSettings *settings, const ShakeSettings *shaking, Suite *suite,
                       GError **error) {
  if (!runner_open(error))
    return NULL;
  Examiner *examiner = g_new(Examiner, 1);
  *examiner = (Examiner){.suite = suite, .directory = scratch_new(error), .width = settings->jobs};
  examiner->gate = examiner->directory ? open_gate(examiner, *settings, shaking, error) : NULL;
  if (examiner->gate)
    return examiner;
  examiner_free(examiner);
  return NULL;
}

void examiner_free(Examiner *examiner) {
  g_clear_pointer(&examiner->gate, gate_free);
  g_clear_pointer(&examiner->shake, shake_free);
  scratch_free(examiner->directory);
  runner_close();
  g_free(examiner);
}

const Gate *examiner_gate(const Examiner *examiner) {
  return examiner->gate;
}

guint examiner_width(const Examiner *examiner) {
  return examiner->width;
}

json_t *examine(Examiner *examiner, const GPtrArray *programs, GError **error) {
  g_autoptr(GPtrArray) cases = load(examiner, programs, error);
  return cases ? gate_judge(examiner->gate, cases, error) : NULL;
}

bool entry_is_failure(const json_t *entry) {
  return field_is(entry, "gate", "fail") && !field_is(entry, "verdict", "unsupported");
}
