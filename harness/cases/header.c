#include "harness/cases/header.h"

#include <string.h>

#include "runner/error.h"
#include "runner/fields.h"

#define DEFAULT_NODE_RANGE "18-"
#define RELEASES_OF_ANY "18-"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"
#define MAX_EXIT_CODE 255

/* Ranges */

static bool within(const char *version, const char *range) {
  return !range || lc_version_within(version, range) == 1;
}

bool range_holds(const Range *range, const lc_release *release) {
  if (strcmp(release->node, "any") != 0)
    return within(release->node, range->node) && within(release->libuv, range->libuv);
  size_t count;
  const lc_release *releases = lc_releases(&count);
  for (size_t i = 0; i < count; i++)
    if (within(releases[i].node, RELEASES_OF_ANY) && range_holds(range, &releases[i]))
      return true;
  return false;
}

static void range_clear(Range *range) {
  g_free(range->node);
  g_free(range->libuv);
}

/* Words. Each function takes what it recognises from the front of `*text`, with any blanks. */

static void skip(const char **text, size_t length) {
  *text += length;
  *text += strspn(*text, " \t");
  while (g_str_has_prefix(*text, NO_BREAK_SPACE))
    *text += strlen(NO_BREAK_SPACE) + strspn(*text + strlen(NO_BREAK_SPACE), " \t");
}

static bool take_word(const char **text, const char *word) {
  if (!g_str_has_prefix(*text, word) || g_ascii_isalnum((*text)[strlen(word)]))
    return false;
  skip(text, strlen(word));
  return true;
}

static bool take_comma(const char **text) {
  if (**text != ',')
    return false;
  skip(text, 1);
  return true;
}

static char *take_token(const char **text) {
  char *token = g_strndup(*text, strcspn(*text, " \t,"));
  skip(text, strlen(token));
  return token;
}

static bool expected(const char *what, const char *text, GError **error) {
  if (!*text)
    return fail(error, "expected %s at the end of the line", what);
  return fail(error, "expected %s, but found '%.40s'", what, text);
}

static bool take_string(const char **text, json_t *lines, GError **error) {
  json_error_t state;
  int flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL;
  json_t *line = **text == '"' ? json_loads(*text, flags, &state) : NULL;
  if (!line)
    return expected("a JSON string", *text, error);
  json_array_append_new(lines, line);
  skip(text, state.position);
  if (memchr(json_string_value(line), '\n', json_string_length(line)))
    return fail(error, "a string stands for one line, so it cannot hold \\n");
  return true;
}

static bool take_range(const char **text, char **range, GError **error) {
  if (*range)
    return fail(error, "the range is given twice");
  const char *start = *text;
  *range = g_strndup(*text, strcspn(*text, " \t"));
  skip(text, strlen(*range));
  if (!**range || lc_version_within("1.0.0", *range) < 0)
    return expected("a range such as 18-, -22.17 or 20.3.0-24", start, error);
  return true;
}

static bool take_names(const char **text, json_t *names, GError **error) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  do {
    char *name = take_token(text);
    if (!g_hash_table_add(seen, name))
      return fail(error, "'%s' is listed twice", name);
    if (!*name)
      return expected("a name", *text, error);
    json_array_append_new(names, text_from(name));
  } while (take_comma(text));
  return true;
}

/* Claims */

static bool take_pattern(const char **text, Claim *claim, GError **error) {
  claim->calmly = take_word(text, "calmly");
  if (take_word(text, "prints"))
    return take_string(text, claim->lines, error);
  claim->exact = take_word(text, "output");
  if (**text != '"')
    return claim->exact || expected("a JSON string, 'prints' or 'output'", *text, error);
  do {
    if (!take_string(text, claim->lines, error))
      return false;
  } while (claim->exact ? take_comma(text) : take_word(text, "before"));
  return claim->exact || json_array_size(claim->lines) > 1 || expected("'before'", *text, error);
}

static bool take_exit_code(const char **text, Claim *claim, GError **error) {
  const char *start = *text;
  g_autofree char *digits = take_token(text);
  guint64 code;
  if (!g_ascii_string_to_unsigned(digits, 10, 0, MAX_EXIT_CODE, &code, NULL))
    return expected("an exit code from 0 to 255", start, error);
  claim->exit_code = (int)code;
  return true;
}

static bool take_claim(const char **text, Claim *claim, GError **error) {
  if (!(claim->kind == CLAIM_EXIT ? take_exit_code : take_pattern)(text, claim, error))
    return false;
  while (take_word(text, "on")) {
    char **range = take_word(text, "node")    ? &claim->range.node
                   : take_word(text, "libuv") ? &claim->range.libuv
                                              : NULL;
    if (!range)
      return expected("'node' or 'libuv'", *text, error);
    if (!take_range(text, range, error))
      return false;
  }
  claim->without_io_uring = take_word(text, "without");
  return !claim->without_io_uring || take_word(text, "io_uring") ||
         expected("'io_uring'", *text, error);
}

