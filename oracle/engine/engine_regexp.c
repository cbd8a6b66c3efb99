/* Where QuickJS's regular expressions are not those of the release: their syntax is that of ES2025,
 * and their version of Unicode is its own. It compiles each one, literal or not, with lre_compile,
 * and runs it with lre_exec. The build wraps both. */
#include "host.h"

#include <string.h>

/* From QuickJS's libregexp.h, which is not installed. */
enum { FLAG_UNICODE = 1 << 4, FLAG_INDICES = 1 << 6, FLAG_UNICODE_SETS = 1 << 8 };

/* Compiled code begins with 16 bits of flags. The last is spare, and marks a use of \p or \P. */
enum { MARK_BYTE = 1, USES_PROPERTY = 0x80 };

static bool uses_property(const char *at, const char *end, int flags) {
  for (; flags & (FLAG_UNICODE | FLAG_UNICODE_SETS) && at + 1 < end; at++)
    if (*at == '\\' && g_ascii_tolower(*++at) == 'p')
      return true;
  return false;
}

static bool is_ascii(const uint8_t *text, int length, bool is_wide) {
  for (int i = 0; i < length; i++)
    if ((is_wide ? ((const uint16_t *)(const void *)text)[i] : text[i]) > 0x7f)
      return false;
  return true;
}

/* The '(' of the next group at or after `at`, or NULL. */
static const char *next_group(const char *at, const char *end) {
  for (bool in_class = false; at < end; at++) {
    if (*at == '\\')
      at++;
    else if (*at == '[' || *at == ']')
      in_class = *at == '[';
    else if (*at == '(' && !in_class)
      return at;
  }
  return NULL;
}

/* Whether a group has modifiers, as (?i:a) does, or the name of a later group. */
static bool has_es2025_group(const char *pattern, const char *end) {
  for (const char *group = pattern; (group = next_group(group, end)); group++) {
    if (group[1] != '?' || group[2] == '\0')
      continue;
    if (strchr("ims-", group[2]))
      return true;
    if (group[2] != '<' || strchr("=!", group[3]))
      continue;
    size_t length = strcspn(group, ">") + 1;
    for (const char *later = group + 1; (later = next_group(later, end)); later++)
      if (strncmp(group, later, length) == 0)
        return true;
  }
  return false;
}

static bool is_newer_than_release(lc_profile *profile, const char *pattern, size_t length,
                                  int flags) {
  return (flags & FLAG_INDICES && !lc_has(profile, LC_regexp_indices)) ||
         (flags & FLAG_UNICODE_SETS && !lc_has(profile, LC_regexp_sets)) ||
         (has_es2025_group(pattern, pattern + length) && !lc_has(profile, LC_regexp_modifiers));
}

/* Whether V8 may accept what QuickJS has refused with this message. */
static bool is_limit(const char *message) {
  return g_str_has_prefix(message, "too many") || strcmp(message, "stack overflow") == 0 ||
         strcmp(message, "unknown unicode script") == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
uint8_t *__real_lre_compile(int *size, char *message, int message_size, const char *pattern,
                            size_t length, int flags, void *context);
uint8_t *__wrap_lre_compile(int *size, char *message, int message_size, const char *pattern,
                            size_t length, int flags, void *context);

uint8_t *__wrap_lre_compile(int *size, char *message, int message_size, const char *pattern,
                            size_t length, int flags, void *context) {
  uint8_t *code = __real_lre_compile(size, message, message_size, pattern, length, flags, context);
  lc_engine *engine = lc_engine_watched();
  if (!engine)
    return code;
  if (code && uses_property(pattern, pattern + length, flags))
    code[MARK_BYTE] |= USES_PROPERTY;
  if (!code && is_limit(message))
    lc_engine_stop(engine, LC_END_UNDECIDED,
                   lc_program_text(engine->program,
                                   "the oracle's engine cannot compile a regular expression (%s)",
                                   message));
  if (!code || !is_newer_than_release(engine->profile, pattern, length, flags))
    return code;
  /* Releases differ in whether they refuse a literal when they parse it or when they reach it. */
  if (engine->run->compiling > 0)
    lc_engine_stop(engine, LC_END_UNDECIDED,
                   "a regular expression that is newer than the release is not modelled");
  js_free(context, code);
  g_strlcpy(message, "newer than the release", (size_t)message_size);
  return NULL;
}

int __real_lre_exec(uint8_t **captures, const uint8_t *code, const uint8_t *text, int start,
                    int length, int is_wide, void *context);
int __wrap_lre_exec(uint8_t **captures, const uint8_t *code, const uint8_t *text, int start,
                    int length, int is_wide, void *context);

/* Every version of Unicode changes the properties of old characters too. */
int __wrap_lre_exec(uint8_t **captures, const uint8_t *code, const uint8_t *text, int start,
                    int length, int is_wide, void *context) {
  if (code[MARK_BYTE] & USES_PROPERTY && !is_ascii(text, length, is_wide))
    lc_engine_of(context)->run->doubt =
        "the program may depend on the version of Unicode in a regular expression";
  return __real_lre_exec(captures, code, text, start, length, is_wide, context);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
