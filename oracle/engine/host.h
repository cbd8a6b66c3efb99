/* What the parts of the engine share. host.d.ts describes the functions that they
 * give to the JavaScript library. */
#ifndef LOOPCHECK_ENGINE_HOST_H
#define LOOPCHECK_ENGINE_HOST_H

#include "block_index.h"
#include "engine.h"
#include "heap.h"
#include "quickjs_layout.h"

#include <quickjs.h>
#include <setjmp.h>

typedef JSValue lc_evaluator(JSContext *context, JSValue self, const char *text, size_t length,
                             const char *name, int flags, int scope);

/* It lives on the heap, so that it is saved and restored with the program. */
typedef struct {
  JSRuntime *runtime;
  JSContext *context;
  JSValue host;
  JSValue library; /* From the name of each file, the oracle's and Node's, to its bytecode */
  JSValue hooks;   /* The exports of realm/boot.js */
  JSValue run_step;
  JSValue prepare_eval;
  JSValue between_jobs;    /* If a function, it is called once, when a job next begins or ends. */
  lc_evaluator *evaluator; /* QuickJS's own. See engine_eval.c. */
  JSCFunctionMagic *new_error;    /* QuickJS's own constructor. See engine_errors.c. */
  JSClassCall *call_generator[2]; /* QuickJS's own, plain and async. See engine_generators.c. */
  JSAtom prototype_key;
  JSValue stack_getter, stack_setter;
  int unseen; /* If positive, the text that is being made goes to standard error alone. */
  const char *varied;
  const char *doubt;
  const char *guess;
  bool is_starting;
  qjs_link frozen; /* What the boot made, which the cycle collector no longer knows */
  int compiling;   /* How many compilations are under way */
} lc_run_state;

/* An error that QuickJS is making. See engine_errors.c. */
typedef struct {
  size_t bytes; /* If not 0, the next block of this size is the error. */
  void *block;
  void *stack; /* The text of its stack, which is about to be released */
  JSValue message;
} lc_new_error;

struct lc_engine {
  lc_program *program;
  lc_profile *profile;
  int variant;
  lc_heap *heap;
  lc_run_state *run;
  lc_cold_blocks cold_blocks; /* Of its image */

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
  void *newest_block;
};

/* The heap begins with so much room for what few programs touch, which is most of Node's library.
 * Loading an image maps that part, and copies the rest. See tools/placement.h. */
#define LC_COLD_BYTES ((size_t)6 << 20)

/* Room for the booted library, which does not count against a program's limit. */
#define LC_BOOT_BYTES (LC_COLD_BYTES + ((size_t)2 << 20))

static inline size_t lc_engine_heap_limit(const lc_program *program) {
  return LC_BOOT_BYTES + ((size_t)program->limits.memory_mib << 20);
}

/* How far an engine has come towards loading a program. The build makes images of both stages. */
typedef enum {
  LC_ENGINE_STARTED, /* Node's bootstrap has run. This depends only on which library that is. */
  LC_ENGINE_BOOTED,  /* The built-ins are those of the release. This depends on the profile. */
} lc_boot_stage;

/* Only the build starts an engine. Every other engine begins as a copy of an image. The files
 * are as tools/compile.c writes them. */
void lc_engine_start(lc_engine *engine, GBytes *own_files, GBytes *node_files);
void lc_engine_finish_boot(lc_engine *engine);

/* The ids of the classes that the oracle adds to those of QuickJS. */
enum { LC_CLASS_LENDER = 80, LC_CLASS_OPAQUE };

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

/* Throws as Node's C++ does. With JS_ThrowTypeError(), the wording would be in doubt. */
JSValue lc_host_throw_type_error(JSContext *context, const char *code, const char *message);

/* A string that lasts as long as the program. */
const char *lc_host_text(JSContext *context, JSValue value);

/* The bytes of a Uint8Array. */
const uint8_t *lc_host_bytes(JSContext *context, JSValue array, size_t *length);

/* Malformed bytes become U+FFFD, as in V8. This uses the engine's `scratch`. */
JSValue lc_host_decode_utf8(JSContext *context, const uint8_t *bytes, size_t length);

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
void lc_host_watch_generators(JSContext *context);
void lc_host_add_temporal(JSContext *context, JSValue host);
void lc_host_add_objects(JSContext *context, JSValue host);
void lc_host_add_explain(JSContext *context, JSValue host);

/* Adds to `native`, under the name of each binding, the members that are written in C. */
void lc_host_add_bindings(JSContext *context, JSValue native);

/* Whose JavaScript is innermost on the stack, not counting the stand-ins for the language's own
 * functions in engine/. */
typedef enum { LC_CALLER_PROGRAM, LC_CALLER_NODE, LC_CALLER_ORACLE } lc_caller;
lc_caller lc_host_caller(JSContext *context);

/* Evaluates a file of the library to its wrapper function; undefined if there is none. */
JSValue lc_host_library_file(JSContext *context, const char *name);

/* Runs the next promise job. Returns 1, 0 if there is none, or -1 if it threw. */
int lc_host_run_job(JSContext *context);

/* The engine that is running a step on this thread, or NULL, for calls that the build wraps. */
void lc_engine_errors_watch(lc_engine *engine);
lc_engine *lc_engine_watched(void);

/* The allocator calls this when it releases the `stack` of lc_new_error. */
void lc_engine_finish_error(lc_engine *engine);

#endif
