#include "course.h"

#include "../model/clock.h"
#include "replay.h"

enum { WIDENING = 8, MOVES_BETWEEN_CHECKS = 256 };

/* The places of the steps so far, last first. Courses that begin alike share that part. */
typedef struct trail {
  struct trail *before;
  lc_place place;
  int references;
} trail;

/* One way to place the steps so far, and the states that it leads to. */
typedef struct {
  trail *last;
  GPtrArray *states; /* They wait for the last step. */
  bool is_guided;    /* Each place so far is the guide's. */
} course;

/* A beam search: it follows the best `width` courses, a step at a time. */
typedef struct {
  const lc_search *search;
  lc_model model;
  GArray *route;
  guint guided; /* So many stops of the route hold a place to prefer. */
  guint width;
  bool is_cut; /* A course was dropped for want of width. */
  bool is_late;
  unsigned moves;
} beam;

static void trail_release(trail *last) {
  while (last && --last->references == 0) {
    trail *before = last->before;
    g_free(last);
    last = before;
  }
}

static course *course_new(trail *before, lc_place place) {
  course *made = g_new(course, 1);
  *made = (course){g_new(trail, 1), .states = lc_states_new()};
  *made->last = (trail){before, place, 1};
  if (before)
    before->references++;
  return made;
}

static void course_free(void *data) {
  course *self = data;
  trail_release(self->last);
  g_ptr_array_unref(self->states);
  g_free(self);
}

static lc_stop *stop_at(const beam *self, guint index) {
  return &g_array_index(self->route, lc_stop, index);
}

/* Places */

static lc_place place_of(const lc_state *state) {
  return (lc_place){state->passed.timer_phases, (lc_phase)state->at.phase,
                    state->passed.alarm_too_soon};
}

/* Compares what a state has passed, which only rises between two steps. */
static long compare_passed(lc_place a, lc_place b) {
  return a.iteration != b.iteration ? a.iteration - b.iteration
                                    : a.alarm_too_soon - b.alarm_too_soon;
}

static long compare_places(lc_place a, lc_place b) {
  long passed = compare_passed(a, b);
  return passed ? passed : (long)a.phase - (long)b.phase;
}

static int earliest_last(const void *a, const void *b) {
  long order = compare_places(place_of(*(lc_state *const *)b), place_of(*(lc_state *const *)a));
  return (order > 0) - (order < 0);
}

static lc_place last_place(const GPtrArray *states) {
  return place_of(states->pdata[states->len - 1]);
}

/* From one step to the next */

/* Runs the model until no state is left to move. A state that passes something more than the rest
 * goes to `ahead` before it can merge with them. */
static void advance_level(beam *self, GPtrArray *ahead) {
  GPtrArray **running = &self->model.running;
  lc_place level = last_place(*running);
  for (guint checked = (*running)->len - 1; !self->is_late && lc_loop_advance(&self->model);
       checked = MAX((*running)->len, 1) - 1) {
    for (guint i = (*running)->len; i-- > checked;)
      if (compare_passed(place_of((*running)->pdata[i]), level) != 0)
        g_ptr_array_add(ahead, g_ptr_array_steal_index(*running, i));
    if (++self->moves % MOVES_BETWEEN_CHECKS == 0)
      self->is_late = !lc_replay_has_time(self->search);
  }
}

static void advance(beam *self) {
  g_autoptr(GPtrArray) ahead = lc_states_new();
  while (self->model.running->len > 0 && !self->is_late) {
    advance_level(self, ahead);
    if (ahead->len == 0)
      return;
    g_ptr_array_sort(ahead, earliest_last);
    lc_place least = last_place(ahead);
    while (ahead->len > 0 && compare_passed(last_place(ahead), least) == 0)
      g_ptr_array_add(self->model.running, lc_states_take(ahead));
  }
}

