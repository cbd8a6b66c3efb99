#include "cold.h"

#include "chain.h"

/* The values in each map */
enum { TIMER_ID, TIMER_FLAGS, TIMER_START }; /* LC_COLD_TIMERS */
enum { KEY_DELAY, KEY_PLACE };               /* LC_COLD_TIMER_KEYS */
enum { LIST_MARK, LIST_RANK };               /* LC_COLD_LISTS */

static lc_timer timer_of(const lc_treap_entry *entry) {
  if (!entry)
    return (lc_timer){0};
  const int32_t *values = entry->values;
  return (lc_timer){values[TIMER_ID], entry->key.major, values[TIMER_FLAGS], values[TIMER_START]};
}

static lc_treap_key timer_key(const lc_treap_entry *by_id) {
  return (lc_treap_key){by_id->values[KEY_DELAY], by_id->values[KEY_PLACE]};
}

void lc_cold_add_timer(lc_state *state, lc_timer timer, int32_t place) {
  lc_treap_put(&state->maps[LC_COLD_TIMER_KEYS],
               (lc_treap_entry){{timer.id, 0}, {timer.delay, place}});
  lc_treap_put(&state->maps[LC_COLD_TIMERS],
               (lc_treap_entry){{timer.delay, place}, {timer.id, timer.flags, timer.start}});
}

/* A timer that is taken leaves its key behind, which spares copying a path of that map for each
 * state. Places only rise while any timer is cold, so that key leads to no other timer. */
static const lc_treap_entry *find_timer(const lc_state *state, int32_t id) {
  const lc_treap_entry *by_id =
      lc_treap_find(&state->maps[LC_COLD_TIMER_KEYS], (lc_treap_key){id, 0});
  return by_id ? lc_treap_find(&state->maps[LC_COLD_TIMERS], timer_key(by_id)) : NULL;
}

lc_timer lc_cold_take_timer(lc_state *state, int32_t id) {
  const lc_treap_entry *found = find_timer(state, id);
  if (!found)
    return (lc_timer){0};
  lc_treap_entry entry = lc_treap_take(&state->maps[LC_COLD_TIMERS], found->key);
  if (!lc_cold_has_timers(state))
    lc_treap_clear(&state->maps[LC_COLD_TIMER_KEYS]);
  return timer_of(&entry);
}

lc_timer lc_cold_first_timer(const lc_state *state, int32_t delay) {
  return timer_of(lc_treap_after(&state->maps[LC_COLD_TIMERS], (lc_treap_key){delay, 0}));
}

int lc_cold_ref_timer(lc_state *state, int32_t id, bool refed) {
  const lc_treap_entry *found = find_timer(state, id);
  if (!found)
    return 0;
  lc_treap_entry entry = *found;
  int32_t flags = entry.values[TIMER_FLAGS];
  entry.values[TIMER_FLAGS] = lc_with_flag(flags, LC_TIMER_REFED, refed);
  lc_treap_put(&state->maps[LC_COLD_TIMERS], entry);
  return refed - (flags & LC_TIMER_REFED);
}

static lc_list list_of(const lc_treap_entry *entry) {
  if (!entry)
    return (lc_list){0};
  return (lc_list){entry->key.major, lc_reading_at(entry->values[LIST_MARK]),
                   .rank = entry->values[LIST_RANK]};
}

bool lc_cold_has_list(const lc_state *state, int32_t delay) {
  return lc_treap_find(&state->maps[LC_COLD_LISTS], (lc_treap_key){delay, 0}) != NULL;
}

void lc_cold_add_list(lc_state *state, lc_list list) {
  lc_treap_key key = {list.delay, 0};
  lc_treap_put(&state->maps[LC_COLD_LISTS],
               (lc_treap_entry){key, {lc_mark_of(list.start), list.rank}});
  if (list.flags & LC_LIST_NEW)
    lc_treap_put(&state->maps[LC_COLD_NEW_LISTS], (lc_treap_entry){.key = key});
}

lc_list lc_cold_take_list(lc_state *state, int32_t delay) {
  lc_treap_key key = {delay, 0};
  lc_treap_entry entry = lc_treap_take(&state->maps[LC_COLD_LISTS], key);
  lc_list list = list_of(&entry);
  if (lc_treap_find(&state->maps[LC_COLD_NEW_LISTS], key)) {
    lc_treap_take(&state->maps[LC_COLD_NEW_LISTS], key);
    list.flags = LC_LIST_NEW;
  }
  return list;
}

lc_list lc_cold_next_list(const lc_state *state, int32_t delay, int32_t mark) {
  return list_of(lc_treap_after_below(&state->maps[LC_COLD_LISTS], (lc_treap_key){delay, 0}, mark));
}

void lc_cold_age_lists(lc_state *state) {
  lc_treap_clear(&state->maps[LC_COLD_NEW_LISTS]);
}
