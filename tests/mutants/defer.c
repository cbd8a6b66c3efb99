#include "tests/mutants/defer.h"

#include <stdlib.h>

typedef struct Call {
  void *subject;
  Callback callback;
  int status;
  struct Call *next;
} Call;

static Call *kept;
static Call *deferred[AFTER_CHECK + 1];

static void append(Call **list, Call call) {
  while (*list)
    list = &(*list)->next;
  *list = malloc(sizeof call);
  **list = call;
}

void keep_callback(void *subject, void *callback) {
  append(&kept, (Call){.subject = subject, .callback = callback});
}

void *take_callback(const void *subject) {
  Call **link = &kept;
  while ((*link)->subject != subject)
    link = &(*link)->next;
  Call *call = *link;
  Callback callback = call->callback;
  *link = call->next;
  free(call);
  return callback;
}

static void run_deferred(Moment moment) {
  Call *call = deferred[moment];
  deferred[moment] = NULL;
  while (call) {
    Call *next = call->next;
    call->callback(call->subject, call->status);
    free(call);
    call = next;
  }
}

/* The carrier is a handle that exists to be called back: as an idle handle just before poll, or
 * as a closing handle just after check. Either way it keeps the loop alive and awake. */

static void free_carrier(uv_handle_t *carrier) {
  free(carrier);
}

static void on_idle(uv_idle_t *carrier) {
  REAL(uv_close)((uv_handle_t *)carrier, free_carrier);
  run_deferred(BEFORE_POLL);
}

static void on_closed(uv_handle_t *carrier) {
  free(carrier);
  run_deferred(AFTER_CHECK);
}

void defer(Moment moment, void *subject, int status) {
  if (!deferred[moment]) {
    uv_idle_t *carrier = malloc(sizeof *carrier);
    uv_idle_init(uv_default_loop(), carrier);
    if (moment == BEFORE_POLL)
      uv_idle_start(carrier, on_idle);
    else
      REAL(uv_close)((uv_handle_t *)carrier, on_closed);
  }
  append(&deferred[moment], (Call){subject, take_callback(subject), status, NULL});
}