/* Adds a course for each place in which the step at `index` can follow `from`, best first. */
static void extend(beam *self, course *from, guint index, GPtrArray *courses) {
  const lc_stop *stop = stop_at(self, index);
  GPtrArray *waiting = self->model.waiting;
  lc_replay_step(&self->model, from->states, stop[-1].node, stop->node);
  advance(self);
  lc_replay_keep(waiting, stop->node->step);
  g_ptr_array_sort(waiting, earliest_last);
  int first = (int)courses->len;
  while (waiting->len > 0) {
    lc_place place = last_place(waiting);
    course *next = course_new(from->last, place);
    while (waiting->len > 0 && compare_places(last_place(waiting), place) == 0)
      g_ptr_array_add(next->states, lc_states_take(waiting));
    next->is_guided =
        from->is_guided && index < self->guided && compare_places(place, stop->place) == 0;
    g_ptr_array_insert(courses, next->is_guided ? first : -1, next);
  }
}

/* Subsumption: a course needs no state that a better course has too. */

static gboolean includes(const void *including, const void *included) {
  return lc_state_includes(including, included);
}

static void drop_included(GPtrArray *states, GPtrArray *better) {
  for (guint i = states->len; i-- > 0;) {
    lc_clock_tidy(states->pdata[i]);
    if (g_ptr_array_find_with_equal_func(better, states->pdata[i], includes, NULL))
      g_ptr_array_remove_index_fast(states, i);
  }
}

static void prune(beam *self, GPtrArray *courses) {
  g_autoptr(GPtrArray) better = lc_states_new();
  guint kept = 0;
  while (kept < MIN(courses->len, self->width)) {
    GPtrArray *states = ((course *)courses->pdata[kept])->states;
    if (kept > 0)
      drop_included(states, better);
    if (states->len == 0)
      g_ptr_array_remove_index(courses, kept);
    else if (++kept < MIN(courses->len, self->width))
      for (guint i = 0; i < states->len; i++)
        lc_states_merge(better, lc_state_copy(states->pdata[i]), &self->model.merging);
  }
  self->is_cut |= courses->len > kept;
  g_ptr_array_set_size(courses, (int)kept);
}

/* The whole route */

/* Returns the best of the courses that come furthest, and sets `*length` to its number of stops. */
static trail *follow(beam *self, guint *length) {
  g_autoptr(GPtrArray) courses = g_ptr_array_new_with_free_func(course_free);
  course *start = course_new(NULL, (lc_place){0});
  start->is_guided = true;
  g_ptr_array_add(start->states, lc_clock_start(self->model.lag));
  g_ptr_array_add(courses, start);
  for (*length = 1; *length < self->route->len; ++*length) {
    g_autoptr(GPtrArray) longer = g_ptr_array_new_with_free_func(course_free);
    for (guint i = 0; i < courses->len && !self->is_late; i++)
      extend(self, courses->pdata[i], *length, longer);
    if (longer->len == 0 || self->is_late)
      break;
    prune(self, longer);
    g_ptr_array_unref(courses);
    courses = g_steal_pointer(&longer);
  }
  return g_steal_pointer(&((course *)courses->pdata[0])->last);
}

/* Places as many stops as it can, with a beam that widens up to `most_width` until that is all of
 * them. Returns their number. */
static guint place_stops(const lc_search *search, lc_bound bound, GArray *route, guint guided,
                         guint most_width) {
  guint length = 0;
  trail *best = NULL;
  bool is_cut = true;
  for (guint64 width = 1; is_cut && length < route->len && width <= most_width; width *= WIDENING) {
    beam self = {search, lc_replay_model(search, bound), route, guided, .width = (guint)width};
    trail_release(best);
    best = follow(&self, &length);
    is_cut = self.is_cut && !self.is_late;
    lc_loop_clear(&self.model);
  }
  guint index = length;
  for (const trail *at = best; at; at = at->before)
    g_array_index(route, lc_stop, --index).place = at->place;
  trail_release(best);
  return length;
}

bool lc_course_set(const lc_search *search, lc_bound bound, GArray *route) {
  bool has_slack = bound.lag > 0 || bound.odd;
  guint guided = has_slack ? place_stops(search, (lc_bound){0}, route, 0, WIDENING) : 0;
  return guided == route->len || place_stops(search, bound, route, guided, G_MAXUINT) == route->len;
}
