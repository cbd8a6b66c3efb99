/* Handles report in the order they were closed.
 * Breaks: close-reverse-order
 * Shown by: close/drain-between-ports.cjs */
#include "tests/mutants/defer.h"

#define MAX_CLOSING 256

/* libuv finishes the handles of an iteration newest first, so the oldest has the last word. */
static uv_handle_t *closing[MAX_CLOSING];
static int count;
static int finished;

static void on_close(uv_handle_t *handle) {
  finished++;
  if (handle != closing[0])
    return;
  int batch = finished;
  finished = 0;
  while (batch-- > 0) {
    uv_handle_t *oldest = closing[0];
    count--;
    for (int i = 0; i < count; i++)
      closing[i] = closing[i + 1];
    ((uv_close_cb)take_callback(oldest))(oldest);
  }
}

void uv_close(uv_handle_t *handle, uv_close_cb close_cb) {
  if (close_cb && handle->loop == uv_default_loop() && count < MAX_CLOSING) {
    closing[count++] = handle;
    keep_callback(handle, close_cb);
    close_cb = on_close;
  }
  REAL(uv_close)(handle, close_cb);
}
