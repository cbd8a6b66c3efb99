#include "lists.h"

#include "chain.h"
#include "clock.h"
#include "cold.h"

/* Up to MOST_HOT timers are all hot, each with a variable, since such zones merge best. Where there
 * are more, a few hot ones are enough for the short timers that come and go. */
enum { MOST_HOT = 48, HOT_BESIDE_COLD = 4, MOST_HOT_LISTS = 6 };

/* A timer that is set takes an even mark. The odd one before it is kept for an interval, whose
 * start is read before its callback sets any timer, but which is put back afterwards. */
enum { MARKS_PER_TIMER = 2 };

static lc_timer *timer_at(const lc_state *state, int index) {
  return LC_AT(state, LC_TIMERS, lc_timer, index);
}

int lc_lists_read_clock(lc_state *state) {
  int reading = lc_clock_read(state);
  if (state->at.cached != LC_NO_VAR)
    state->at.cached = reading;
  return reading;
}

/* Lists */

static int find_hot_list(const lc_state *state, int32_t delay) {
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    if (lc_list_at(state, i)->delay == delay && !(lc_list_at(state, i)->flags & LC_LIST_DELETED))
      return i;
  return -1;
}

/* Returns the index of the list of this delay, or -1. A cold one is moved to the end of LC_LISTS,
 * out of the order of ids, so this is only for a list that is about to run or to be deleted. */
static int fetch_list(lc_state *state, int32_t delay) {
  if (!lc_cold_has_list(state, delay))
    return find_hot_list(state, delay);
  lc_list list = lc_cold_take_list(state, delay);
  lc_append(state, LC_LISTS, &list);
  return lc_length(state, LC_LISTS) - 1;
}

static bool is_queued(const lc_list *list) {
  return !(list->flags & (LC_LIST_RUNNING | LC_LIST_DELETED));
}

static bool may_be_cold(const lc_list *list) {
  return is_queued(list) && lc_is_mark(list->start);
}

/* Moves the oldest list that may be cold to that tier, and ranks those that are older still. */
static void evict_list(lc_state *state) {
  /* States of one history agree on marks, but may have ranked different numbers of lists. */
  state->at.last_rank = MAX(state->at.last_rank, state->at.last_mark);
  for (int i = 0;; i++) {
    lc_list *list = lc_list_at(state, i);
    if (is_queued(list) && list->rank == 0)
      list->rank = ++state->at.last_rank;
    if (may_be_cold(list)) {
      lc_cold_add_list(state, *list);
      lc_remove(state, LC_LISTS, i, 1);
      return;
    }
  }
}

/* Without ids, a list has one place to be in, so that a requeue can leave the state as it was. */
static void insert_list_by_delay(lc_state *state, lc_list list) {
  if (may_be_cold(&list)) {
    lc_cold_add_list(state, list);
    return;
  }
  int index = lc_length(state, LC_LISTS);
  while (index > 0 && !(lc_list_at(state, index - 1)->flags & LC_LIST_RUNNING) &&
         (!is_queued(lc_list_at(state, index - 1)) ||
          lc_list_at(state, index - 1)->delay > list.delay))
    index--;
  lc_insert(state, LC_LISTS, index, &list);
}

/* Evicts lists until at most `times` the usual number of those that may be cold are left. */
static void evict_lists(const lc_model *model, lc_state *state, int times) {
  int count = 0;
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    count += may_be_cold(lc_list_at(state, i));
  for (; count > times * (model->most_hot ? model->most_hot / 2 : MOST_HOT_LISTS); count--)
    evict_list(state);
}

/* Adds a list with the newest id. It takes over a hold on the list's start. */
static void append_list(const lc_model *model, lc_state *state, lc_list list) {
  if (lc_lists_are_vague(model)) {
    insert_list_by_delay(state, list);
    return;
  }
  lc_append(state, LC_LISTS, &list);
  if (may_be_cold(&list))
    evict_lists(model, state, 2);
}

void lc_lists_remove(lc_state *state, int index) {
  lc_chain_release(state, lc_list_at(state, index)->start);
  lc_remove(state, LC_LISTS, index, 1);
}

int lc_lists_running(const lc_state *state) {
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    if (lc_list_at(state, i)->flags & LC_LIST_RUNNING)
      return i;
  return -1;
}