static void claim_clear(void *data) {
  Claim *claim = data;
  range_clear(&claim->range);
  json_decref(claim->lines);
}

/* Lines */

static bool take_value(Header *header, const char *key, const char **text, int line,
                       GError **error) {
  static const char *const claim_keys[] = {"always", "sometimes", "never", "exit"};
  for (ClaimKind kind = 0; kind < G_N_ELEMENTS(claim_keys); kind++) {
    if (strcmp(key, claim_keys[kind]) != 0)
      continue;
    Claim claim = {.kind = kind, .line = line, .lines = json_array()};
    bool taken = take_claim(text, &claim, error);
    g_array_append_val(header->claims, claim);
    return taken;
  }
  if (strcmp(key, "title") == 0 && !header->title) {
    header->title = g_strdup(*text);
    skip(text, strlen(*text));
    return *header->title || fail(error, "the title is empty");
  }
  if (strcmp(key, "rules") == 0 && !header->rules_line) {
    header->rules_line = line;
    return take_names(text, header->rules, error);
  }
  if (strcmp(key, "needs") == 0 && json_array_size(header->needs) == 0)
    return take_names(text, header->needs, error);
  if (strcmp(key, "node") == 0)
    return take_range(text, &header->range.node, error);
  if (strcmp(key, "libuv") == 0)
    return take_range(text, &header->range.libuv, error);
  if (g_strv_contains((const char *[]){"title", "rules", "needs", NULL}, key))
    return fail(error, "'%s' is given twice", key);
  return fail(error,
              "unknown key '%s'; a header has title, rules, needs, node, libuv, always, sometimes, "
              "never and exit, and other comments follow it after a blank line",
              key);
}

/* Splits "// key: value", leaving `*text` at the value. Returns NULL for any other line. */
static char *take_key(const char **text) {
  if (!g_str_has_prefix(*text, "//"))
    return NULL;
  skip(text, 2);
  const char *key = *text;
  size_t length = strspn(key, G_CSET_a_2_z G_CSET_A_2_Z "-_");
  if (length == 0 || key[length] != ':')
    return NULL;
  skip(text, length + 1);
  return g_strndup(key, length);
}

/* A line ends in LF, CR or both, as it does for JavaScript. */
static char *take_line(const char **source, const char *end) {
  const char *stop = *source;
  while (stop < end && *stop != '\n' && *stop != '\r')
    stop++;
  char *line = g_strndup(*source, stop - *source);
  bool is_pair = end - stop >= 2 && memcmp(stop, "\r\n", 2) == 0;
  *source = stop + (stop < end) + is_pair;
  return g_strstrip(line);
}

static Header *header_new(void) {
  Header *header = g_new(Header, 1);
  *header = (Header){.rules = json_array(),
                     .needs = json_array(),
                     .claims = g_array_new(FALSE, FALSE, sizeof(Claim))};
  g_array_set_clear_func(header->claims, claim_clear);
  return header;
}

void header_free(Header *header) {
  g_free(header->title);
  json_decref(header->rules);
  json_decref(header->needs);
  range_clear(&header->range);
  g_array_unref(header->claims);
  g_free(header);
}

/* Moves to the first comment, and says whether it is a title. `*number` follows the lines. */
static bool find_title(const char **source, const char *end, int *number) {
  size_t mark = strlen(BYTE_ORDER_MARK);
  if ((size_t)(end - *source) >= mark && memcmp(*source, BYTE_ORDER_MARK, mark) == 0)
    *source += mark;
  for (const char *next = *source; next < end; *source = next, ++*number) {
    g_autofree char *line = take_line(&next, end);
    if (!*line || (*number == 1 && g_str_has_prefix(line, "#!")))
      continue;
    const char *text = line;
    g_autofree char *key = take_key(&text);
    return g_strcmp0(key, "title") == 0;
  }
  return false;
}

static bool take_lines(Header *header, const char *source, const char *end, int title_line,
                       GError **error) {
  for (int number = title_line; source < end; number++) {
    g_autofree char *line = take_line(&source, end);
    const char *text = line;
    g_autofree char *key = take_key(&text);
    if (!key)
      break;
    if (!take_value(header, key, &text, number, error) ||
        (*text && !expected("the end of the line", text, error))) {
      g_prefix_error(error, "%d: ", number);
      return false;
    }
  }
  if (!header->range.node)
    header->range.node = g_strdup(DEFAULT_NODE_RANGE);
  return header->rules_line || fail(error, "%d: the header has no 'rules:' line", title_line);
}

bool header_parse(const char *source, size_t length, Header **header, GError **error) {
  const char *end = source + length;
  int title_line = 1;
  *header = find_title(&source, end, &title_line) ? header_new() : NULL;
  if (!*header || take_lines(*header, source, end, title_line, error))
    return true;
  g_clear_pointer(header, header_free);
  return false;
}
