#include "harness/explain/run.h"

#include <string.h>

#include "runner/fields.h"

#define MAX_WAITING_SHOWN 6
#define MAX_LINES_SHOWN 12
#define MAX_LINE_BYTES 400

static const struct {
  const char *id;
  const char *name;
  const char *queue;
} kinds[LC_CALLBACK_KINDS] = {
    [LC_CALLBACK_SCRIPT] = {"script", "main script", NULL},
    [LC_CALLBACK_TICK] = {"tick", "tick", "ticks"},
    [LC_CALLBACK_MICROTASK] = {"microtask", "queueMicrotask callback", "microtasks"},
    [LC_CALLBACK_REACTION] = {"reaction", "reaction", "microtasks"},
    [LC_CALLBACK_AWAIT] = {"await", "await continuation", "microtasks"},
    [LC_CALLBACK_ADOPTION] = {"adoption", "job to adopt a promise", "microtasks"},
    [LC_CALLBACK_PROMISE_JOB] = {"promise-job", "promise job", "microtasks"},
    [LC_CALLBACK_REJECTIONS] = {"rejections", "report of rejections", "rejections"},
    [LC_CALLBACK_UNCAUGHT] = {"uncaught", "handling of an exception", NULL},
    [LC_CALLBACK_TIMEOUT] = {"timeout", "timeout", "timers"},
    [LC_CALLBACK_INTERVAL] = {"interval", "interval", "timers"},
    [LC_CALLBACK_IMMEDIATE] = {"immediate", "immediate", "immediates"},
    [LC_CALLBACK_JOB] = {"job", "thread-pool callback", "I/O"},
    [LC_CALLBACK_PORT] = {"port", "port event", "I/O"},
    [LC_CALLBACK_SOCKET] = {"socket", "socket event", "I/O"},
    [LC_CALLBACK_SIGNAL] = {"signal", "signal", "I/O"},
    [LC_CALLBACK_PENDING] = {"pending", "pending callback", "pending"},
    [LC_CALLBACK_CLOSE] = {"close", "close callback", "closing"},
    [LC_CALLBACK_BEFORE_EXIT] = {"before-exit", "beforeExit event", NULL},
    [LC_CALLBACK_EXIT] = {"exit", "exit event", NULL},
};

static const char *const queues[] = {"ticks",   "microtasks", "rejections", "timers",
                                     "pending", "I/O",        "immediates", "closing"};

static const char *const phases[] = {
    [LC_IN_SCRIPT] = "script",         [LC_IN_TIMERS] = "timers",
    [LC_IN_PENDING] = "pending",       [LC_IN_POLL] = "poll",
    [LC_IN_PENDING_AGAIN] = "pending", [LC_IN_CHECK] = "check",
    [LC_IN_CLOSE] = "close",           [LC_IN_EXIT] = "exit",
};

lc_timeline *run_copy(const lc_timeline *run) {
  lc_timeline *copy = g_memdup2(run, sizeof *run);
  copy->callbacks = g_memdup2(run->callbacks, run->count * sizeof *run->callbacks);
  copy->output = g_memdup2(run->output, run->length + 1);
  return copy;
}

void run_free(lc_timeline *run) {
  g_free((void *)run->callbacks);
  g_free((void *)run->output);
  g_free(run);
}

const lc_callback *run_host(const lc_timeline *run, const lc_callback *callback) {
  while (callback > run->callbacks && is_of(callback, DRAINED | KIND(UNCAUGHT)))
    callback--;
  return callback;
}

const lc_callback *run_forerunner(const lc_timeline *run, const lc_callback *callback,
                                  size_t index) {
  while (callback->parent > index && !is_of(callback, OF_EXIT))
    callback = run_parent(run, callback);
  return callback;
}

bool callback_is_shown(const lc_callback *callback) {
  return callback->direct || callback->length > 0 ||
         is_of(callback, KIND(UNCAUGHT) | TIMERS | KIND(IMMEDIATE) | KIND(JOB));
}

bool run_hides_jobs(const lc_timeline *run) {
  for (const lc_callback *at = run->callbacks; at < run->callbacks + run->ran; at++)
    if (is_of(at, KIND(TICK) | MICROTASKS) && !callback_is_shown(at))
      return true;
  return false;
}

/* Names */

static void append_name(GString *out, const lc_callback *callback) {
  if (callback->unrefed)
    g_string_append(out, "unref'd ");
  if (is_of(callback, KIND(REACTION)))
    g_string_append_printf(out, "%s() ", callback->method);
  g_string_append(out, kinds[callback->kind].name);
  if (is_of(callback, TIMERS))
    g_string_append_printf(out, " (%d ms)", callback->amount);
  if (is_of(callback, KIND(JOB)) && callback->amount > 1)
    g_string_append_printf(out, " (%d trips)", callback->amount);
  if (!callback->direct && is_of(callback, KIND(TICK) | KIND(MICROTASK) | KIND(IMMEDIATE) | TIMERS))
    g_string_append(out, " of Node's");
}