/* A running list will get a new expiry and id, or be deleted. Forgetting the old ones lets the
 * states in which it has run without a break merge with those in which it was requeued between. */
void lc_lists_begin(const lc_model *model, lc_state *state, int32_t delay) {
  int index = fetch_list(state, delay);
  lc_list_at(state, index)->flags |= LC_LIST_RUNNING;
  if (model->plain)
    return;
  lc_list list = *lc_list_at(state, index);
  list.rank = 0;
  lc_remove(state, LC_LISTS, index, 1);
  lc_insert(state, LC_LISTS, 0, &list);

  /* A vague list keeps its start until a timer is chosen, in case none is. */
  if (!lc_lists_are_vague(model))
    lc_lists_forget_start(model, state);
}

void lc_lists_forget_start(const lc_model *model, lc_state *state) {
  if (model->plain)
    return;
  lc_list *list = lc_list_at(state, lc_lists_running(state));
  lc_chain_release(state, list->start);
  list->start = LC_NO_VAR;
}

void lc_lists_requeue(const lc_model *model, lc_state *state, lc_reading start) {
  int index = lc_lists_running(state);
  lc_list list = *lc_list_at(state, index);
  lc_chain_hold(state, start);
  lc_lists_remove(state, index);
  append_list(model, state, (lc_list){list.delay, start, .flags = list.flags & ~LC_LIST_RUNNING});
}

void lc_lists_settle(const lc_model *model, lc_state *state) {
  /* At a timer's step the states of one history have the same list running, and so evict the same
   * lists. To evict at each requeue would keep those states from merging. */
  if (state->step.kind == LC_STEP_TIMER && lc_length(state, LC_ANCHORS) > 0)
    evict_lists(model, state, 1);
  if (lc_length(state, LC_ANCHORS) == 0)
    state->at.last_mark = state->at.repeat_mark = 0;
  if (state->at.last_rank == 0 || lc_cold_has_lists(state))
    return;
  state->at.last_rank = 0;
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    lc_list_at(state, i)->rank = 0;
}

/* Timers. In each list the hot ones come before the cold ones. */

static lc_timer cold_head(const lc_state *state, int32_t delay) {
  lc_timer first = lc_cold_first_timer(state, delay);
  return first.delay == delay ? first : (lc_timer){0};
}

lc_timer lc_lists_head(const lc_state *state, int32_t delay) {
  for (int i = 0; i < lc_length(state, LC_TIMERS); i++)
    if (timer_at(state, i)->delay == delay)
      return *timer_at(state, i);
  return cold_head(state, delay);
}

/* Makes the first cold timer of a list hot. Returns false if it is given none. */
static bool fetch_timer(lc_state *state, lc_timer first) {
  if (first.id == 0)
    return false;
  lc_cold_take_timer(state, first.id);
  lc_append(state, LC_TIMERS, &first);
  return true;
}

/* `coming` timers, this one included, are about to be set. */
static bool goes_cold(const lc_model *model, const lc_state *state, int32_t delay, size_t coming) {
  int hot = lc_length(state, LC_TIMERS);
  bool is_crowded = lc_cold_has_timers(state) || (size_t)hot + coming > MOST_HOT;
  bool is_full = model->most_hot ? hot >= model->most_hot : is_crowded && hot >= HOT_BESIDE_COLD;
  return !model->plain && (is_full || cold_head(state, delay).id != 0);
}

/* Appends a timer whose start is a variable. Given a mark for that, it goes to the cold tier. */
static void insert(const lc_model *model, lc_state *state, lc_timer timer, int32_t mark,
                   int list_start) {
  if (mark) {
    timer.start = lc_chain_add(state, mark, timer.start);
    state->at.last_mark += MARKS_PER_TIMER;
    lc_cold_add_timer(state, timer, state->at.last_mark);
  } else {
    lc_append(state, LC_TIMERS, &timer);
  }
  state->at.timer_refs += timer.flags & LC_TIMER_REFED;
  if (find_hot_list(state, timer.delay) >= 0 || lc_cold_has_list(state, timer.delay))
    return;
  bool in_pass = state->at.now != LC_NO_VAR;
  lc_reading start = list_start == LC_NO_VAR ? timer.start : list_start;
  lc_chain_hold(state, start);
  append_list(model, state, (lc_list){timer.delay, start, .flags = in_pass ? LC_LIST_NEW : 0});
}

