#include "states.h"

#include "clock.h"

GPtrArray *lc_states_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)lc_state_free);
}

void lc_states_merge(GPtrArray *states, lc_state *state) {
  lc_clock_tidy(state);
  for (guint i = 0; i < states->len;) {
    const lc_state *member = states->pdata[i];
    if (lc_state_alike(state, member) && lc_zone_merge(&state->zone, &member->zone)) {
      g_ptr_array_remove_index_fast(states, i);
      i = 0; /* The larger zone may now join one that it could not. */
    } else {
      i++;
    }
  }
  g_ptr_array_add(states, state);
}
