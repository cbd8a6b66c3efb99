/* Streams of Brotli, for zlib.js. They are kept and run as those of zlib.c are. */
#include "native.h"

#include <brotli/decode.h>
#include <brotli/encode.h>
#include <string.h>
#include <zlib.h>

/* It has one of the two. */
typedef struct {
  BrotliEncoderState *encoder;
  BrotliDecoderState *decoder;
} stream;

static void *allocate(void *context, size_t size) {
  void *block = js_malloc(context, MAX(size, 1));
  if (!block)
    lc_engine_out_of_memory(lc_engine_of(context));
  return block;
}

static void release(void *context, void *block) {
  js_free(context, block);
}

static void release_stream(JSRuntime *runtime, void *opaque G_GNUC_UNUSED, void *block) {
  stream *flow = block;
  BrotliEncoderDestroyInstance(flow->encoder);
  BrotliDecoderDestroyInstance(flow->decoder);
  js_free_rt(runtime, flow);
}

/* Versions of Brotli differ in the parameters that they take, and in the names of their errors. */
static void require_ok(JSContext *context, bool is_ok) {
  if (!is_ok)
    lc_engine_stop(lc_engine_of(context), LC_END_UNDECIDED, "an error of Brotli is not modelled");
}

/* (compresses, parameters). Those are a Uint32Array by key, and all ones where one is not given. */
LC_HOST_FUNCTION(open_stream) {
  stream *flow = allocate(context, sizeof *flow);
  *flow = JS_ToBool(context, argv[0])
              ? (stream){.encoder = BrotliEncoderCreateInstance(allocate, release, context)}
              : (stream){.decoder = BrotliDecoderCreateInstance(allocate, release, context)};
  size_t length = 0;
  const uint8_t *parameters = lc_host_bytes(context, argv[1], &length);
  for (unsigned key = 0; key < length / sizeof(uint32_t); key++) {
    uint32_t value = 0;
    memcpy(&value, parameters + key * sizeof value, sizeof value);
    if (value != UINT32_MAX)
      require_ok(context, flow->encoder ? BrotliEncoderSetParameter(flow->encoder, key, value)
                                        : BrotliDecoderSetParameter(flow->decoder, key, value));
  }
  return JS_NewArrayBuffer(context, (uint8_t *)flow, sizeof *flow, release_stream, NULL, false);
}

LC_HOST_FUNCTION(run_stream) {
  size_t given = 0;
  size_t room = 0;
  size_t nothing = 0;
  stream *flow = (stream *)(void *)JS_GetArrayBuffer(context, &room, argv[0]);
  uint32_t flush = 0;
  JS_ToUint32(context, &flush, argv[1]);
  const uint8_t *input = lc_host_bytes(context, argv[2], &given);
  uint8_t *output = (uint8_t *)lc_host_bytes(context, argv[3], &room);
  bool is_cut_short = false;
  require_ok(context, flush <= BROTLI_OPERATION_FINISH);
  if (flow->encoder) {
    if (JS_ToBool(context, argv[4]))
      BrotliEncoderCompressStream(flow->encoder, BROTLI_OPERATION_FLUSH, &nothing, &input, &room,
                                  &output, NULL);
    require_ok(context, room == 0 || BrotliEncoderCompressStream(flow->encoder, flush, &given,
                                                                 &input, &room, &output, NULL));
  } else {
    BrotliDecoderResult result =
        BrotliDecoderDecompressStream(flow->decoder, &given, &input, &room, &output, NULL);
    require_ok(context, result != BROTLI_DECODER_RESULT_ERROR);
    is_cut_short =
        flush == BROTLI_OPERATION_FINISH && result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT;
  }
  JSValue parts[] = {JS_NewInt64(context, (int64_t)room), JS_NewInt64(context, (int64_t)given),
                     JS_NewInt32(context, Z_BUF_ERROR),
                     is_cut_short ? JS_NewString(context, "unexpected end of file") : JS_UNDEFINED};
  return lc_new_array(context, parts, G_N_ELEMENTS(parts));
}

void lc_bind_brotli(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("openStream", 2, open_stream);
  LC_HOST_EXPORT("runStream", 5, run_stream);
}
