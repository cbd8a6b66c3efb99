/* llhttp, for http_parser.js. A parser is an ArrayBuffer, and reports to a function.
 *
 * The releases of Node have other versions of llhttp than this one, and each is strict about other
 * things. They agree on well-formed messages, but for three changes in llhttp 9 that are made here
 * too. So each line is checked before llhttp sees it, and any other puts the run in doubt. */
#include "native.h"

#include <llhttp.h>
#include <string.h>

/* As http_parser.js has them. */
typedef enum { BEGIN, URL, STATUS, FIELD, VALUE, HEAD, BODY, END } event;

/* What the next byte belongs to. */
typedef enum { FIRST_LINE, FIELDS, CONTENT, CHUNK_SIZE, CHUNK, CHUNK_END, CLOSED } part;

enum { MOST_EXTENSION_BYTES = 16384, METHOD_QUERY = 46 };

/* llhttp's `header_state` after the names Content-Length and Transfer-Encoding */
enum { NAMES_LENGTH = 2, NAMES_CODING = 3 };

typedef struct {
  llhttp_t http;
  uint64_t most_header_bytes, header_bytes, extension_bytes;
  bool is_version_9;
  bool is_query;
  bool is_in_coding; /* The latest field is Transfer-Encoding. */
  part part;
  /* Of the line so far: its last byte or 0, and how many of the bytes that divide it have come. */
  uint8_t previous, divisions;
  uint32_t word_length;
} parser;

/* One call of parse(). */
typedef struct {
  JSContext *context;
  JSValue listener;
  bool threw;
} call;

static void doubt(JSContext *context) {
  lc_engine_of(context)->run->doubt =
      "how this release parses a malformed or unusual HTTP message is not modelled";
}

/* Lines that every version reads alike */

static bool fits_first_line(parser *state, uint8_t byte) {
  bool is_request = state->http.type == HTTP_REQUEST;
  uint32_t at = state->word_length++;
  if (state->divisions == (is_request ? 2 : 0)) {
    bool is_over = at == strlen("HTTP/1.1");
    if (is_over)
      state->divisions++, state->word_length = 0;
    return is_over   ? byte == (is_request ? '\r' : ' ')
           : at == 7 ? byte == '0' || byte == '1'
                     : at < 7 && byte == (uint8_t) "HTTP/1."[at];
  }
  if (!is_request && state->divisions == 1)
    return at < 3 ? g_ascii_isdigit(byte) : at > 3 || byte == ' ' || byte == '\r';
  if (byte == ' ')
    state->divisions++, state->word_length = 0;
  return byte == ' ' ? at > 0 : byte != '\r' && byte < 0x80;
}

static bool fits_line(parser *state, uint8_t byte) {
  if (byte == '\n' || state->previous == '\r')
    return byte == '\n' && state->previous == '\r';
  if (byte == '\r' && !state->previous)
    return state->part != CHUNK_SIZE;
  if (g_ascii_iscntrl(byte) && byte != '\r')
    return false;
  switch (state->part) {
  case FIRST_LINE:
    return fits_first_line(state, byte);
  case FIELDS:
    state->divisions |= byte == ':';
    return state->divisions ? state->previous : byte != ' ' && byte != '\r';
  case CHUNK_SIZE:
    return g_ascii_isalnum(byte) || byte == '-' || byte == '_' ||
           (strchr(";=\r", byte) && g_ascii_isalnum(state->previous));
  default:
    return false;
  }
}

/* llhttp's callbacks */

static parser *parser_of(llhttp_t *http) {
  return (parser *)http;
}

/* Takes `value`. Returns what the listener does, or -1 if it throws. */
static int tell(llhttp_t *http, event kind, JSValue value) {
  call *current = http->data;
  JSValue arguments[] = {JS_NewInt32(current->context, (int32_t)kind), value};
  JSValue result = JS_Call(current->context, current->listener, JS_UNDEFINED, 2, arguments);
  JS_FreeValue(current->context, value);
  current->threw |= JS_IsException(result);
  return current->threw                           ? -1
         : JS_VALUE_GET_TAG(result) == JS_TAG_INT ? JS_VALUE_GET_INT(result)
                                                  : 0;
}

