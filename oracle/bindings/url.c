/* Gives url.js the parser of url_parser.c. */
#include "encodings.h"
#include "native.h"
#include "url_parser.h"

#include <string.h>

/* Where the parts lie in the text of a URL, as the library reads it from `urlComponents`. */
typedef struct {
  uint32_t scheme_end, user_end, host_start, host_end, port, path, query, fragment, kind;
} positions;

static uint32_t append_part(GString *href, const char *mark, const char *part) {
  uint32_t start = (uint32_t)href->len;
  if (part)
    g_string_append(g_string_append(href, mark), part);
  return part ? start : UINT32_MAX;
}

static positions write_url(GString *href, const lc_url *url) {
  positions at = {.port = (uint32_t)url->port, .kind = url->kind};
  append_part(href, url->scheme, ":");
  at.scheme_end = (uint32_t)href->len;
  append_part(href, "//", url->host ? url->user : NULL);
  at.user_end = (uint32_t)href->len;
  append_part(href, ":", *url->password ? url->password : NULL);
  at.host_start = (uint32_t)href->len;
  append_part(href, *url->user || *url->password ? "@" : "", url->host);
  at.host_end = (uint32_t)href->len;
  if (url->port >= 0)
    g_string_append_printf(href, ":%d", url->port);
  at.path = append_part(href, "", url->path);
  at.query = append_part(href, "?", url->query);
  at.fragment = append_part(href, "#", url->fragment);
  return at;
}

static const char *text_of(JSContext *context, lc_url_parser *parser, JSValue string) {
  lc_memory text = lc_bytes_from_text(context, string, LC_UTF8);
  if (memchr(text.at, '\0', text.length))
    parser->unknown = "a NUL in a URL";
  return g_string_chunk_insert(parser->texts, (const char *)text.at);
}

/* Parses a URL. It then resolves a text against that, if there is one, or sets a part to it.
 * Takes: the array for the positions, `encodes_caret`, the URL, the text, and the part. */
LC_HOST_FUNCTION(compute) {
  lc_memory target = lc_memory_of(context, argv[0]);
  lc_url_parser parser = {g_string_chunk_new(256), JS_ToBool(context, argv[1]), NULL};
  lc_url url;
  bool is_valid = lc_url_parse(&parser, text_of(context, &parser, argv[2]), NULL, &url);
  if (is_valid && !JS_IsUndefined(argv[3])) {
    const char *text = text_of(context, &parser, argv[3]);
    lc_url base = url;
    is_valid = JS_IsUndefined(argv[4]) ? lc_url_parse(&parser, text, &base, &url)
                                       : lc_url_set(&parser, &url, JS_VALUE_GET_INT(argv[4]), text);
  }
  GString *href = g_string_truncate(lc_engine_of(context)->scratch, 0);
  if (is_valid) {
    positions at = write_url(href, &url);
    memcpy(target.at, &at, MIN(target.length, sizeof at));
  }
  g_string_chunk_free(parser.texts);
  if (parser.unknown)
    lc_unmodelled(context, parser.unknown);
  return is_valid ? JS_NewStringLen(context, href->str, href->len) : JS_UNDEFINED;
}

void lc_bind_url(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("compute", 5, compute);
}
