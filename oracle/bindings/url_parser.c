#include "url_parser.h"

#include <arpa/inet.h>
#include <stdint.h>
#include <string.h>

/* What each part encodes, besides the controls and all that is not ASCII. */
#define IN_FRAGMENT " \"<>`"
#define IN_QUERY " \"#<>"
#define IN_PATH IN_QUERY "?`{}"
#define IN_USER IN_PATH "/:;=@[\\]^|"

static const struct {
  char name[6];
  int port;
} schemes[] = {{"http", 80}, {"", -1},     {"https", 443}, {"ws", 80},
               {"ftp", 21},  {"wss", 443}, {"file", -1}};

static char *copy(lc_url_parser *parser, const char *text, size_t length) {
  return g_string_chunk_insert_len(parser->texts, text, (gssize)length);
}

static char *keep(lc_url_parser *parser, GString *text) {
  char *kept = copy(parser, text->str, text->len);
  g_string_free(text, true);
  return kept;
}

static bool give_up(lc_url_parser *parser, const char *what) {
  parser->unknown = what;
  return false;
}

static const char *encode(lc_url_parser *parser, const char *text, const char *also) {
  GString *encoded = g_string_new("");
  for (; *text; text++)
    if (!g_ascii_isprint(*text) || strchr(also, *text))
      g_string_append_printf(encoded, "%%%02X", (unsigned char)*text);
    else
      g_string_append_c(encoded, *text);
  return keep(parser, encoded);
}

static char *without_breaks(lc_url_parser *parser, const char *text) {
  GString *rest = g_string_new("");
  for (; *text; text++)
    if (!strchr("\t\n\r", *text))
      g_string_append_c(rest, *text);
  return keep(parser, rest);
}

/* Ends the text at the first `mark`, and returns what follows that, or NULL. */
static char *split_at(char *text, char mark) {
  char *found = strchr(text, mark);
  if (found)
    *found++ = '\0';
  return found;
}

static bool is_special(const lc_url *url) {
  return url->kind != LC_NOT_SPECIAL;
}

static const char *slashes_of(const lc_url *url) {
  return is_special(url) ? "/\\" : "/";
}

/* Takes the scheme and its colon off the text, if it begins with one. */
static bool take_scheme(char **text, lc_url *url) {
  char *end = *text + strspn(*text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-.");
  if (!g_ascii_isalpha(**text) || *end != ':')
    return false;
  *end = '\0';
  for (char *at = *text; *at; at++)
    *at = g_ascii_tolower(*at);
  url->scheme = *text;
  url->kind = LC_NOT_SPECIAL;
  for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++)
    if (strcmp(schemes[i].name, *text) == 0)
      url->kind = (lc_scheme)i;
  *text = end + 1;
  return true;
}

/* The longest run of zeros is left out. inet_ntop() would also write some in the manner of IPv4. */
static const char *ipv6_host(lc_url_parser *parser, const char *text) {
  uint16_t groups[8];
  size_t length = strlen(text);
  if (text[length - 1] != ']' ||
      inet_pton(AF_INET6, copy(parser, text + 1, length - 2), groups) < 1)
    return NULL;
  int gap = -1;
  int gap_length = 1;
  for (int i = 0, run = 0; i < 8; i++) {
    run = groups[i] ? 0 : run + 1;
    if (run > gap_length) {
      gap = i + 1 - run;
      gap_length = run;
    }
  }
  GString *host = g_string_new("[");
  for (int i = 0; i < 8; i += i == gap ? gap_length : 1)
    if (i == gap)
      g_string_append(host, i == 0 ? "::" : ":");
    else
      g_string_append_printf(host, i < 7 ? "%x:" : "%x", ntohs(groups[i]));
  return keep(parser, g_string_append_c(host, ']'));
}

/* Such a domain must be an address of IPv4. */
static bool ends_in_number(const char *domain) {
  const char *end = strchr(domain, '\0') - g_str_has_suffix(domain, ".");
  const char *label = end;
  while (label > domain && label[-1] != '.')
    label--;
  if (g_str_has_prefix(label, "0x"))
    return label + 2 + strspn(label + 2, G_CSET_DIGITS "abcdef") == end;
  return label < end && label + strspn(label, G_CSET_DIGITS) == end;
}

static const char *domain_host(lc_url_parser *parser, const char *text) {
  char *domain = copy(parser, text, strlen(text));
  for (char *at = domain; *at; at++)
    *at = g_ascii_tolower(*at);
  if (!g_str_is_ascii(domain) || strstr(domain, "xn-") || strchr(domain, '%'))
    give_up(parser, "an international or encoded domain name");
  for (const char *at = domain; *at; at++)
    if (g_ascii_iscntrl(*at))
      return NULL;
  uint32_t address = 0;
  if (ends_in_number(domain) && inet_pton(AF_INET, domain, &address) < 1)
    give_up(parser, "an address in a URL that is not four decimal numbers");
  return domain;
}

