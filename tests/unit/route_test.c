/* Replays routes on the plain model, in which no states merge. A state survives a step only if it
 * waits for that step in just the place that the route gives, so one that lasts is a real run. */
#include "explain/route.h"
#include "model/clock.h"
#include "model/effects.h"
#include "model/loop.h"
#include "search/profile_searches.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <math.h>

enum { CALM_LAG_MS = 20, RUNS_FOR_EACH_BOUND = 8 };

typedef struct {
  lc_search *search;
  int runs_left;
  int replayed;
} trial;

static bool is_at(const lc_state *state, const lc_stop *stop, long iteration_before) {
  return state->step.kind == stop->node->step.kind && state->step.id == stop->node->step.id &&
         state->at.phase == (int32_t)stop->place.phase &&
         iteration_before + state->passed.timer_phases == stop->place.iteration &&
         state->passed.alarm_too_soon == stop->place.alarm_too_soon;
}

static bool has_twin(const GPtrArray *states, const lc_state *state) {
  for (guint i = 0; i < states->len; i++) {
    const lc_state *other = states->pdata[i];
    bool is_twin = lc_state_alike(state, other);
    for (int row = 0; is_twin && row < state->zone.size; row++)
      is_twin = memcmp(lc_zone_bound(&state->zone, row, 0), lc_zone_bound(&other->zone, row, 0),
                       (size_t)state->zone.size * sizeof(double)) == 0;
    if (is_twin)
      return true;
  }
  return false;
}

/* Returns how many stops some run has in their places. */
static guint replay(lc_search *search, lc_bound bound, const GArray *route) {
  lc_model model = {lc_graph_profile(search->graph), bound.lag, bound.odd, .plain = true};
  lc_loop_init(&model);
  g_ptr_array_add(model.waiting, lc_clock_start(bound.lag));
  guint index = 0;
  for (; index < route->len; index++) {
    const lc_stop *stop = &g_array_index(route, lc_stop, index);
    g_autoptr(GPtrArray) kept = lc_states_new();
    for (guint i = 0; i < model.waiting->len; i++) {
      lc_state *state = model.waiting->pdata[i];
      lc_clock_tidy(state);
      if (is_at(state, stop, index ? stop[-1].place.iteration : 0) && !has_twin(kept, state))
        g_ptr_array_add(kept, lc_state_copy(state));
    }
    g_ptr_array_set_size(model.waiting, 0);
    if (kept->len == 0)
      break;
    const lc_result *result = &stop->node->result;
    while (kept->len > 0 && result->end == LC_END_NONE) {
      lc_state *state = lc_states_take(kept);
      state->passed.timer_phases = 0;
      state->passed.alarm_too_soon = false;
      lc_effects_apply(&model, state, result->effects, result->effect_count, result->queued);
    }
    while (lc_loop_advance(&model))
      ;
  }
  lc_loop_clear(&model);
  return index;
}

static bool check_run(lc_exploration *exploration, lc_history run, const GString *output,
                      lc_progress progress G_GNUC_UNUSED) {
  trial *self = exploration->data;
  const char *path = self->search->program->path;
  g_autoptr(GArray) route =
      lc_route_find(self->search, (lc_witness){run, .bound = exploration->bound}, CALM_LAG_MS);
  cr_assert_not_null(route, "%s has no route for:\n%s", path, output->str);
  guint real = replay(self->search, exploration->bound, route);
  cr_expect_eq(real, route->len, "%s, lag %g: no run has stop %u of the route for:\n%s", path,
               exploration->bound.lag, real, output->str);
  self->replayed++;
  return --self->runs_left > 0;
}

static bool check_bounds(lc_search *search, void *data) {
  const lc_bound bounds[] = {{0, false}, {CALM_LAG_MS, false}, {INFINITY, true}};
  trial *self = data;
  self->search = search;
  for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++) {
    self->runs_left = RUNS_FOR_EACH_BOUND;
    lc_explore(search, &(lc_exploration){bounds[i], .found = check_run, .data = self}, INFINITY);
  }
  return false;
}

static void check_suite(const char *node) {
  lc_release release;
  cr_assert_null(lc_release_parse(node, NULL, &release));
  glob_t cases;
  cr_assert_eq(glob(SOURCE_DIRECTORY "/cases/*/*js", 0, NULL, &cases), 0);
  size_t covered = 0;
  for (size_t i = 0; i < cases.gl_pathc; i++) {
    g_autoptr(GHashTable) remembered = g_hash_table_new(NULL, NULL);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    lc_program program = {cases.gl_pathv[i],
                          {.steps = 100000, .memory_mib = 256, .seconds = 60},
                          .deadline = lc_processor_seconds() + 60,
                          .texts = texts,
                          .remembered = remembered,
                          .setup.pipe_bytes = 64 << 10,
                          .environment = (char *[]){NULL}};
    lc_searches *searches = lc_searches_new(&program, false);
    lc_searches_set_release(searches, &release, false);
    trial self = {0};
    lc_searches_each(searches, lc_searches_libraries(searches).neighbours, check_bounds, &self);
    lc_searches_free(searches);
    covered += self.replayed > 0;
  }
  cr_expect_gt(covered, cases.gl_pathc * 9 / 10);
  globfree(&cases);
}

Test(route, is_one_run_where_timers_begin_an_iteration) {
  check_suite("18");
}

Test(route, is_one_run_where_timers_end_an_iteration) {
  check_suite("22");
}