static JSContext *context_of(const llhttp_t *http) {
  return ((const call *)http->data)->context;
}

/* Each byte is a character. */
static int tell_text(llhttp_t *http, event kind, const char *at, size_t length) {
  parser *state = parser_of(http);
  state->header_bytes += length;
  JSContext *context = context_of(http);
  GString *text = g_string_truncate(lc_engine_of(context)->scratch, 0);
  for (size_t i = 0; i < length; i++)
    g_string_append_unichar(text, (uint8_t)at[i]);
  if (state->header_bytes < state->most_header_bytes &&
      tell(http, kind, JS_NewStringLen(context, text->str, text->len)) == 0)
    return 0;
  llhttp_set_error_reason(http, "HPE_HEADER_OVERFLOW:Header overflow");
  return HPE_USER;
}

static int on_url(llhttp_t *http, const char *at, size_t length) {
  if (http->method > HTTP_SOURCE) /* Those of RTSP, and the preface of HTTP/2 */
    doubt(context_of(http));
  return tell_text(http, URL, at, length);
}

static int on_status(llhttp_t *http, const char *at, size_t length) {
  return tell_text(http, STATUS, at, length);
}

static int on_field(llhttp_t *http, const char *at, size_t length) {
  return tell_text(http, FIELD, at, length);
}

/* Versions differ on a message whose length is given in more than one way. */
static int on_field_end(llhttp_t *http) {
  bool is_coding = parser_of(http)->is_in_coding = http->header_state == NAMES_CODING;
  if ((is_coding || http->header_state == NAMES_LENGTH) &&
      http->flags & (F_CONTENT_LENGTH | F_TRANSFER_ENCODING))
    doubt(context_of(http));
  return 0;
}

static int on_value(llhttp_t *http, const char *at, size_t length) {
  if (length == 0 && parser_of(http)->is_in_coding)
    doubt(context_of(http));
  return tell_text(http, VALUE, at, length);
}

static int on_begin(llhttp_t *http) {
  return tell(http, BEGIN, JS_UNDEFINED);
}

static int on_head(llhttp_t *http) {
  parser *state = parser_of(http);
  JSContext *context = context_of(http);
  bool is_chunked = http->flags & F_CHUNKED;
  if ((http->flags & F_TRANSFER_ENCODING && !is_chunked) ||
      (http->status_code == 101 && !http->upgrade))
    doubt(context);
  state->header_bytes = 0;
  state->part = is_chunked ? CHUNK_SIZE : CONTENT;
  JSValue facts[] = {JS_NewInt32(context, http->http_major),
                     JS_NewInt32(context, http->http_minor),
                     JS_NewInt32(context, state->is_query ? METHOD_QUERY : http->method),
                     JS_NewInt32(context, http->status_code),
                     JS_NewBool(context, http->upgrade),
                     JS_NewBool(context, llhttp_should_keep_alive(http))};
  int verdict = tell(http, HEAD, lc_new_array(context, facts, G_N_ELEMENTS(facts)));
  int status = http->status_code;
  bool has_no_body = (status >= 100 && status <= 103) || status == 204 || status == 304;
  return verdict == 0 && has_no_body && state->is_version_9 ? 1 : verdict;
}

/* Node may run ticks after each piece of a body, so parse() returns there. */
static int on_body(llhttp_t *http, const char *at, size_t length) {
  if (length == 0)
    return 0;
  JSValue bytes = JS_NewArrayBufferCopy(context_of(http), (const uint8_t *)at, length);
  if (parser_of(http)->part == CHUNK && http->content_length == 0)
    parser_of(http)->part = CHUNK_END;
  return tell(http, BODY, bytes) < 0 ? -1 : HPE_PAUSED;
}

