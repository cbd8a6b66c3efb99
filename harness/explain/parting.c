#include "harness/explain/parting.h"

#include <string.h>

#include "harness/support/text.h"
#include "runner/fields.h"

#define MAX_DROPPED_SHOWN 3

static Span line_at(const char *start, const char *end) {
  const char *newline = memchr(start, '\n', (size_t)(end - start));
  return (Span){start, (size_t)((newline ? newline : end) - start)};
}

static size_t start_of_line(const char *text, size_t offset) {
  const char *newline = offset > 0 ? memrchr(text, '\n', offset) : NULL;
  return newline ? (size_t)(newline + 1 - text) : 0;
}

static size_t offset_of_line(const GString *text, size_t line) {
  size_t offset = 0;
  while (--line > 0 && offset < text->len)
    offset += line_at(text->str + offset, text->str + text->len).length + 1;
  return MIN(offset, text->len);
}

static bool is_allowed_next(const lc_judgement *judgement, Span line) {
  for (size_t i = 0; i < judgement->allowed_next_count; i++) {
    const char *allowed = judgement->allowed_next[i].line;
    if (allowed && strlen(allowed) == line.length && memcmp(allowed, line.start, line.length) == 0)
      return true;
  }
  return false;
}

/* The offset in the run's output of the first byte that is not in the other. */
static size_t first_difference(const lc_timeline *run, const lc_judgement *judgement,
                               const GString *output) {
  size_t same = 0;
  while (same < MIN(run->length, output->len) && run->output[same] == output->str[same])
    same++;
  if (same >= offset_of_line(output, judgement->line))
    return same;
  /* That was only an object, laid out in another way. */
  for (size_t offset = start_of_line(run->output, same); offset < run->length;) {
    Span line = line_at(run->output + offset, run->output + run->length);
    if (is_allowed_next(judgement, line))
      return offset;
    offset += line.length + 1;
  }
  return run->length;
}

static const lc_callback *printer_of(const lc_timeline *run, size_t offset) {
  for (size_t i = 0; i < run->ran; i++)
    if (offset < run->callbacks[i].offset + run->callbacks[i].length)
      return &run->callbacks[i];
  return NULL;
}

/* What a callback prints from `offset` to the end of that line, with the newline if it has one. */
static Span piece_at(const lc_timeline *run, const lc_callback *callback, size_t offset) {
  const char *end = run->output + callback->offset + callback->length;
  Span piece = line_at(run->output + offset, end);
  piece.length += piece.start + piece.length < end;
  return piece;
}

static Span without_newline(Span piece) {
  return line_at(piece.start, piece.start + piece.length);
}

/* The first callback that prints, after `offset`, what `rest` begins with. */
static const lc_callback *printer_later(const lc_timeline *run, const lc_callback *from,
                                        size_t offset, Span rest) {
  for (const lc_callback *callback = from; callback < run->callbacks + run->ran; callback++) {
    for (Span piece; offset < callback->offset + callback->length; offset += piece.length) {
      piece = piece_at(run, callback, offset);
      if (piece.length <= rest.length && memcmp(piece.start, rest.start, piece.length) == 0)
        return callback;
    }
  }
  return NULL;
}

static bool holds(Span rest, Span piece) {
  g_autoptr(GString) wanted = g_string_new_len(piece.start, (gssize)piece.length);
  if (piece.start[piece.length - 1] == '\n')
    g_string_prepend_c(wanted, '\n');
  return memmem(rest.start, rest.length, wanted->str, wanted->len) != NULL;
}

/* How surely `before` precedes `early` in every run, and not just in this one. */
static int firmness(const lc_timeline *run, const lc_callback *before, const lc_callback *early) {
  if (run_forerunner(run, early, run_index(run, before))->parent == run_index(run, before))
    return 3;
  const lc_callback *host = run_host(run, before);
  const lc_callback *other = run_host(run, early);
  if (host->kind == other->kind && host->amount == other->amount && !is_of(host, KIND(JOB)))
    return 2;
  return !is_of(host, TIMERS | KIND(JOB));
}

/* Where several lines may come next, this run's may have won a mere race. */
static void prefer_firm_blocker(Parting *parting) {
  const lc_timeline *run = parting->run;
  int best = firmness(run, parting->expected, parting->early);
  const lc_callback *end = MIN(parting->early, parting->expected + 1000);
  for (const lc_callback *other = parting->expected + 1; other < end; other++) {
    int firm = other->length > 0 ? firmness(run, other, parting->early) : 0;
    if (firm > best) {
      best = firm;
      parting->expected = other;
      parting->expected_line = without_newline(piece_at(run, other, other->offset));
    }
  }
}

