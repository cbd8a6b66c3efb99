/* A write to a TCP socket is never tried at once.
 * Breaks: write-callback-tick
 * Shown by: net/small-write-is-a-tick.cjs */
#include "tests/mutants/defer.h"

int uv_try_write(uv_stream_t *handle, const uv_buf_t bufs[], unsigned nbufs) {
  return handle->type == UV_TCP ? UV_EAGAIN : REAL(uv_try_write)(handle, bufs, nbufs);
}
