#include "target.h"

#include <string.h>

/* More than anyone reads. */
enum { MOST_ALTERNATIVES = 64 };

void lc_target_init(lc_target *target, const char *text, size_t length, int exit_code) {
  *target = (lc_target){text, length, exit_code, .lines = g_ptr_array_new_with_free_func(g_free),
                        .exits = g_array_new(FALSE, FALSE, sizeof(int))};
}

void lc_target_clear(lc_target *target) {
  g_clear_pointer(&target->lines, g_ptr_array_unref);
  g_clear_pointer(&target->exits, g_array_unref);
}

/* Returns whether no legal run is known to part on a later line than the one at `offset`. */
static bool reach(lc_target *target, lc_node *node, size_t offset) {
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
  if (newline || !target->furthest)
    target->furthest = node;
  return target->lines->len < MOST_ALTERNATIVES;
}

/* The run agrees up to `offset`, and then prints `rest`. */
static void part_by_printing(lc_target *target, lc_node *node, size_t offset, const char *rest,
                             size_t length) {
  if (!reach(target, node, offset))
    return;
  const char *newline = memchr(rest, '\n', length);
  GString *line =
      g_string_new_len(target->text + target->line_start, (gssize)(offset - target->line_start));
  g_string_append_len(line, rest, newline ? newline - rest : (gssize)length);
  if (!g_ptr_array_find_with_equal_func(target->lines, line->str, g_str_equal, NULL))
    g_ptr_array_add(target->lines, g_strdup(line->str));
  g_string_free(line, TRUE);
}

static void part_by_exiting(lc_target *target, lc_node *node, size_t offset) {
  int code = node->result.exit_code;
  if (!reach(target, node, offset))
    return;
  for (guint i = 0; i < target->exits->len; i++)
    if (g_array_index(target->exits, int, i) == code)
      return;
  g_array_append_val(target->exits, code);
}

/* Runtimes differ in these when they print an object: quotes, line breaks, a last comma, and the
 * arrow or colon of a map. */
static bool is_layout(char c) {
  return c != '\0' && strchr(" \t\n'\"`\\,:=>", c);
}

/* Returns how many bytes of `text` say the same as `object`, or -1. */
static gssize match_loosely(const char *object, size_t length, const char *text, size_t available) {
  size_t used = 0;
  char previous = ' ';
  for (size_t i = 0; i < length; i++) {
    if (is_layout(object[i]))
      continue;
    size_t from = used;
    while (used < available && is_layout(text[used]))
      used++;
    bool within_words = g_ascii_isalnum(previous) && g_ascii_isalnum(object[i]);
    if (used == available || text[used] != object[i] ||
        (within_words && is_layout(object[i - 1]) != (used > from)))
      return -1;
    previous = text[used++];
  }
  bool ends_in_quote = length > 0 && strchr("'\"`", object[length - 1]);
  return (gssize)used + (ends_in_quote && used < available && is_layout(text[used]));
}

/* Follows the step's output from `start` to `end`. */
static bool follow_part(lc_target *target, lc_node *node, lc_loose part, bool is_loose,
                        lc_progress *progress) {
  const char *printed = node->result.output + part.start;
  const char *text = target->text + progress->offset;
  size_t length = MAX(MIN(part.end, node->result.output_length), part.start) - part.start;
  size_t available = target->length - progress->offset;
  size_t same = 0;
  while (same < MIN(length, available) && printed[same] == text[same])
    same++;
  if (same == length) {
    progress->offset += length;
    return true;
  }
  gssize used = is_loose ? match_loosely(printed, length, text, available) : -1;
  if (used >= 0) {
    *progress = (lc_progress){progress->offset + (size_t)used, true};
    return true;
  }
  part_by_printing(target, node, progress->offset + same, printed + same,
                   node->result.output_length - part.start - same);
  return false;
}

bool lc_target_follow(lc_target *target, lc_node *node, lc_progress *progress) {
  const lc_result *result = &node->result;
  uint32_t done = 0;
  for (uint32_t i = 0; i < result->loose_count && result->loose[i].start < result->output_length;
       i++) {
    lc_loose object = result->loose[i];
    if (!follow_part(target, node, (lc_loose){done, object.start}, false, progress) ||
        !follow_part(target, node, object, true, progress))
      return false;
    done = MIN(object.end, result->output_length);
  }
  if (!follow_part(target, node, (lc_loose){done, result->output_length}, false, progress))
    return false;
  if (result->end != LC_END_EXIT ||
      (progress->offset == target->length && result->exit_code == target->exit_code))
    return true;
  part_by_exiting(target, node, progress->offset);
  return false;
}