void append_place(GString *out, const lc_callback *callback) {
  if (callback->line == 0) {
    g_string_append(out, "Node itself");
    return;
  }
  g_string_append_printf(out, "line %d", callback->line);
  g_autofree char *file = callback->file ? g_path_get_basename(callback->file) : NULL;
  if (file)
    g_string_append_printf(out, " of %s", file);
}

void append_callback(GString *out, const lc_callback *callback) {
  append_name(g_string_append(out, "the "), callback);
  if (callback->line > 0)
    append_place(g_string_append(out, " from "), callback);
}

json_t *callback_to_json(const lc_callback *callback) {
  g_autoptr(GString) name = g_string_new(NULL);
  append_name(name, callback);
  return json_pack("{ss so ss* so* so*}", "kind", kinds[callback->kind].id, "name",
                   text_from(name->str), "queue", kinds[callback->kind].queue, "line",
                   callback->line ? json_integer(callback->line) : NULL, "file",
                   callback->file ? text_from(callback->file) : NULL);
}

/* Queues */

static bool waits_after(const lc_timeline *run, const lc_callback *callback, size_t index) {
  return run_index(run, callback) > index && callback->parent <= index &&
         (callback->cleared_by == 0 || callback->cleared_by - 1 > index);
}

static json_t *queue_to_json(const char *queue, const GPtrArray *members) {
  json_t *shown = json_array();
  for (guint i = 0; i < MIN(members->len, MAX_WAITING_SHOWN); i++)
    json_array_append_new(shown, callback_to_json(members->pdata[i]));
  return json_pack("{ss so si}", "queue", queue, "callbacks", shown, "more",
                   (int)(members->len - json_array_size(shown)));
}

json_t *run_waiting(const lc_timeline *run, size_t index) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (size_t i = index + 1; i < run->count; i++)
    if (waits_after(run, &run->callbacks[i], index) && callback_is_shown(&run->callbacks[i]))
      g_ptr_array_add(all, (void *)&run->callbacks[i]);
  json_t *waiting = json_array();
  for (size_t queue = 0; queue < G_N_ELEMENTS(queues); queue++) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
      if (g_strcmp0(kinds[((const lc_callback *)all->pdata[i])->kind].queue, queues[queue]) == 0)
        g_ptr_array_add(members, all->pdata[i]);
    if (members->len > 0)
      json_array_append_new(waiting, queue_to_json(queues[queue], members));
  }
  return waiting;
}

/* Rows */

/* Returns how many lines it printed, and adds the first few to `lines` if that is not NULL. */
static size_t take_lines(const lc_timeline *run, const lc_callback *callback, json_t *lines) {
  size_t count = 0;
  const char *end = run->output + callback->offset + callback->length;
  for (const char *line = run->output + callback->offset; line < end; count++) {
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    size_t length = (size_t)((newline ? newline : end) - line);
    if (lines && count < MAX_LINES_SHOWN) {
      g_autoptr(GString) shown = g_string_new_len(line, (gssize)MIN(length, MAX_LINE_BYTES));
      g_string_append(shown, length > MAX_LINE_BYTES ? "..." : "");
      json_array_append_new(lines, text_from_bytes(shown->str, shown->len));
    }
    line += length + 1;
  }
  return count;
}

static json_t *row_of(const lc_timeline *run, size_t index) {
  const lc_callback *callback = &run->callbacks[index];
  json_t *printed = json_array();
  size_t lines = take_lines(run, callback, printed);
  bool in_loop = callback->stage != LC_IN_SCRIPT && callback->stage != LC_IN_EXIT;
  json_t *row = callback_to_json(callback);
  json_object_update_new(row, json_pack("{so* ss so sI so}", "iteration",
                                        in_loop ? json_integer(callback->iteration) : NULL, "phase",
                                        phases[callback->stage], "printed", printed, "more_lines",
                                        (json_int_t)(lines - json_array_size(printed)), "waiting",
                                        run_waiting(run, index)));
  return row;
}

void run_add_rows(json_t *rows, const lc_timeline *run, size_t from, size_t to, size_t limit) {
  size_t total = 0;
  for (size_t i = from; i < to; i++)
    total += callback_is_shown(&run->callbacks[i]);
  size_t head = limit / 2;
  size_t left_out = total > limit + 1 ? total - limit : 0;
  size_t lines = 0;
  for (size_t i = from, seen = 0; i < to; i++) {
    if (!callback_is_shown(&run->callbacks[i]))
      continue;
    if (++seen <= head || seen > head + left_out) {
      json_array_append_new(rows, row_of(run, i));
      continue;
    }
    lines += take_lines(run, &run->callbacks[i], NULL);
    if (seen == head + left_out)
      json_array_append_new(
          rows, json_pack("{sI sI}", "left_out", (json_int_t)left_out, "lines", (json_int_t)lines));
  }
}
