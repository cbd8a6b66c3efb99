#include "timeline.h"

#include "../engine/trace.h"
#include "route.h"

#include <string.h>

static const lc_stage stages[] = {
    [LC_PHASE_SCRIPT] = LC_IN_SCRIPT,      [LC_PHASE_FIRST_TIMERS] = LC_IN_TIMERS,
    [LC_PHASE_TIMERS] = LC_IN_TIMERS,      [LC_PHASE_PENDING] = LC_IN_PENDING,
    [LC_PHASE_POLL] = LC_IN_POLL,          [LC_PHASE_PENDING_AGAIN] = LC_IN_PENDING_AGAIN,
    [LC_PHASE_CHECK] = LC_IN_CHECK,        [LC_PHASE_CLOSE] = LC_IN_CLOSE,
    [LC_PHASE_LAST_TIMERS] = LC_IN_TIMERS, [LC_PHASE_STOPPED] = LC_IN_EXIT,
    [LC_PHASE_BEFORE_EXIT] = LC_IN_EXIT,   [LC_PHASE_EXIT] = LC_IN_EXIT,
};

/* A node keeps no effects of a step that ends the run. */
static bool is_same(const lc_result *traced, const lc_result *known) {
  return traced->end == known->end &&
         (known->end != LC_END_NONE || traced->effect_count == known->effect_count) &&
         traced->output_length == known->output_length &&
         memcmp(traced->output, known->output, known->output_length) == 0;
}

/* Adds the callbacks that began in a step. */
static void add_started(lc_story *story, const lc_trace *trace, const lc_stop *stop) {
  const lc_result *result = &stop->node->result;
  guint first = story->callbacks->len;
  for (guint i = first; i < trace->starts->len; i++) {
    const lc_start *start = &g_array_index(trace->starts, lc_start, i);
    size_t end = i + 1 < trace->starts->len ? start[1].offset : result->output_length;
    lc_callback callback = g_array_index(trace->callbacks, lc_callback, start->id);
    callback.iteration = stop->place.iteration;
    callback.stage = stages[stop->place.phase];
    callback.offset = story->output->len + start->offset;
    callback.length = end - start->offset;
    callback.races = i == first ? stop->node->step.answers : 0;
    callback.alarm_too_soon = i == first && stop->place.alarm_too_soon;
    g_array_append_val(story->callbacks, callback);
  }
  g_string_append_len(story->output, result->output, result->output_length);
}

static void add_never_started(lc_story *story, const lc_trace *trace) {
  bool *started = g_new0(bool, trace->callbacks->len);
  for (guint i = 0; i < trace->starts->len; i++)
    started[g_array_index(trace->starts, lc_start, i).id] = true;
  for (guint id = 0; id < trace->callbacks->len; id++)
    if (!started[id] &&
        g_array_index(trace->callbacks, lc_callback, id).parent < trace->starts->len)
      g_array_append_val(story->callbacks, g_array_index(trace->callbacks, lc_callback, id));
  g_free(started);
}

static const char *why_not_same(lc_program *program, const lc_result *traced) {
  if (lc_processor_seconds() >= program->deadline)
    return lc_program_text(program, "tracing reached %s", lc_program_out_of_time(program));
  return lc_program_text(program, "the program does something else when it is traced%s%s",
                         traced->reason ? ": " : "", traced->reason ? traced->reason : "");
}

/* Returns NULL, or why the route could not be traced. */
static const char *trace_route(lc_story *story, const GArray *route) {
  lc_trace trace = {g_array_new(FALSE, TRUE, sizeof(lc_callback)),
                    g_array_new(FALSE, FALSE, sizeof(lc_start))};
  lc_program program = *story->search->program;
  lc_notes notes = story->search->notes;
  program.notes = &notes;
  program.trace = &trace;
  lc_profile profile = *lc_graph_profile(story->search->graph);
  lc_engine *engine = lc_engine_new(&program, &profile, 0);
  const char *failure = engine ? NULL : "the system refused the program's memory (--max-memory)";
  for (guint i = 0; !failure && i < route->len; i++) {
    const lc_stop *stop = &g_array_index(route, lc_stop, i);
    lc_result traced = lc_engine_run(engine, stop->node->step);
    if (is_same(&traced, &stop->node->result))
      add_started(story, &trace, stop);
    else
      failure = why_not_same(&program, &traced);
  }
  story->timeline.ran = story->callbacks->len;
  add_never_started(story, &trace);
  g_clear_pointer(&engine, lc_engine_free);
  g_array_unref(trace.callbacks);
  g_array_unref(trace.starts);
  return failure;
}

static const char *release_like(const lc_profile *profile) {
  size_t count = 0;
  const lc_release *releases = lc_releases(&count);
  while (count-- > 0) {
    lc_profile other = lc_profile_of(&releases[count]);
    if (lc_profile_stands_for(profile, &other))
      return releases[count].node;
  }
  return NULL;
}

static void forget_timeline(lc_story *story) {
  g_clear_pointer(&story->callbacks, g_array_unref);
  if (story->output)
    g_string_free(g_steal_pointer(&story->output), TRUE);
}

void lc_story_tell(lc_story *story) {
  lc_program *program = story->search->program;
  program->deadline = lc_processor_seconds() + program->limits.seconds;
  forget_timeline(story);
  story->callbacks = g_array_new(FALSE, FALSE, sizeof(lc_callback));
  story->output = g_string_new(NULL);

  g_autoptr(GArray) route = lc_route_find(story->search, story->witness, story->calm_lag_ms);
  lc_graph_release_engines(
      story->search->graph); /* Each engine reserves all the memory that it may use. */
  const char *failure =
      route ? trace_route(story, route)
            : lc_program_text(program, "no legal run that comes this far was found within %s",
                              lc_program_out_of_time(program));
  if (!route || failure) {
    story->timeline = (lc_timeline){.reason = failure};
    return;
  }
  const lc_result *last = &g_array_index(route, lc_stop, route->len - 1).node->result;
  story->timeline = (lc_timeline){
      .callbacks = (const lc_callback *)(void *)story->callbacks->data,
      .count = story->callbacks->len,
      .ran = story->timeline.ran,
      .output = story->output->str,
      .length = story->output->len,
      .ends = last->end == LC_END_EXIT,
      .exit_code = last->exit_code,
      .like = release_like(lc_graph_profile(story->search->graph)),
  };
}

void lc_story_clear(lc_story *story) {
  forget_timeline(story);
  *story = (lc_story){0};
}
