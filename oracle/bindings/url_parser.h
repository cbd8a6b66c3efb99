/* The URL Standard of the WHATWG, which Node takes from Ada. This has the part on which the
 * releases agree, and leaves out international domain names and the drive letters of Windows. */
#ifndef LOOPCHECK_BINDINGS_URL_PARSER_H
#define LOOPCHECK_BINDINGS_URL_PARSER_H

#include <glib.h>
#include <stdbool.h>

/* In Ada's order. */
typedef enum { LC_HTTP, LC_NOT_SPECIAL, LC_HTTPS, LC_WS, LC_FTP, LC_WSS, LC_FILE } lc_scheme;

/* Each part is percent-encoded. `host`, `query` and `fragment` are NULL if there is none. */
typedef struct {
  const char *scheme, *user, *password, *host, *path, *query, *fragment;
  lc_scheme kind;
  int port; /* Or -1 */
  bool has_opaque_path;
} lc_url;

typedef struct {
  GStringChunk *texts; /* Holds every part. */
  bool encodes_caret;  /* In a path */
  const char *unknown; /* What was met that is not modelled. The result is then worthless. */
} lc_url_parser;

/* The setters of URL, as Node numbers them. */
typedef enum {
  LC_URL_PROTOCOL,
  LC_URL_HOST,
  LC_URL_HOSTNAME,
  LC_URL_PORT,
  LC_URL_USERNAME,
  LC_URL_PASSWORD,
  LC_URL_PATHNAME,
  LC_URL_SEARCH,
  LC_URL_HASH,
  LC_URL_HREF,
} lc_url_part;

/* Each returns whether the text is valid. `base` may be NULL. */
bool lc_url_parse(lc_url_parser *parser, const char *text, const lc_url *base, lc_url *url);
bool lc_url_set(lc_url_parser *parser, lc_url *url, lc_url_part part, const char *text);

#endif