static int on_extension(llhttp_t *http, const char *at G_GNUC_UNUSED, size_t length) {
  parser *state = parser_of(http);
  state->extension_bytes += length;
  if (state->extension_bytes > MOST_EXTENSION_BYTES / 2)
    doubt(context_of(http)); /* llhttp 6 counts the separators too. */
  if (state->extension_bytes <= MOST_EXTENSION_BYTES)
    return 0;
  llhttp_set_error_reason(http, "HPE_CHUNK_EXTENSIONS_OVERFLOW:Chunk extensions overflow");
  return HPE_USER;
}

static int on_chunk(llhttp_t *http) {
  parser *state = parser_of(http);
  state->header_bytes = state->extension_bytes = 0;
  state->part = http->content_length > 0 ? CHUNK : FIELDS;
  return 0;
}

static int on_chunk_end(llhttp_t *http) {
  parser_of(http)->header_bytes = 0;
  parser_of(http)->part = CHUNK_SIZE;
  return 0;
}

static int on_end(llhttp_t *http) {
  parser *state = parser_of(http);
  state->part = llhttp_should_keep_alive(http) || http->upgrade ? FIRST_LINE : CLOSED;
  state->is_query = state->is_in_coding = false;
  return tell(http, END, JS_UNDEFINED);
}

static const llhttp_settings_t settings = {.on_message_begin = on_begin,
                                           .on_url = on_url,
                                           .on_status = on_status,
                                           .on_header_field = on_field,
                                           .on_header_field_complete = on_field_end,
                                           .on_header_value = on_value,
                                           .on_headers_complete = on_head,
                                           .on_body = on_body,
                                           .on_chunk_extension_name = on_extension,
                                           .on_chunk_extension_value = on_extension,
                                           .on_chunk_header = on_chunk,
                                           .on_chunk_complete = on_chunk_end,
                                           .on_message_complete = on_end};

/* Feeding llhttp */

/* Each of these takes some of the bytes from `at` to `end`, and returns where it has stopped. */
static const char *feed(parser *state, const char *at, const char *end) {
  return llhttp_execute(&state->http, at, (size_t)(end - at)) ? state->http.error_pos : end;
}

static const char *feed_line(parser *state, const char *at, const char *end) {
  const char *newline = memchr(at, '\n', (size_t)(end - at));
  end = newline ? newline + 1 : end;
  bool is_fresh = state->part == FIRST_LINE && !state->previous;
  bool fits = true;
  for (const char *each = at; each < end; state->previous = (uint8_t)*each++)
    fits &= fits_line(state, (uint8_t)*each);
  if (newline && state->part == FIRST_LINE && state->divisions)
    state->part = FIELDS;
  if (newline)
    state->previous = state->divisions = 0, state->word_length = 0;
  /* No method begins with a small letter, so such a line fails at once. */
  if (!fits && !(is_fresh && state->http.type == HTTP_REQUEST && g_ascii_islower(*at)))
    doubt(context_of(&state->http));
  /* This version lacks the method QUERY, and treats MERGE as later ones treat that. */
  if (is_fresh && state->is_version_9 && state->http.type == HTTP_REQUEST && end - at > 5 &&
      memcmp(at, "QUERY", 5) == 0) {
    state->is_query = true;
    llhttp_execute(&state->http, "MERGE", 5);
    at += 5;
  }
  return feed(state, at, end);
}

/* Older versions ignore what follows the last message of a connection. */
static const char *feed_surplus(parser *state, const char *at, const char *end) {
  while (at < end && (*at == '\r' || *at == '\n' || !state->is_version_9))
    at++;
  if (at == end)
    return end;
  state->http.error = HPE_CLOSED_CONNECTION;
  state->http.reason = "Data after `Connection: close`";
  return at + 1;
}

static const char *feed_all(parser *state, const char *at, const char *end) {
  at = feed(state, at, at); /* The end of a message may be due, after a pause in its body. */
  while (at < end && state->http.error == HPE_OK) {
    if (state->part == CLOSED && !(state->http.lenient_flags & LENIENT_KEEP_ALIVE))
      at = feed_surplus(state, at, end);
    else if (state->part == CONTENT || state->part == CHUNK)
      at = feed(state, at, end);
    else
      at = feed_line(state, at, end);
  }
  return at;
}

