/* What the parts of the engine share. lib/internal/host.d.ts describes the functions that they
 * give to the JavaScript library. */
#ifndef LOOPCHECK_JS_HOST_H
#define LOOPCHECK_JS_HOST_H

#include "engine.h"
#include "heap.h"

#include <quickjs.h>
#include <setjmp.h>

typedef JSValue lc_evaluator(JSContext *context, JSValue self, const char *text, size_t length,
                             const char *name, int flags, int scope);

/* It lives on the heap, so that it is saved and restored with the program. */
typedef struct {
  JSRuntime *runtime;
  JSContext *context;
  JSValue host;
  JSValue library; /* The hot object of library.h, whose prototype is the cold one */
  JSValue hooks;   /* The exports of lib/internal/boot.js */
  JSValue run_step;
  JSValue prepare_eval;
  JSValue between_jobs;    /* If a function, it is called once, when a job next begins or ends. */
  lc_evaluator *evaluator; /* QuickJS's own. See engine_eval.c. */
  const char *varied;
  const char *doubt;
  const char *guess;
  long wordings_read;     /* How often the message of an error that QuickJS made was read */
  bool reads_descriptors; /* The program may get at such a message past its getter. */
  int compiling;          /* How many compilations are under way */
} lc_run_state;

/* An error that QuickJS is making. See engine_errors.c. */
typedef struct {
  size_t bytes; /* If not 0, the next block of this size is the error. */
  void *block;
} lc_new_error;

struct lc_engine {
  lc_program *program;
  lc_profile *profile;
  int variant;
  lc_heap *heap;
  lc_run_state *run;

  /* A stop jumps over host functions, so these hold whatever they would otherwise allocate. */
  jmp_buf stop;
  GArray *effects;
  GString *output;
  GArray *loose;
  GString *scratch;

  lc_step step;
  lc_result result;
  long interrupts;         /* In this step */
  int32_t until_interrupt; /* QuickJS's countdown when it began */
  lc_new_error new_error;
  const void *before_cold_files; /* While those are read: the last object made before them */
};

/* Room for the booted library, which does not count against a program's limit. */
#define LC_BOOT_BYTES ((size_t)4 << 20)

/* The heap begins with so much room for the cold files of library.h. Loading an image then need not
 * copy them. What does not fit lies with the rest. */
#define LC_COLD_BYTES ((size_t)1184 << 10)

static inline size_t lc_engine_heap_limit(const lc_program *program) {
  return LC_BOOT_BYTES + ((size_t)program->limits.memory_mib << 20);
}

/* How far an engine has come towards loading a program. The build makes images of the last two. */
typedef enum {
  LC_ENGINE_EMPTY,
  LC_ENGINE_CREATED, /* QuickJS exists, and has read the library. This depends on nothing. */
  LC_ENGINE_BOOTED,  /* lib/internal/boot.js has run. This depends on the profile alone. */
} lc_boot_stage;

void lc_engine_boot(lc_engine *engine, lc_boot_stage from, lc_boot_stage to);

static inline lc_engine *lc_engine_of(JSContext *context) {
  return JS_GetContextOpaque(context);
}

/* Ends the run from any depth. No JavaScript sees it. */
_Noreturn void lc_engine_stop(lc_engine *engine, lc_end end, const char *reason);
_Noreturn void lc_engine_out_of_memory(lc_engine *engine);

/* Passes on what the library returned. If that threw, the fault is the oracle's, and the run is
 * undecided. */
JSValue lc_engine_checked(lc_engine *engine, JSValue value);

/* Calls a hook, and checks its result in that way. */
JSValue lc_engine_call(lc_engine *engine, const char *hook, int argc, JSValue *argv);

/* A string that lasts as long as the program. */
const char *lc_host_text(JSContext *context, JSValue value);

/* The bytes of a Uint8Array. */
const uint8_t *lc_host_bytes(JSContext *context, JSValue array, size_t *length);

/* Appends a string as UTF-8. */
void lc_host_append_text(JSContext *context, GString *text, JSValue string);

#define LC_HOST_FUNCTION(name)                                                                     \
  static JSValue name(JSContext *context, JSValue self G_GNUC_UNUSED, int argc G_GNUC_UNUSED,      \
                      JSValue *argv G_GNUC_UNUSED)

/* QuickJS pads missing arguments with undefined, up to `argc`. */
#define LC_HOST_EXPORT(name, argc, function)                                                       \
  JS_SetPropertyStr(context, host, name, JS_NewCFunction(context, function, name, argc))

/* Each adds its functions to the host object. */
void lc_host_add_run(JSContext *context, JSValue host);
void lc_host_add_promises(JSContext *context, JSValue host);
void lc_host_add_text(JSContext *context, JSValue host);
void lc_host_add_system(JSContext *context, JSValue host);
void lc_host_add_setup(JSContext *context, JSValue host);
void lc_host_add_leftovers(JSContext *context, JSValue host);
void lc_host_add_modules(JSContext *context, JSValue host);
void lc_host_add_engine_errors(JSContext *context, JSValue host);
void lc_host_add_builtins(JSContext *context, JSValue host);
void lc_host_add_watch(JSContext *context, JSValue host);
void lc_host_add_eval(JSContext *context, JSValue host);
void lc_host_add_explain(JSContext *context, JSValue host);

/* Evaluates a file of the library to its wrapper function; undefined if there is none. */
JSValue lc_host_library_file(JSContext *context, const char *name);

/* Runs the next promise job. Returns 1, 0 if there is none, or -1 if it threw. */
int lc_host_run_job(JSContext *context);

/* The engine that is running a step on this thread, or NULL, for calls that the build wraps. */
void lc_engine_errors_watch(lc_engine *engine);
lc_engine *lc_engine_watched(void);

#endif
