/* Host functions for promises and the microtask queue. */
#include "host.h"
#include "quickjs_layout.h"

static JSValue call_job(JSContext *context, int argc G_GNUC_UNUSED, JSValue *argv) {
  return JS_Call(context, argv[0], JS_UNDEFINED, 0, NULL);
}

LC_HOST_FUNCTION(queue_job) {
  JS_EnqueueJob(context, call_job, 1, argv);
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(between_jobs) {
  lc_engine_of(context)->run->between_jobs = JS_DupValue(context, argv[0]);
  return JS_UNDEFINED;
}

static void call_between_jobs(JSContext *context) {
  lc_engine *engine = lc_engine_of(context);
  JSValue callback = engine->run->between_jobs;
  if (!JS_IsObject(callback))
    return;
  engine->run->between_jobs = JS_UNDEFINED;
  JS_FreeValue(context,
               lc_engine_checked(engine, JS_Call(context, callback, JS_UNDEFINED, 0, NULL)));
  JS_FreeValue(context, callback);
}

int lc_host_run_job(JSContext *context) {
  call_between_jobs(context);
  int ran = JS_ExecutePendingJob(JS_GetRuntime(context), NULL);
  if (ran > 0)
    call_between_jobs(context);
  return ran;
}

/* What the language promises of jobs is QuickJS's work: job-fifo, reaction-order,
 * resolve-with-thenable, await-jobs, finally-jobs, combinator-jobs. queueMicrotask shares their
 * queue (microtask-one-queue), which runs until it is empty (microtask-drains-fully). */
LC_HOST_FUNCTION(run_jobs) {
  for (;;) {
    int ran = lc_host_run_job(context);
    if (ran <= 0)
      return ran < 0 ? JS_EXCEPTION : JS_UNDEFINED;
  }
}

LC_HOST_FUNCTION(has_jobs) {
  return JS_NewBool(context, JS_IsJobPending(JS_GetRuntime(context)));
}

LC_HOST_FUNCTION(promise_state) {
  static const char *const names[] = {
      [JS_PROMISE_PENDING] = "pending",
      [JS_PROMISE_FULFILLED] = "fulfilled",
      [JS_PROMISE_REJECTED] = "rejected",
  };
  int state = (int)JS_PromiseState(context, argv[0]);
  if (state < 0)
    return JS_UNDEFINED;
  JSValue pair = JS_NewArray(context);
  JS_SetPropertyUint32(context, pair, 0, JS_NewString(context, names[state]));
  JS_SetPropertyUint32(context, pair, 1, JS_PromiseResult(context, argv[0]));
  return pair;
}

static void track_rejection(JSContext *context, JSValue promise, JSValue reason, JS_BOOL is_handled,
                            void *engine) {
  JSValue arguments[] = {promise, reason, JS_NewBool(context, is_handled)};
  lc_engine_call(engine, "trackRejection", G_N_ELEMENTS(arguments), arguments);
}

LC_HOST_FUNCTION(mark_as_handled) {
  qjs_promise *promise = JS_GetOpaque(argv[0], JS_GetClassID(argv[0]));
  if (promise->state == JS_PROMISE_REJECTED && !promise->is_handled)
    track_rejection(context, argv[0], JS_UNDEFINED, true, lc_engine_of(context));
  promise->is_handled = true;
  return JS_UNDEFINED;
}

void lc_host_add_promises(JSContext *context, JSValue host) {
  JS_SetHostPromiseRejectionTracker(JS_GetRuntime(context), track_rejection, lc_engine_of(context));
  LC_HOST_EXPORT("queueJob", 1, queue_job);
  LC_HOST_EXPORT("runJobs", 0, run_jobs);
  LC_HOST_EXPORT("betweenJobs", 1, between_jobs);
  LC_HOST_EXPORT("hasJobs", 0, has_jobs);
  LC_HOST_EXPORT("markAsHandled", 1, mark_as_handled);
  LC_HOST_EXPORT("promiseState", 1, promise_state);
}