static bool set_host(lc_url_parser *parser, lc_url *url, const char *text) {
  if (*text == '[')
    url->host = ipv6_host(parser, text);
  else if (strpbrk(text, " #/:<>?@[\\]^|") || (!*text && is_special(url) && url->kind != LC_FILE))
    return false;
  else
    url->host = is_special(url) ? domain_host(parser, text) : encode(parser, text, "");
  if (url->kind == LC_FILE && g_strcmp0(url->host, "localhost") == 0)
    url->host = "";
  return url->host != NULL;
}

static bool set_port(lc_url *url, const char *digits) {
  guint64 port = 0;
  if (*digits && !g_ascii_string_to_unsigned(digits, 10, 0, UINT16_MAX, &port, NULL))
    return false;
  url->port = !*digits || (int)port == schemes[url->kind].port ? -1 : (int)port;
  return true;
}

static bool set_host_and_port(lc_url_parser *parser, lc_url *url, char *text) {
  char *bracket = *text == '[' ? strchr(text, ']') : NULL;
  const char *port = split_at(bracket ? bracket : text, ':');
  if (port && (!*text || url->kind == LC_FILE || !set_port(url, port)))
    return false;
  return set_host(parser, url, text);
}

static bool set_authority(lc_url_parser *parser, lc_url *url, char *text) {
  char *sign = strrchr(text, '@');
  if (!sign || url->kind == LC_FILE)
    return set_host_and_port(parser, url, text);
  *sign = '\0';
  const char *password = split_at(text, ':');
  url->user = encode(parser, text, IN_USER);
  url->password = encode(parser, password ? password : "", IN_USER);
  return sign[1] && set_host_and_port(parser, url, sign + 1);
}

/* 1 for "." and 2 for "..", even if encoded. Any other segment gives another number. */
static int count_dots(const char *segment) {
  int count = 0;
  for (; *segment; count++) {
    if (*segment != '.' && g_ascii_strncasecmp(segment, "%2e", 3) != 0)
      return 0;
    segment += *segment == '.' ? 1 : 3;
  }
  return count;
}

static bool begins_with_drive(const char *text) {
  return g_ascii_isalpha(text[0]) && (text[1] == ':' || text[1] == '|');
}

static void drop_segment(GString *path) {
  const char *slash = strrchr(path->str, '/');
  g_string_truncate(path, slash ? (size_t)(slash - path->str) : 0);
}

/* Follows a relative path from the folder of the URL's own. */
static void follow_path(lc_url_parser *parser, lc_url *url, const char *text) {
  GString *path = g_string_new(url->path);
  drop_segment(path);
  for (bool is_last = false; !is_last; text++) {
    size_t length = strcspn(text, slashes_of(url));
    const char *segment = copy(parser, text, length);
    if (url->kind == LC_FILE && path->len == 0 && begins_with_drive(segment))
      give_up(parser, "a drive letter in a URL");
    text += length;
    is_last = !*text;
    int dots = count_dots(segment);
    if (dots == 2 && !is_special(url) && (!path->len || !strchr(path->str + 1, '/')))
      give_up(parser, "going up to the root in a URL whose scheme is not special");
    if (dots == 2)
      drop_segment(path);
    if (dots != 1 && dots != 2)
      g_string_append_printf(
          path, "/%s", encode(parser, segment, parser->encodes_caret ? IN_PATH "^" : IN_PATH));
    else if (is_last)
      g_string_append_c(path, '/');
  }
  url->path = keep(parser, path);
  if (!url->host && g_str_has_prefix(url->path, "//"))
    give_up(parser, "a URL that has no host, and a path that begins with two slashes");
}

static void set_path(lc_url_parser *parser, lc_url *url, const char *text) {
  url->path = "";
  if (*text || is_special(url))
    follow_path(parser, url, text + (strspn(text, slashes_of(url)) > 0));
}

static void set_query(lc_url_parser *parser, lc_url *url, const char *text) {
  url->query = text ? encode(parser, text, is_special(url) ? IN_QUERY "'" : IN_QUERY) : NULL;
}

