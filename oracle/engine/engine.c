#include "host.h"
#include "image/image.h"
#include "quickjs_layout.h"

#include <string.h>
#include <sys/mman.h>

/* About 8,000 calls, which is fewer than Node's stack holds. */
#define CALL_STACK_BYTES ((size_t)11 << 20)
#define FIRST_COLLECTION_BYTES ((size_t)1 << 20)

enum { JUMPS_BETWEEN_INTERRUPTS = 10000, INTERRUPTS_OF_A_LONG_STEP = 1000 };

void lc_engine_stop(lc_engine *engine, lc_end end, const char *reason) {
  engine->result.end = (uint8_t)end;
  engine->result.reason = reason;
  longjmp(engine->stop, 1);
}

void lc_engine_out_of_memory(lc_engine *engine) {
  lc_engine_stop(
      engine, LC_END_UNDECIDED,
      lc_program_text(engine->program,
                      "the program reached the limit of %ld MiB of memory (--max-memory)",
                      engine->program->limits.memory_mib));
}

/* QuickJS does not survive every failed allocation, and a program could catch the rest. */
static void *allocate(JSMallocState *state, size_t size) {
  lc_engine *engine = state->opaque;
  void *block = lc_heap_allocate(engine->heap, size);
  if (!block)
    lc_engine_out_of_memory(engine);
  size = lc_heap_block_size(block);
  state->malloc_size += size;
  if (size == engine->new_error.bytes)
    engine->new_error = (lc_new_error){.block = block};
  return engine->newest_block = block;
}

static void release(JSMallocState *state, void *block) {
  if (!block)
    return;
  lc_engine *engine = state->opaque;
  state->malloc_size -= lc_heap_block_size(block);
  if (block == engine->new_error.block)
    engine->new_error.block = NULL;
  lc_heap_release(engine->heap, block);
  if (block == engine->new_error.stack)
    lc_engine_finish_error(engine);
}

static size_t block_size(const void *block) {
  return block ? lc_heap_block_size(block) : 0;
}

static void *reallocate(JSMallocState *state, void *block, size_t size) {
  if (size > 0 && size <= block_size(block))
    return block;
  void *moved = size > 0 ? allocate(state, size) : NULL;
  if (moved && block)
    memcpy(moved, block, block_size(block));
  release(state, block);
  return moved;
}

/* A program can swallow the exception that QuickJS would throw, so this never returns one. */
static int interrupt(JSRuntime *runtime G_GNUC_UNUSED, void *data) {
  lc_engine *engine = data;
  engine->interrupts++;
  if (lc_processor_seconds() < engine->program->deadline)
    return 0;
  if (engine->interrupts < INTERRUPTS_OF_A_LONG_STEP)
    lc_engine_stop(engine, LC_END_OUT_OF_TIME, NULL);
  lc_engine_stop(engine, LC_END_UNDECIDED,
                 lc_program_text(engine->program, "%s did not end within %s",
                                 engine->step.kind == LC_STEP_DRAIN
                                     ? "a run of ticks and promise jobs"
                                     : "the script or a callback",
                                 lc_program_out_of_time(engine->program)));
}

JSValue lc_engine_checked(lc_engine *engine, JSValue value) {
  if (!JS_IsException(value))
    return value;
  JSContext *context = engine->run->context;
  JSValue error = JS_GetException(context);
  lc_engine_stop(engine, LC_END_UNDECIDED,
                 lc_program_text(engine->program, "the oracle's own JavaScript failed: %s",
                                 lc_host_text(context, error)));
}

JSValue lc_engine_call(lc_engine *engine, const char *hook, int argc, JSValue *argv) {
  JSContext *context = engine->run->context;
  JSValue function = JS_GetPropertyStr(context, engine->run->hooks, hook);
  JSValue result = lc_engine_checked(engine, JS_Call(context, function, JS_UNDEFINED, argc, argv));
  JS_FreeValue(context, function);
  return result;
}

