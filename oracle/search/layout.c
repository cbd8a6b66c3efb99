#include "layout.h"

#include <stdbool.h>
#include <string.h>

typedef enum { END, PUNCTUATION, STRING, WORD } token_kind;

/* Splits a text into tokens. The members after `end` describe the last one read. */
typedef struct {
  const char *at;
  const char *end;
  token_kind kind;
  bool begins_member; /* It follows an opening brace or a comma. */
  GString *value;     /* Of a string: its characters, without quotes or escapes */
  const char *space;
  size_t space_length; /* The white space before it */
} scanner;

static bool is_one_of(const scanner *self, const char *at, const char *set) {
  return at < self->end && *at != '\0' && strchr(set, *at);
}

static bool starts_with(const scanner *self, const char *at, const char *prefix) {
  return (size_t)(self->end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

static const char *skip_space(const scanner *self, const char *at) {
  while (is_one_of(self, at, " \t\n"))
    at++;
  return at;
}

/* Appends the character that an escape stands for. `at` follows the backslash. */
static const char *read_escape(scanner *self, const char *at) {
  static const char letters[] = "bfnrtv0";
  static const char meanings[] = "\b\f\n\r\t\v\0";
  int digits = *at == 'x' ? 2 : *at == 'u' ? 4 : 0;
  if (digits == 0) {
    bool is_letter = is_one_of(self, at, letters);
    g_string_append_c(self->value, is_letter ? meanings[strchr(letters, *at) - letters] : *at);
    return at + 1;
  }
  gunichar code = 0;
  for (at++; digits > 0 && at < self->end && g_ascii_isxdigit(*at); digits--)
    code = 16 * code + (gunichar)g_ascii_xdigit_value(*at++);
  g_string_append_unichar(self->value, code);
  return at;
}

/* Appends the characters of a quoted string. Returns its end, or NULL if its line does not close
 * it. */
static const char *read_quoted(scanner *self, const char *at) {
  char quote = *at++;
  while (at < self->end && *at != quote && *at != '\n') {
    if (*at == '\\' && at + 1 < self->end)
      at = read_escape(self, at + 1);
    else
      g_string_append_c(self->value, *at++);
  }
  return at < self->end && *at == quote ? at + 1 : NULL;
}

/* A long string is printed in pieces, each but the last with " +" at the end of its line. */
static const char *read_string(scanner *self) {
  const char *at = read_quoted(self, self->at);
  while (at && starts_with(self, at, " +\n") && is_one_of(self, skip_space(self, at + 2), "'\"`"))
    at = read_quoted(self, skip_space(self, at + 2));
  return at;
}

/* A regular expression and a symbol's description may hold punctuation that is not layout. Returns
 * the end of one that begins here, or NULL. */
static const char *end_of_verbatim(const scanner *self) {
  bool is_symbol = starts_with(self, self->at, "Symbol(");
  if (!is_symbol && *self->at != '/')
    return NULL;
  bool in_class = false;
  for (const char *at = self->at + 1; at < self->end && *at != '\n'; at++) {
    if (is_symbol ? *at == ')' : *at == '/' && !in_class)
      return at + 1;
    in_class = *at == '[' || (in_class && *at != ']');
    at += !is_symbol && *at == '\\' && at + 1 < self->end;
  }
  return NULL;
}

/* Returns the end of the punctuation that begins at `at`, or NULL. The bar is console.table's. */
static const char *end_of_punctuation(const scanner *self, const char *at) {
  if (is_one_of(self, at, "{}[],:"))
    return at + 1;
  return starts_with(self, at, "=>")  ? at + 2
         : starts_with(self, at, "│") ? at + strlen("│")
                                      : NULL;
}

/* As the colons of a date are */
static bool is_within_time(const scanner *self, const char *at) {
  return *at == ':' && is_one_of(self, at - 1, G_CSET_DIGITS) &&
         is_one_of(self, at + 1, G_CSET_DIGITS) && memchr(self->at, 'T', (size_t)(at - self->at));
}

static const char *end_of_word(const scanner *self) {
  const char *at = self->at + 1;
  while (at < self->end && !is_one_of(self, at, " \t\n'\"`") &&
         (!end_of_punctuation(self, at) || is_within_time(self, at)))
    at++;
  return at;
}

static void take(scanner *self, token_kind kind, const char *end) {
  self->kind = kind;
  g_string_append_len(g_string_truncate(self->value, 0), self->at, end - self->at);
  self->at = end;
}

static void advance(scanner *self) {
  bool follows_member = self->kind != PUNCTUATION || strchr("]}", *self->value->str);
  self->begins_member = self->kind == PUNCTUATION && strchr("{,", *self->value->str);
  self->space = self->at;
  self->at = skip_space(self, self->at);
  self->space_length = (size_t)(self->at - self->space);
  if (follows_member && is_one_of(self, self->at, ",") &&
      is_one_of(self, skip_space(self, self->at + 1), "]}"))
    self->at = skip_space(self, self->at + 1);

  const char *end = NULL;
  g_string_truncate(self->value, 0);
  if (self->at == self->end) {
    self->kind = END;
  } else if ((end = end_of_punctuation(self, self->at))) {
    take(self, PUNCTUATION, end);
  } else if (is_one_of(self, self->at, "'\"`") && (end = read_string(self))) {
    self->kind = STRING;
    self->at = end;
  } else {
    end = end_of_verbatim(self);
    take(self, WORD, end ? end : end_of_word(self));
  }
}

static bool is_punctuation(const scanner *self, const char *mark) {
  return self->kind == PUNCTUATION && strcmp(self->value->str, mark) == 0;
}

/* A property's key is a string with or without its quotes. A map's key, before "=>", is not. */
static bool is_key(const scanner *self) {
  return self->begins_member && (self->kind == WORD || self->kind == STRING) &&
         is_one_of(self, self->at, ":") && !g_str_has_prefix(self->value->str, "Symbol(");
}

static bool tokens_agree(const scanner *node, const scanner *other, bool follows_punctuation) {
  if (is_punctuation(node, "=>") && is_punctuation(other, ":"))
    return true;
  bool space_is_free = follows_punctuation || node->kind == PUNCTUATION;
  return (node->kind == other->kind || (is_key(node) && is_key(other))) &&
         g_string_equal(node->value, other->value) &&
         (space_is_free || (node->space_length == other->space_length &&
                            memcmp(node->space, other->space, node->space_length) == 0));
}

gssize lc_layout_match(const char *object, size_t length, const char *text, size_t available) {
  g_autoptr(GString) ours = g_string_new(NULL);
  g_autoptr(GString) theirs = g_string_new(NULL);
  scanner node = {object, object + length, END, false, ours, object, 0};
  scanner other = {text, text + available, END, false, theirs, text, 0};
  if (skip_space(&other, text) != text && skip_space(&node, object) == object)
    return -1;
  for (;;) {
    bool follows_punctuation = node.kind == PUNCTUATION;
    advance(&node);
    if (node.kind == END)
      return other.at - text;
    advance(&other);
    if (!tokens_agree(&node, &other, follows_punctuation))
      return -1;
  }
}