/* What lies between the scheme and the query. `base` has the same scheme, or is NULL. */
static bool parse_place(lc_url_parser *parser, char *text, const lc_url *base, lc_url *url) {
  size_t slashes = strspn(text, slashes_of(url));
  bool needs_host = is_special(url) && url->kind != LC_FILE;
  if (url->kind == LC_FILE && begins_with_drive(text + slashes))
    return give_up(parser, "a drive letter in a URL");
  if (slashes >= 2 || (needs_host && !base)) {
    text += needs_host ? slashes : 2;
    size_t length = strcspn(text, slashes_of(url));
    if (!set_authority(parser, url, copy(parser, text, length)))
      return false;
    set_path(parser, url, text + length);
  } else if (base) {
    *url = *base;
    if (*text)
      url->query = NULL;
    if (*text)
      (slashes ? set_path : follow_path)(parser, url, text);
  } else if (slashes || url->kind == LC_FILE) {
    url->host = url->kind == LC_FILE ? "" : NULL;
    set_path(parser, url, text);
  } else if (g_str_has_suffix(text, " ")) {
    return give_up(parser, "an opaque path that ends in a space");
  } else {
    url->has_opaque_path = true;
    url->path = encode(parser, text, "");
  }
  return true;
}

bool lc_url_parse(lc_url_parser *parser, const char *text, const lc_url *base, lc_url *url) {
  char *rest = without_breaks(parser, text);
  while (*rest && (unsigned char)*rest <= ' ')
    rest++;
  for (char *end = strchr(rest, '\0'); end > rest && (unsigned char)end[-1] <= ' ';)
    *--end = '\0';
  const char *fragment = split_at(rest, '#');
  const char *query = split_at(rest, '?');

  *url = (lc_url){.user = "", .password = "", .port = -1};
  if (take_scheme(&rest, url)) {
    if (base && (!is_special(url) || base->kind != url->kind))
      base = NULL;
  } else if (!base) {
    return false;
  } else if (base->has_opaque_path && (*rest || query || !fragment)) {
    return fragment ? give_up(parser, "a reference from a URL whose path is opaque") : false;
  } else {
    url->scheme = base->scheme;
    url->kind = base->kind;
  }
  if (!parse_place(parser, rest, base, url))
    return false;
  if (query)
    set_query(parser, url, query);
  url->fragment = fragment ? encode(parser, fragment, IN_FRAGMENT) : NULL;
  return true;
}

/* Ada has changed what a setter keeps of a value that is partly wrong, so those are left out. */
static bool set_place(lc_url_parser *parser, lc_url *url, lc_url_part part, char *text) {
  const char *odd = "setting a part of a URL to an unusual value";
  if (!url->host || !*url->host)
    return url->has_opaque_path ? false : give_up(parser, odd);
  if (part == LC_URL_PORT)
    return (url->kind != LC_FILE && set_port(url, text)) || give_up(parser, odd);
  if (!*text || g_str_has_suffix(text, ":") ||
      (part == LC_URL_HOSTNAME && *text != '[' && strchr(text, ':')))
    return give_up(parser, odd);
  return (part == LC_URL_HOST ? set_host_and_port(parser, url, text)
                              : set_host(parser, url, text)) ||
         give_up(parser, odd);
}

static bool set_scheme(lc_url_parser *parser, lc_url *url, const char *text) {
  char *rest = keep(parser, g_string_append_c(g_string_new(text), ':'));
  bool was_special = is_special(url);
  bool was_file = url->kind == LC_FILE;
  if (!take_scheme(&rest, url) || is_special(url) != was_special)
    return false;
  if (url->port == schemes[url->kind].port)
    url->port = -1;
  return !(was_file || url->kind == LC_FILE) || give_up(parser, "a change to or from a file URL");
}

bool lc_url_set(lc_url_parser *parser, lc_url *url, lc_url_part part, const char *text) {
  char *bare = without_breaks(parser, text);
  if (strcmp(bare, text) != 0 && part != LC_URL_PATHNAME)
    return give_up(parser, "setting a part of a URL to a value with a line break or a tab");
  switch (part) {
  case LC_URL_PROTOCOL:
    return set_scheme(parser, url, bare);
  case LC_URL_USERNAME:
  case LC_URL_PASSWORD:
    *(part == LC_URL_USERNAME ? &url->user : &url->password) = encode(parser, text, IN_USER);
    return url->host && *url->host && url->kind != LC_FILE;
  case LC_URL_PATHNAME:
    if (!*bare && !is_special(url))
      return give_up(parser, "emptying the path of a URL whose scheme is not special");
    if (!url->has_opaque_path)
      set_path(parser, url, bare);
    return !url->has_opaque_path;
  case LC_URL_SEARCH:
    set_query(parser, url, *text ? text + (*text == '?') : NULL);
    return true;
  case LC_URL_HASH:
    url->fragment = *text ? encode(parser, text + (*text == '#'), IN_FRAGMENT) : NULL;
    return true;
  case LC_URL_HREF:
    return lc_url_parse(parser, text, NULL, url);
  default:
    return set_place(parser, url, part, bare);
  }
}
