/* Signals are delivered after the immediates.
 * Breaks: signal-last-in-poll
 * Shown by: processes/signal-after-messages.cjs */
#include "tests/mutants/defer.h"

static uv_signal_cb deliver;

static void on_signal(uv_signal_t *handle, int number) {
  keep_callback(handle, deliver);
  defer(AFTER_CHECK, handle, number);
}

int uv_signal_start(uv_signal_t *handle, uv_signal_cb signal_cb, int signum) {
  deliver = signal_cb;
  return REAL(uv_signal_start)(handle, on_signal, signum);
}