/* Whether every version gives this error, at the same place and in the same words. */
static bool is_certain(const parser *state, llhttp_errno_t error, const char *at) {
  return error == HPE_USER || error == HPE_INVALID_EOF_STATE || error == HPE_CLOSED_CONNECTION ||
         (error == HPE_INVALID_METHOD && g_ascii_islower(*at) && !state->is_query);
}

/* (parser, listener, bytes or undefined at the end of the stream, offset) gives
 * [offset, whether it has paused after a piece of a body, an error's code, its reason]. */
LC_HOST_FUNCTION(parse) {
  size_t length = 0;
  parser *state = (parser *)(void *)JS_GetArrayBuffer(context, &length, argv[0]);
  llhttp_t *http = &state->http;
  call current = {context, argv[1], false};
  bool is_end = JS_IsUndefined(argv[2]);
  if (http->data)
    lc_engine_stop(lc_engine_of(context), LC_END_UNDECIDED,
                   "a call of an HTTP parser from its own callback is not modelled");
  const char *bytes = is_end ? "" : (const char *)lc_host_bytes(context, argv[2], &length);
  const char *at = bytes + (is_end ? 0 : JS_VALUE_GET_INT(argv[3]));
  http->data = &current;
  if (!is_end && http->error != HPE_OK)
    doubt(context); /* Node then computes an offset from two unrelated addresses. */
  else if (!is_end)
    at = feed_all(state, at, bytes + length);
  llhttp_errno_t error = is_end ? llhttp_finish(http) : llhttp_get_errno(http);
  bool has_paused = error == HPE_PAUSED;
  bool has_failed = error != HPE_OK && !has_paused && error != HPE_PAUSED_UPGRADE;
  llhttp_resume(http);
  llhttp_resume_after_upgrade(http);
  /* Addresses would keep equal states apart. llhttp only asks whether a span is open. */
  http->data = NULL;
  http->error_pos = NULL;
  http->_span_pos0 = http->_span_pos0 ? (void *)&settings : NULL;
  if (current.threw)
    return JS_EXCEPTION;
  if (has_failed && !is_certain(state, error, at))
    doubt(context);
  JSValue parts[] = {JS_NewInt64(context, at - bytes), JS_NewBool(context, has_paused),
                     JS_UNDEFINED, JS_UNDEFINED};
  if (has_failed && !http->upgrade) {
    const char *colon = error == HPE_USER ? strchr(http->reason, ':') : NULL;
    parts[2] = colon ? JS_NewStringLen(context, http->reason, (size_t)(colon - http->reason))
                     : JS_NewString(context, llhttp_errno_name(error));
    parts[3] = JS_NewString(context, colon ? colon + 1 : http->reason);
  }
  return lc_new_array(context, parts, G_N_ELEMENTS(parts));
}

/* (type, the limit on a head's bytes, Node's flags of leniency, whether its llhttp is 9) */
LC_HOST_FUNCTION(new_parser) {
  parser state;
  memset(&state, 0, sizeof state);
  int32_t type = 0;
  int32_t leniency = 0;
  JS_ToInt32(context, &type, argv[0]);
  JS_ToIndex(context, &state.most_header_bytes, argv[1]);
  JS_ToInt32(context, &leniency, argv[2]);
  state.is_version_9 = JS_ToBool(context, argv[3]);
  llhttp_init(&state.http, (llhttp_type_t)type, &settings);
  /* Node numbers the flags that this version has as llhttp does. The last is for values alone. */
  state.http.lenient_flags = (uint8_t)((leniency & 0x1f) | (leniency >> 10 & LENIENT_HEADERS));
  if (leniency)
    doubt(context);
  return JS_NewArrayBufferCopy(context, (const uint8_t *)&state, sizeof state);
}

void lc_bind_http_parser(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("newParser", 4, new_parser);
  LC_HOST_EXPORT("parse", 4, parse);
}