Parting parting_find(const lc_timeline *run, const lc_judgement *judgement, const GString *output,
                     int exit_code) {
  size_t offset = first_difference(run, judgement, output);
  size_t line_start = start_of_line(run->output, offset);
  Parting parting = {.run = run,
                     .exit_code = exit_code,
                     .expected = printer_of(run, offset),
                     .moment = run->ran - 1};

  /* Earlier callbacks may have printed the beginning of the line. */
  size_t start = MAX(line_start, parting.expected ? parting.expected->offset : offset);
  size_t agreed = MIN(offset_of_line(output, judgement->line) + start - line_start, output->len);
  Span rest = {output->str + agreed, output->len - agreed};
  if (rest.length > 0)
    parting.found_line = without_newline(rest);
  parting.last_agreed = start > 0 ? run_index(run, printer_of(run, start - 1)) : 0;
  if (!parting.expected) {
    parting.kind = rest.length > 0 ? PARTING_EXTRA : PARTING_EXIT;
    return parting;
  }

  Span piece = piece_at(run, parting.expected, start);
  parting.expected_line = without_newline(piece);
  parting.early = printer_later(run, parting.expected, start + piece.length, rest);
  size_t index = run_index(run, parting.expected);
  parting.moment = MAX(parting.last_agreed, index - (index > 0));
  if (rest.length == 0 && exit_code != 0 && exit_code != run->exit_code)
    parting.kind = PARTING_FAILURE;
  else if (holds(rest, piece))
    parting.kind = parting.early ? PARTING_ORDER : PARTING_EXTRA;
  else
    parting.kind = parting.early || rest.length == 0 ? PARTING_MISSING : PARTING_TEXT;
  if (parting.kind == PARTING_ORDER && judgement->allowed_next_count > 1)
    prefer_firm_blocker(&parting);
  return parting;
}

/* Words */

static void append_line(GString *out, Span line) {
  append_quoted(out, line.start, line.length);
}

static void append_printer(GString *out, const lc_callback *callback, Span line) {
  append_callback(out, callback);
  append_line(g_string_append(out, ", which prints "), line);
}

static void append_order(GString *out, const Parting *parting) {
  if (parting->early == parting->expected) {
    append_callback(g_string_append(out, "In Node, "), parting->expected);
    append_line(g_string_append(out, " prints "), parting->expected_line);
    append_line(g_string_append(out, " and then "), parting->found_line);
    g_string_append(out, ", without a break.");
    return;
  }
  size_t index = run_index(parting->run, parting->expected);
  g_string_append(out, parting->last_agreed == index &&
                               parting->expected->offset + parting->run->output <
                                   parting->expected_line.start
                           ? "Node finishes "
                           : "Node runs ");
  append_printer(out, parting->expected, parting->expected_line);
  append_printer(g_string_append(out, ", before "), parting->early, parting->found_line);
  g_string_append_c(out, '.');
  const lc_callback *forerunner = run_forerunner(parting->run, parting->early, index);
  if (forerunner != parting->early) {
    append_callback(g_string_append(out, " The latter is not even queued yet: it comes after "),
                    forerunner);
    g_string_append_c(out, '.');
  }
}

static void append_dropped(GString *out, const lc_timeline *run) {
  size_t count = 0;
  for (size_t i = run->ran; run->ends && i < run->count; i++) {
    const lc_callback *callback = &run->callbacks[i];
    if (!callback->direct || is_of(callback, INPUT_OUTPUT) || count++ >= MAX_DROPPED_SHOWN)
      continue;
    append_callback(g_string_append(out, count == 1 ? " Node never runs " : ", nor "), callback);
    g_string_append(out, callback->cleared_by ? " (cleared)" : "");
  }
  if (count > MAX_DROPPED_SHOWN)
    g_string_append_printf(out, ", nor %zu more", count - MAX_DROPPED_SHOWN);
  g_string_append(out, count ? "." : "");
}

static void append_next(GString *out, const Parting *parting) {
  if (parting->expected)
    append_printer(g_string_append(out, "Node goes on with "), parting->expected,
                   parting->expected_line);
  else
    g_string_append_printf(out, "Node prints no more, and exits with code %d",
                           parting->run->exit_code);
}

json_t *parting_summary(const Parting *parting) {
  g_autoptr(GString) out = g_string_new(NULL);
  (parting->kind == PARTING_ORDER ? append_order : append_next)(out, parting);
  if (parting->kind == PARTING_MISSING) {
    g_string_append(out, ". The rest of the output lacks that line.");
  } else if (parting->kind == PARTING_EXIT) {
    g_string_append_printf(out, ", not %d.", parting->exit_code);
  } else if (parting->kind == PARTING_FAILURE) {
    g_string_append_printf(out,
                           ". The runtime stopped before that with exit code %d, which "
                           "suggests an error and not an order: see its standard error.",
                           parting->exit_code);
  } else if (parting->kind == PARTING_TEXT) {
    append_line(g_string_append(out, ". The output has "), parting->found_line);
    g_string_append(out, " instead, which nothing in the rest of this run prints.");
  } else if (parting->kind == PARTING_EXTRA) {
    append_line(g_string_append(out, ". Nothing in the rest of this run prints "),
                parting->found_line);
    append_dropped(g_string_append_c(out, '.'), parting->run);
  }
  return text_from_bytes(out->str, out->len);
}
