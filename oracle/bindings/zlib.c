/* Streams of zlib, for zlib.js. Each is an ArrayBuffer, and all that zlib allocates for it is on
 * the engine's heap. */
#include "native.h"

#include <string.h>
#include <zlib.h>

/* Node's numbers for them. */
typedef enum { DEFLATE = 1, INFLATE, GZIP, GUNZIP, DEFLATE_RAW, INFLATE_RAW, UNZIP } format;

typedef struct {
  z_stream z;
  format format;
  int magic_seen; /* How much of gzip's two first bytes UNZIP has found */
  bool reads_one_member;
  uint32_t dictionary_length;
  uint8_t dictionary[];
} stream;

static int integer(JSContext *context, JSValue value) {
  int32_t number = 0;
  JS_ToInt32(context, &number, value);
  return number;
}

static stream *stream_of(JSContext *context, JSValue buffer) {
  size_t size = 0;
  return (stream *)(void *)JS_GetArrayBuffer(context, &size, buffer);
}

static bool compresses(const stream *flow) {
  return flow->format == DEFLATE || flow->format == GZIP || flow->format == DEFLATE_RAW;
}

static void *allocate(void *context, unsigned count, unsigned size) {
  void *block = js_mallocz(context, (size_t)count * size);
  if (!block)
    lc_engine_out_of_memory(lc_engine_of(context));
  return block;
}

static void release(void *context, void *block) {
  js_free(context, block);
}

static void release_stream(JSRuntime *runtime, void *opaque G_GNUC_UNUSED, void *block) {
  stream *flow = block;
  (compresses(flow) ? deflateEnd : inflateEnd)(&flow->z);
  js_free_rt(runtime, flow);
}

/* gzip has no dictionaries, and a stream with zlib's header asks for its own. */
static int preset_dictionary(stream *flow) {
  if (flow->dictionary_length > 0 && (flow->format == DEFLATE || flow->format == DEFLATE_RAW))
    return deflateSetDictionary(&flow->z, flow->dictionary, flow->dictionary_length);
  if (flow->dictionary_length > 0 && flow->format == INFLATE_RAW)
    return inflateSetDictionary(&flow->z, flow->dictionary, flow->dictionary_length);
  return Z_OK;
}

static void require_ok(JSContext *context, int status) {
  if (status != Z_OK)
    lc_engine_stop(lc_engine_of(context), LC_END_UNDECIDED,
                   "a failure to set up a zlib stream is not modelled");
}

/* zlib takes the kind of header from the number of bits. */
static int window_code(format kind, int bits) {
  if (kind == DEFLATE_RAW || kind == INFLATE_RAW)
    return -bits;
  return bits + (kind == UNZIP ? 32 : kind == GZIP || kind == GUNZIP ? 16 : 0);
}

/* (format, windowBits, level, memLevel, strategy, dictionary, readsOneMember) */
LC_HOST_FUNCTION(open_stream) {
  size_t length = 0;
  const uint8_t *dictionary = lc_host_bytes(context, argv[5], &length);
  stream *flow = allocate(context, 1, (unsigned)(sizeof *flow + length));
  flow->z = (z_stream){.zalloc = allocate, .zfree = release, .opaque = context};
  flow->format = (format)integer(context, argv[0]);
  flow->reads_one_member = JS_ToBool(context, argv[6]);
  flow->dictionary_length = (uint32_t)length;
  memcpy(flow->dictionary, dictionary, length);
  int bits = window_code(flow->format, integer(context, argv[1]));
  require_ok(context, compresses(flow)
                          ? deflateInit2(&flow->z, integer(context, argv[2]), Z_DEFLATED, bits,
                                         integer(context, argv[3]), integer(context, argv[4]))
                          : inflateInit2(&flow->z, bits));
  require_ok(context, preset_dictionary(flow));
  return JS_NewArrayBuffer(context, (uint8_t *)flow, sizeof *flow, release_stream, NULL, false);
}

static int restart(stream *flow) {
  int status = flow->format == UNZIP ? Z_OK
               : compresses(flow)    ? deflateReset(&flow->z)
                                     : inflateReset(&flow->z);
  return status == Z_OK ? preset_dictionary(flow) : status;
}

LC_HOST_FUNCTION(reset_stream) {
  require_ok(context, restart(stream_of(context, argv[0])));
  return JS_UNDEFINED;
}