static JSValue new_host(JSContext *context) {
  JSValue host = JS_NewObject(context);
  lc_host_add_run(context, host);
  lc_host_add_promises(context, host);
  lc_host_add_text(context, host);
  lc_host_add_modules(context, host);
  lc_host_add_engine_errors(context, host);
  lc_host_add_builtins(context, host);
  lc_host_add_objects(context, host);
  lc_host_add_watch(context, host);
  lc_host_add_eval(context, host);
  lc_host_add_temporal(context, host);
  lc_host_watch_generators(context);
  JSValue native = JS_NewObject(context);
  lc_host_add_bindings(context, native);
  JS_SetPropertyStr(context, host, "native", native);
  return host;
}

/* Takes note of some files, and reads none. The library inherits from them from now on. */
static void read_files(lc_engine *engine, GBytes *bytecode) {
  lc_run_state *run = engine->run;
  size_t length = 0;
  const uint8_t *bytes = g_bytes_get_data(bytecode, &length);
  JSValue files = lc_engine_checked(engine, JS_ReadObject(run->context, bytes, length, 0));
  JS_SetPrototype(run->context, files, run->library);
  run->library = files;
}

/* The collector would write to every page of an image, and find nothing there. So it is made to
 * forget what exists now, and takes that for references from outside. */
static void freeze(lc_run_state *run) {
  JS_RunGC(run->runtime);
  qjs_runtime *runtime = (qjs_runtime *)(void *)run->runtime;
  qjs_link *list = &runtime->collected;
  while (list->next != list) {
    qjs_link *link = (qjs_link *)list->next;
    qjs_header *header = (qjs_header *)(void *)((char *)link - offsetof(qjs_header, collected));
    header->references += header->type != QJS_SHAPE; /* A shape's count says if it is shared. */
    list->next = link->next;
    *link = (qjs_link){run->frozen.previous, &run->frozen};
    ((qjs_link *)link->previous)->next = run->frozen.previous = link;
  }
  list->previous = list;
  JS_SetGCThreshold(run->runtime, runtime->allocated.malloc_size + FIRST_COLLECTION_BYTES);
}

void lc_engine_start(lc_engine *engine, GBytes *own_files, GBytes *node_files) {
  static const JSMallocFunctions memory = {allocate, release, reallocate, block_size};
  lc_heap_init(engine->heap, lc_engine_heap_limit(engine->program));
  lc_run_state *run = engine->run = lc_heap_allocate(engine->heap, sizeof *run);
  run->is_starting = true;
  run->frozen = (qjs_link){&run->frozen, &run->frozen};
  run->runtime = JS_NewRuntime2(&memory, engine);
  JS_SetMaxStackSize(run->runtime, CALL_STACK_BYTES);
  JS_SetGCThreshold(run->runtime, SIZE_MAX);
  JS_SetInterruptHandler(run->runtime, interrupt, engine);
  JSContext *context = run->context = JS_NewContext(run->runtime);
  JS_SetContextOpaque(context, engine);
  run->host = new_host(context);
  run->library = JS_NULL;
  read_files(engine, own_files);
  read_files(engine, node_files);

  JSValue module = JS_NewObject(context);
  JSValue global = JS_GetGlobalObject(context);
  JSValue loader = lc_host_library_file(context, "engine/loader");
  loader = lc_engine_checked(engine, JS_Call(context, loader, JS_UNDEFINED, 1, &global));
  lc_engine_checked(engine, JS_Call(context, loader, JS_UNDEFINED, 1, &module));
  JSValue start = JS_GetPropertyStr(context, module, "exports");
  JSValue arguments[] = {run->host, JS_NewString(context, "realm/boot")};
  run->hooks = lc_engine_checked(engine, JS_Call(context, start, JS_UNDEFINED, 2, arguments));
  run->run_step = JS_GetPropertyStr(context, run->hooks, "runStep");
  run->is_starting = false;
  freeze(run);
}

void lc_engine_finish_boot(lc_engine *engine) {
  lc_run_state *run = engine->run;
  JS_UpdateStackTop(run->runtime);
  lc_engine_call(engine, "fitToRelease", 0, NULL);
  /* These come last, so that nothing which they tell can find its way into an image. */
  lc_host_add_system(run->context, run->host);
  lc_host_add_setup(run->context, run->host);
  freeze(run);
}