/* Each timer starts at a reading of its own (timer-fresh-clock). */
void lc_lists_set(const lc_model *model, lc_state *state, const lc_effect *effect, size_t coming) {
  lc_timer timer = {effect->id, effect->value, effect->flags, lc_lists_read_clock(state)};
  int32_t mark =
      goes_cold(model, state, timer.delay, coming) ? state->at.last_mark + MARKS_PER_TIMER : 0;
  insert(model, state, timer, mark, LC_NO_VAR);
}

void lc_lists_repeat(const lc_model *model, lc_state *state, lc_timer timer, int list_start) {
  /* A start that Node 10 has postponed is no reading, and has no place in the chain. */
  bool is_reading = timer.start == state->at.repeat_start;
  while (!is_reading && fetch_timer(state, cold_head(state, timer.delay)))
    ;
  int32_t mark =
      is_reading && goes_cold(model, state, timer.delay, 1) ? state->at.repeat_mark + 1 : 0;
  insert(model, state, timer, mark, list_start);
}

lc_timer lc_lists_unlink(lc_state *state, int32_t id) {
  int index = lc_find(state, LC_TIMERS, id);
  lc_timer timer = index < 0 ? lc_cold_take_timer(state, id) : *timer_at(state, index);
  lc_remove(state, LC_TIMERS, index, index >= 0);
  if (lc_length(state, LC_TIMERS) == 0)
    fetch_timer(state, lc_cold_first_timer(state, 0));
  state->at.timer_refs -= timer.flags & LC_TIMER_REFED;
  lc_chain_release(state, timer.start);
  timer.start = LC_NO_VAR;
  return timer;
}

/* Whether two deleted lists will be forgotten together, and the first expires no later. */
static bool alarm_covers(const lc_state *state, const lc_list *list, const lc_list *other) {
  return list != other && list->flags == other->flags &&
         lc_chain_implies(state, (lc_due){list->start, list->delay},
                          (lc_due){other->start, other->delay});
}

/* Of the alarms that deleted lists leave, only the earliest can matter. */
static void drop_covered_alarms(lc_state *state, int deleted) {
  for (int i = 0; i < lc_length(state, LC_LISTS); i++) {
    if (alarm_covers(state, lc_list_at(state, i), lc_list_at(state, deleted))) {
      lc_lists_remove(state, deleted);
      return;
    }
  }
  for (int i = lc_length(state, LC_LISTS) - 1; i >= 0; i--) {
    if (alarm_covers(state, lc_list_at(state, deleted), lc_list_at(state, i))) {
      lc_lists_remove(state, i);
      deleted -= i < deleted;
    }
  }
}

/* The list's key stays as it is. An emptied list goes only if the timer was ref'd, and even then
 * the alarm stays set. (timer-clear, timer-clear-keeps-key) */
void lc_lists_clear(lc_model *model, lc_state *state, const lc_effect *effect) {
  lc_lists_unlink(state, effect->id);
  if (state->at.chosen_timer == effect->id)
    state->at.chosen_timer = 0; /* A later timer may be given the same id. */
  if (!(effect->flags & LC_TIMER_REFED) || lc_lists_head(state, effect->value).id != 0)
    return;
  int index = fetch_list(state, effect->value);
  if (index < 0)
    return;
  lc_list *list = lc_list_at(state, index);
  bool has_rung = list->flags & LC_LIST_RUNNING && !model->plain;
  list->flags = (list->flags & LC_LIST_NEW) | LC_LIST_DELETED;
  list->rank = 0;
  if (lc_has(model->profile, LC_alarm_per_list) || has_rung)
    lc_lists_remove(state, index);
  else if (!model->plain)
    drop_covered_alarms(state, index);
}

/* It keeps its place and its alarm (timer-unref). */
void lc_lists_ref(lc_state *state, int32_t id, bool refed) {
  int index = lc_find(state, LC_TIMERS, id);
  if (index < 0) {
    state->at.timer_refs += lc_cold_ref_timer(state, id, refed);
    return;
  }
  lc_timer *timer = timer_at(state, index);
  state->at.timer_refs += refed - (timer->flags & LC_TIMER_REFED);
  timer->flags = lc_with_flag(timer->flags, LC_TIMER_REFED, refed);
}
