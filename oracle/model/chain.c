#include "chain.h"

#include <string.h>

enum { HOLDERS }; /* The value in LC_MARKS */

static lc_anchor *anchor_at(const lc_state *state, int index) {
  return LC_AT(state, LC_ANCHORS, lc_anchor, index);
}

/* The index of the first anchor that is not before `mark`. */
static int anchor_from(const lc_state *state, int32_t mark) {
  int low = 0;
  for (int high = lc_length(state, LC_ANCHORS); low < high;) {
    int middle = (low + high) / 2;
    if (anchor_at(state, middle)->mark < mark)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* The variables that bound a start. They are one, unless it is a mark between two anchors. */
static lc_range range_of(const lc_state *state, lc_reading start) {
  if (!lc_is_mark(start))
    return (lc_range){start, start};
  const lc_anchor *next = anchor_at(state, anchor_from(state, lc_mark_of(start)));
  return (lc_range){next->mark == lc_mark_of(start) ? next->var : next[-1].var, next->var};
}

static int add_anchor(lc_state *state, int32_t mark, lc_range range) {
  int var = lc_zone_add(&state->zone);
  lc_zone_assign(&state->zone, var, (lc_time){range.least, 0}, (lc_time){range.most, 0});
  lc_insert(state, LC_ANCHORS, anchor_from(state, mark), &(lc_anchor){mark, var});
  return var;
}

lc_time lc_chain_time(lc_state *state, lc_due due) {
  lc_range range = range_of(state, due.start);
  int var =
      range.least == range.most ? range.most : add_anchor(state, lc_mark_of(due.start), range);
  return (lc_time){var, due.plus};
}

/* Makes anchors of the marks on both sides of `mark`, so that no other depends on it. */
static void anchor_neighbours(lc_state *state, int32_t mark) {
  const lc_treap *marks = &state->maps[LC_MARKS];
  const lc_treap_entry *neighbours[] = {lc_treap_before(marks, (lc_treap_key){mark, 0}),
                                        lc_treap_after(marks, (lc_treap_key){mark, 0})};
  for (size_t i = 0; i < G_N_ELEMENTS(neighbours); i++)
    if (neighbours[i])
      lc_chain_time(state, (lc_due){lc_reading_at(neighbours[i]->key.major), 0});
}

/* The anchor gets a copy of the variable, so that dropping it never depends on who else has it. */
lc_reading lc_chain_add(lc_state *state, int32_t mark, int var) {
  if (anchor_from(state, mark) < lc_length(state, LC_ANCHORS))
    anchor_neighbours(state, mark);
  add_anchor(state, mark, (lc_range){var, var});
  lc_treap_put(&state->maps[LC_MARKS], (lc_treap_entry){{mark, 0}, {[HOLDERS] = 1}});
  return lc_reading_at(mark);
}

void lc_chain_hold(lc_state *state, lc_reading start) {
  if (!lc_is_mark(start))
    return;
  lc_treap_entry entry =
      *lc_treap_find(&state->maps[LC_MARKS], (lc_treap_key){lc_mark_of(start), 0});
  entry.values[HOLDERS]++;
  lc_treap_put(&state->maps[LC_MARKS], entry);
}

void lc_chain_release(lc_state *state, lc_reading start) {
  if (!lc_is_mark(start))
    return;
  int32_t mark = lc_mark_of(start);
  lc_treap_entry entry = *lc_treap_find(&state->maps[LC_MARKS], (lc_treap_key){mark, 0});
  if (--entry.values[HOLDERS] > 0) {
    lc_treap_put(&state->maps[LC_MARKS], entry);
    return;
  }
  lc_treap_take(&state->maps[LC_MARKS], entry.key);
  if (anchor_at(state, anchor_from(state, mark))->mark == mark) {
    anchor_neighbours(state, mark);
    lc_remove(state, LC_ANCHORS, anchor_from(state, mark), 1);
  }
}

lc_reading lc_chain_first(const lc_state *state) {
  return lc_reading_at(anchor_at(state, 0)->mark);
}

lc_time lc_chain_floor(const lc_state *state, lc_due due) {
  return (lc_time){range_of(state, due.start).least, due.plus};
}

bool lc_chain_implies(const lc_state *state, lc_due early, lc_due late) {
  if (lc_is_mark(early.start) && lc_is_mark(late.start) &&
      lc_mark_of(early.start) <= lc_mark_of(late.start) && early.plus <= late.plus)
    return true;
  return lc_zone_implies(&state->zone, (lc_time){range_of(state, early.start).most, early.plus},
                         lc_chain_floor(state, late));
}

int lc_chain_tidy(lc_state *state, int *kept, int count) {
  int length = lc_length(state, LC_ANCHORS);
  int *vars = kept + count;
  for (int i = 0; i < length; i++)
    vars[i] = anchor_at(state, i)->var;

  /* The anchors before `needed` stay, and those from `i` on are yet to be tested. */
  int needed = 0;
  for (int i = 0; i < length; i++) {
    if (i > 0 && i + 1 < length) {
      lc_range range = {vars[needed - 1], vars[i + 1]};
      if (lc_zone_is_free_in(&state->zone, vars[i], range, vars + i + 1, length - i - 1) &&
          lc_zone_is_free_in(&state->zone, vars[i], range, kept, count + needed))
        continue;
    }
    *anchor_at(state, needed) = (lc_anchor){anchor_at(state, i)->mark, count + needed};
    vars[needed++] = vars[i];
  }
  lc_remove(state, LC_ANCHORS, needed, length - needed);
  return count + needed;
}

void lc_chain_thin_out(lc_state *state) {
  int length = lc_length(state, LC_ANCHORS);
  int kept = 0;
  for (int i = 0; i < length; i++)
    if (i % 2 == 0 || i + 1 == length)
      *anchor_at(state, kept++) = *anchor_at(state, i);
  lc_remove(state, LC_ANCHORS, kept, length - kept);
}

/* In a tidied state the anchors have the last variables, in order. */
static int first_anchor_variable(const lc_state *state) {
  return state->zone.size - lc_length(state, LC_ANCHORS);
}

static GArray *anchors_of_either(const lc_state *a, const lc_state *b) {
  int lengths[] = {lc_length(a, LC_ANCHORS), lc_length(b, LC_ANCHORS)};
  GArray *all =
      g_array_sized_new(FALSE, FALSE, sizeof(lc_anchor), (guint)(lengths[0] + lengths[1]));

  /* Both end with the last mark. */
  for (int i = 0, j = 0; i < lengths[0];) {
    int32_t mark = MIN(anchor_at(a, i)->mark, anchor_at(b, j)->mark);
    i += anchor_at(a, i)->mark == mark;
    j += anchor_at(b, j)->mark == mark;
    lc_anchor anchor = {mark, first_anchor_variable(a) + (int)all->len};
    g_array_append_val(all, anchor);
  }
  return all;
}

static lc_zone zone_with_anchors(const lc_state *state, const GArray *anchors) {
  int first = first_anchor_variable(state);
  int size = first + (int)anchors->len;
  lc_range *ranges = g_new0(lc_range, (size_t)size);
  for (int var = 0; var < size; var++)
    ranges[var] = range_of(
        state,
        var < first ? var : lc_reading_at(g_array_index(anchors, lc_anchor, var - first).mark));
  lc_zone zone = lc_zone_of_ranges(&state->zone, ranges, size);
  for (int early = first; early < size; early++)
    for (int late = early + 1; late < size && ranges[late].most == ranges[early].most; late++)
      *lc_zone_bound(&zone, early, late) = 0;
  g_free(ranges);
  return zone;
}

bool lc_chain_align(const lc_state *a, const lc_state *b, lc_alignment *alignment) {
  size_t length = (size_t)lc_length(a, LC_ANCHORS);
  if (length == (size_t)lc_length(b, LC_ANCHORS) &&
      (length == 0 || memcmp(anchor_at(a, 0), anchor_at(b, 0), length * sizeof(lc_anchor)) == 0))
    return false;
  GArray *anchors = anchors_of_either(a, b);
  *alignment =
      (lc_alignment){{zone_with_anchors(a, anchors), zone_with_anchors(b, anchors)}, anchors};
  return true;
}

void lc_alignment_clear(lc_alignment *alignment) {
  lc_zone_clear(&alignment->zones[0]);
  lc_zone_clear(&alignment->zones[1]);
  g_clear_pointer(&alignment->anchors, g_array_unref);
}
