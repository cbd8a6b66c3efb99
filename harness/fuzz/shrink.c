#include "harness/fuzz/shrink.h"

#include "runner/fields.h"

void failure_clear(Failure *failure) {
  g_clear_pointer(&failure->program, program_free);
  json_decref(g_steal_pointer(&failure->entry));
}

bool shrink_by(Examiner *examiner, Failure *failure, const Edit *edits, guint count, bool *kept,
               GError **error) {
  g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(candidates, program_edited(failure->program, edits[i]));
  json_auto_t *entries = examine(examiner, candidates, error);
  *kept = false;
  for (guint i = 0; entries && i < count && !*kept; i++) {
    json_t *entry = json_array_get(entries, i);
    *kept = field_is(entry, "verdict", field_text(failure->entry, "verdict"));
    if (*kept) {
      failure_clear(failure);
      *failure = (Failure){g_ptr_array_steal_index(candidates, i), json_incref(entry)};
    }
  }
  return entries != NULL;
}

static bool holds_statements(const Statement *statement) {
  for (guint i = 0; i < statement->bodies->len; i++)
    if (((const Body *)statement->bodies->pdata[i])->statements->len > 0)
      return true;
  return false;
}

/* Outer statements come first, since removing one removes the most. */
static GArray *edits_of(const Program *program) {
  GArray *edits = g_array_new(FALSE, FALSE, sizeof(Edit));
  g_autoptr(GPtrArray) statements = program_statements(program);
  for (guint i = 0; i < statements->len; i++) {
    g_array_append_vals(edits, &(Edit){.remove = statements->pdata[i]}, 1);
    if (holds_statements(statements->pdata[i]))
      g_array_append_vals(edits, &(Edit){.unwrap = statements->pdata[i]}, 1);
  }
  if (program->is_module)
    g_array_append_vals(edits, &(Edit){.as_script = true}, 1);
  if (program->logs_at_exit)
    g_array_append_vals(edits, &(Edit){.log_at_once = true}, 1);
  return edits;
}

bool shrink(Examiner *examiner, Failure *failure, gint64 deadline, GError **error) {
  guint next = 0;
  guint misses = 0;
  while (g_get_monotonic_time() < deadline) {
    g_autoptr(GArray) edits = edits_of(failure->program);
    if (misses >= edits->len)
      break;
    next = next < edits->len ? next : 0;
    guint count = MIN(examiner_width(examiner), edits->len - next);
    bool kept;
    if (!shrink_by(examiner, failure, &g_array_index(edits, Edit, next), count, &kept, error))
      return false;
    /* After a success, the edits that are yet to be tried have moved up to `next`. */
    misses = kept ? 0 : misses + count;
    next += kept ? 0 : count;
  }
  return true;
}
