/* Close callbacks wait until the next timers have run.
 * Breaks: close-after-check
 * Shown by: close/destroy-from-poll.cjs */
#include "tests/mutants/defer.h"

static void on_close(uv_handle_t *handle) {
  defer(BEFORE_POLL, handle, 0);
}

void uv_close(uv_handle_t *handle, uv_close_cb close_cb) {
  if (close_cb && handle->loop == uv_default_loop()) {
    keep_callback(handle, close_cb);
    close_cb = on_close;
  }
  REAL(uv_close)(handle, close_cb);
}