/* Every release has an image. Another mixture of switches may have to finish booting first. */
static void load_image(lc_engine *engine, const lc_image_file *images) {
  const lc_image *image = lc_image_find(images, engine->profile, LC_ENGINE_BOOTED);
  if (!image)
    image = lc_image_find(images, engine->profile, LC_ENGINE_STARTED);
  lc_image_load(images, image, engine);
  if (image->stage == LC_ENGINE_STARTED)
    lc_engine_finish_boot(engine);
}

static void start_afresh(lc_engine *engine) {
  if (lc_embedded_images()) /* Or this is the tool that makes them, with an engine that has booted.
                             */
    load_image(engine, lc_embedded_images());
  lc_run_state *run = engine->run;
  JS_UpdateStackTop(run->runtime);
  if (engine->program->trace || engine->program->mistake != LC_MISTAKE_NONE)
    lc_host_add_explain(run->context, run->host);
  if (engine->program->setup.after_run)
    lc_host_add_leftovers(run->context, run->host);
  if (engine->program->target)
    JS_SetPropertyStr(run->context, run->host, "target",
                      JS_NewString(run->context, engine->program->target));
  lc_engine_call(engine, "applySetup", 0, NULL);
}

static void run_step(lc_engine *engine) {
  if (engine->step.kind == LC_STEP_LOAD)
    start_afresh(engine);
  lc_run_state *run = engine->run;
  JS_UpdateStackTop(run->runtime);
  engine->until_interrupt = ((const qjs_context *)(void *)run->context)->until_interrupt;
  JSValue step[] = {JS_NewInt32(run->context, (int32_t)engine->step.kind),
                    JS_NewInt32(run->context, engine->step.id)};
  JSValue queued =
      lc_engine_checked(engine, JS_Call(run->context, run->run_step, JS_UNDEFINED, 2, step));
  engine->result.queued = JS_ToBool(run->context, queued) || JS_IsJobPending(run->runtime);
}

lc_result lc_engine_run(lc_engine *engine, lc_step step) {
  engine->step = step;
  engine->result = (lc_result){0};
  engine->interrupts = 0;
  engine->effects->len = 0;
  engine->loose->len = 0;
  g_string_truncate(engine->output, 0);

  lc_engine_errors_watch(engine);
  if (setjmp(engine->stop) == 0)
    run_step(engine);
  lc_engine_errors_watch(NULL);

  lc_result *result = &engine->result;
  result->effects = (const lc_effect *)(void *)engine->effects->data;
  result->effect_count = engine->effects->len;
  result->output = engine->output->str;
  result->output_length = (uint32_t)engine->output->len;
  result->loose = (const lc_loose *)(void *)engine->loose->data;
  result->loose_count = engine->loose->len;
  result->varied = engine->run->varied;
  result->guess = engine->run->guess;
  result->doubt = engine->run->doubt;
  return *result;
}

lc_engine *lc_engine_new(lc_program *program, lc_profile *profile, int variant) {
  const lc_image_file *images = lc_embedded_images();
  lc_heap *heap = lc_image_reserve(images ? images->home : 0, lc_engine_heap_limit(program));
  if (!heap)
    return NULL;
  lc_engine *engine = g_new0(lc_engine, 1);
  engine->program = program;
  engine->profile = profile;
  engine->variant = variant;
  engine->heap = heap;
  engine->effects = g_array_new(FALSE, FALSE, sizeof(lc_effect));
  engine->output = g_string_new(NULL);
  engine->loose = g_array_new(FALSE, FALSE, sizeof(lc_loose));
  engine->scratch = g_string_new(NULL);
  return engine;
}

void lc_engine_free(lc_engine *engine) {
  munmap(engine->heap, lc_engine_heap_limit(engine->program));
  g_array_unref(engine->effects);
  g_string_free(engine->output, TRUE);
  g_array_unref(engine->loose);
  g_string_free(engine->scratch, TRUE);
  g_free(engine);
}

long lc_engine_jumps(const lc_engine *engine) {
  const qjs_context *context = (const void *)engine->run->context;
  return engine->interrupts * JUMPS_BETWEEN_INTERRUPTS + engine->until_interrupt -
         context->until_interrupt;
}

lc_checkpoints *lc_engine_checkpoints(lc_engine *engine) {
  return lc_checkpoints_new(engine->heap, lc_engine_heap_limit(engine->program));
}