/* (stream, level, strategy). Node has flushed the stream, so this writes nothing. */
LC_HOST_FUNCTION(tune_stream) {
  stream *flow = stream_of(context, argv[0]);
  uint8_t room[16];
  flow->z.next_out = room;
  flow->z.avail_out = sizeof room;
  if (flow->format == DEFLATE || flow->format == DEFLATE_RAW)
    require_ok(context,
               deflateParams(&flow->z, integer(context, argv[1]), integer(context, argv[2])));
  require_ok(context, flow->z.avail_out == sizeof room ? Z_OK : Z_BUF_ERROR);
  flow->z.next_out = NULL;
  return JS_UNDEFINED;
}

static void detect_format(stream *flow) {
  static const uint8_t magic[] = {0x1f, 0x8b};
  for (unsigned i = 0; flow->format == UNZIP && i < flow->z.avail_in; i++) {
    if (flow->z.next_in[i] != magic[flow->magic_seen])
      flow->format = INFLATE;
    else if (++flow->magic_seen == sizeof magic)
      flow->format = GUNZIP;
  }
}

static int expand(stream *flow, int flush) {
  z_stream *z = &flow->z;
  detect_format(flow);
  int status = inflate(z, flush);
  if (status == Z_NEED_DICT && flow->dictionary_length > 0 &&
      inflateSetDictionary(z, flow->dictionary, flow->dictionary_length) == Z_OK)
    status = inflate(z, flush);
  /* What follows a member of a gzip file is another one, unless it begins with a zero. */
  while (status == Z_STREAM_END && flow->format == GUNZIP && !flow->reads_one_member &&
         z->avail_in > 0 && *z->next_in != 0) {
    restart(flow);
    status = inflate(z, flush);
  }
  return status;
}

/* Node's words for what went wrong, or NULL. */
static const char *complaint(const stream *flow, int status, int flush) {
  bool goes_on = status == Z_OK || status == Z_BUF_ERROR;
  if (status == Z_STREAM_END || (goes_on && (flush != Z_FINISH || flow->z.avail_out == 0)))
    return NULL;
  if (flow->z.msg)
    return flow->z.msg;
  if (status == Z_NEED_DICT)
    return flow->dictionary_length > 0 ? "Bad dictionary" : "Missing dictionary";
  return goes_on ? "unexpected end of file" : "zlib error";
}

/* (stream, flush, input, output, pads) gives [room left, input left, status, complaint]. With
 * `pads`, an empty block comes before the input. */
LC_HOST_FUNCTION(run_stream) {
  stream *flow = stream_of(context, argv[0]);
  z_stream *z = &flow->z;
  int flush = integer(context, argv[1]);
  size_t given = 0;
  size_t room = 0;
  z->next_in = (uint8_t *)lc_host_bytes(context, argv[2], &given);
  z->next_out = (uint8_t *)lc_host_bytes(context, argv[3], &room);
  z->avail_in = 0;
  z->avail_out = (unsigned)room;
  if (JS_ToBool(context, argv[4]))
    deflate(z, Z_PARTIAL_FLUSH);
  z->avail_in = (unsigned)given;
  int status = !compresses(flow) ? expand(flow, flush) : z->avail_out ? deflate(z, flush) : Z_OK;
  const char *message = complaint(flow, status, flush);
  JSValue parts[] = {JS_NewUint32(context, z->avail_out), JS_NewUint32(context, z->avail_in),
                     JS_NewInt32(context, status),
                     message ? JS_NewString(context, message) : JS_UNDEFINED};
  z->next_in = z->next_out = NULL;
  z->avail_in = 0;
  return lc_new_array(context, parts, G_N_ELEMENTS(parts));
}

LC_HOST_FUNCTION(checksum) {
  size_t length = 0;
  const uint8_t *bytes = lc_host_bytes(context, argv[0], &length);
  uint32_t start = (uint32_t)integer(context, argv[1]);
  return JS_NewUint32(context, (uint32_t)crc32_z(start, bytes, length));
}

void lc_bind_zlib(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("openStream", 7, open_stream);
  LC_HOST_EXPORT("resetStream", 1, reset_stream);
  LC_HOST_EXPORT("tuneStream", 3, tune_stream);
  LC_HOST_EXPORT("runStream", 5, run_stream);
  LC_HOST_EXPORT("checksum", 2, checksum);
}
