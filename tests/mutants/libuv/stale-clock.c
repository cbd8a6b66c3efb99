/* A delay counts from the start of the iteration, not from the call.
 * Breaks: timer-fresh-clock
 * Shown by: timers/delay-counts-from-call-in-callback.cjs */
#include "tests/mutants/defer.h"

void uv_update_time(uv_loop_t *loop) {
  (void)loop;
}
