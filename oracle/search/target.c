#include "target.h"

#include "layout.h"

#include <string.h>

/* More than anyone reads. */
enum { MOST_ALTERNATIVES = 64 };

void lc_target_init(lc_target *target, const char *text, size_t length, int exit_code) {
  *target = (lc_target){text,
                        length,
                        exit_code,
                        INT32_MAX,
                        .lines = g_ptr_array_new_with_free_func(g_free),
                        .exits = g_array_new(FALSE, FALSE, sizeof(int))};
}

lc_target lc_target_like(const lc_target *target) {
  lc_target fresh;
  lc_target_init(&fresh, target->text, target->length, target->exit_code);
  fresh.took_ms = target->took_ms;
  return fresh;
}

void lc_target_clear(lc_target *target) {
  g_clear_pointer(&target->lines, g_ptr_array_unref);
  g_clear_pointer(&target->exits, g_array_unref);
  target->text = NULL;
}

/* Returns whether no legal run is known to part on a later line than the one at `offset`. */
static bool reach(lc_target *target, lc_history run, size_t offset) {
  target->runs_parted++;
  if (run.length > target->longest.length)
    target->longest = run;
  target->parted_at = offset;
  while (target->parted_at > 0 && g_ascii_isalnum(target->text[target->parted_at - 1]))
    target->parted_at--;
  if (offset < target->line_start)
    return false;
  const char *from = target->text + target->line_start;
  const char *newline =
      offset > target->line_start ? memrchr(from, '\n', offset - target->line_start) : NULL;
  if (newline) {
    target->line_start = (size_t)(newline + 1 - target->text);
    g_ptr_array_set_size(target->lines, 0);
    g_array_set_size(target->exits, 0);
  }
  if (newline || !target->furthest.last)
    target->furthest = run;
  return target->lines->len < MOST_ALTERNATIVES;
}

/* The run agrees up to `offset`, and then prints `rest`. */
static void part_by_printing(lc_target *target, lc_history run, size_t offset, const char *rest,
                             size_t length) {
  if (!reach(target, run, offset))
    return;
  const char *newline = memchr(rest, '\n', length);
  GString *line =
      g_string_new_len(target->text + target->line_start, (gssize)(offset - target->line_start));
  g_string_append_len(line, rest, newline ? newline - rest : (gssize)length);
  if (!g_ptr_array_find_with_equal_func(target->lines, line->str, g_str_equal, NULL))
    g_ptr_array_add(target->lines, g_strdup(line->str));
  g_string_free(line, TRUE);
}

static void part_by_exiting(lc_target *target, lc_history run, const lc_result *result,
                            size_t offset) {
  int code = result->exit_code;
  if (!reach(target, run, offset))
    return;
  for (guint i = 0; i < target->exits->len; i++)
    if (g_array_index(target->exits, int, i) == code)
      return;
  g_array_append_val(target->exits, code);
}

static void count_parting(lc_target *target, const lc_result *result) {
  if (target->kinds_of_parting == LC_MANY_PARTINGS)
    return;
  lc_digest printed = lc_digest_extend((lc_digest){0}, result->output, result->output_length);
  for (int i = 0; i < target->kinds_of_parting; i++)
    if (lc_digest_equal(printed, target->partings[i]))
      return;
  target->partings[target->kinds_of_parting++] = printed;
}

/* Follows the step's output from `start` to `end`. */
static bool follow_part(lc_target *target, lc_history run, const lc_result *result, lc_loose part,
                        bool is_loose, bool may_be_cut, lc_progress *progress) {
  const char *printed = result->output + part.start;
  const char *text = target->text + progress->offset;
  size_t length = MAX(MIN(part.end, result->output_length), part.start) - part.start;
  size_t available = target->length - progress->offset;
  size_t same = 0;
  while (same < MIN(length, available) && printed[same] == text[same])
    same++;
  if (same == length) {
    progress->offset += length;
    return true;
  }
  gssize used = is_loose ? lc_layout_match(printed, length, text, available) : -1;
  if (used >= 0) {
    progress->offset += (size_t)used;
    progress->reformatted = true;
    return true;
  }
  count_parting(target, result);
  if (progress->lost == 0)
    part_by_printing(target, run, progress->offset + same, printed + same,
                     result->output_length - part.start - same);
  if (!may_be_cut || same < available)
    return false;
  progress->offset += same;
  progress->lost += length - same;
  return true;
}

bool lc_target_follow(lc_target *target, lc_history run, const lc_result *result,
                      lc_progress *progress, bool may_be_cut) {
  uint32_t done = 0;
  for (uint32_t i = 0; i < result->loose_count && result->loose[i].start < result->output_length;
       i++) {
    lc_loose object = result->loose[i];
    if (!follow_part(target, run, result, (lc_loose){done, object.start}, false, may_be_cut,
                     progress) ||
        !follow_part(target, run, result, object, true, may_be_cut, progress))
      return false;
    done = MIN(object.end, result->output_length);
  }
  lc_loose rest = {done, result->output_length};
  if (!follow_part(target, run, result, rest, false, may_be_cut, progress))
    return false;
  if (result->end != LC_END_EXIT ||
      (progress->offset == target->length && progress->lost <= result->may_lose &&
       result->exit_code == target->exit_code))
    return true;
  if (progress->lost <= result->may_lose)
    part_by_exiting(target, run, result, progress->offset);
  return false;
}
