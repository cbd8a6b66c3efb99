#include <criterion/criterion.h>
#include <string.h>

#include "harness/support/text.h"
#include "runner/fields.h"

#define SEED 1
#define ROUNDS 2000

/* Mostly the bytes that are hard: NUL, controls, and pieces of UTF-8 sequences. */
static GString *random_bytes(GRand *random) {
  static const char hard[] = "\0\n\033\"\\a \xC3\xA9\xE2\x80\xAE\xED\xA0\xF0\x9F\xFF\xC2\x9B";
  GString *bytes = g_string_new(NULL);
  for (int left = g_rand_int_range(random, 0, 12); left > 0; left--)
    g_string_append_c(bytes, hard[g_rand_int_range(random, 0, sizeof hard - 1)]);
  return bytes;
}

Test(bytes, survive_a_trip_through_json) {
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(GString) bytes = random_bytes(random);
    json_auto_t *sent = json_object();
    field_set_bytes(sent, "stdout", bytes->str, bytes->len);
    g_autofree char *text = json_dumps(sent, 0);
    json_auto_t *received = json_loads(text, JSON_ALLOW_NUL, NULL);
    g_autoptr(GString) back = field_bytes(received, "stdout");
    cr_assert(g_string_equal(bytes, back), "%s", text);
  }
}

Test(bytes, that_look_alike_as_text_are_different_outcomes) {
  json_auto_t *a = json_object();
  json_auto_t *b = json_object();
  field_set_bytes(a, "stdout", "\xFF", 1);
  field_set_bytes(b, "stdout", "\xFE", 1);
  cr_assert_str_eq(field_text(a, "stdout"), field_text(b, "stdout"));
  cr_assert_not(same_outcome(a, b));
  cr_assert(same_outcome(a, a));
}

Test(bytes, are_shown_as_valid_text_without_controls) {
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(GString) bytes = random_bytes(random);
    g_autoptr(GString) shown = g_string_new(NULL);
    append_visible(shown, bytes->str, bytes->len);
    cr_assert(g_utf8_validate_len(shown->str, shown->len, NULL));
    for (const char *at = shown->str; *at; at = g_utf8_next_char(at))
      cr_assert_not(g_unichar_iscntrl(g_utf8_get_char(at)) || g_utf8_get_char(at) == 0x202E);
  }
}

Test(bytes, come_back_from_a_shell_word) {
  const char *words[] = {"plain", "two words", "it's", "$(x) `y` *", "", "é"};
  g_autoptr(GString) command = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    append_shell_word(command, words[i]);
  cr_assert_str_eq(command->str, "plain 'two words' 'it'\\''s' '$(x) `y` *' '' 'é'");
}
