/* Turns each switch over alone, and expects other outcomes of the program that stands for it. */
#include "model/profile.h"

#include <criterion/criterion.h>

static const char *const names[] = {
#define SWITCH(name, subject, on, unknown, meaning) #name,
#include "model/switches.def"
#undef SWITCH
};

static const struct {
  const char *node;
  const char *path;
  const char *flags[3];
} shown_by[LC_SWITCH_COUNT] = {
#define SHOWN_UNDER(name, node, path, ...)                                                         \
  [LC_##name] = {node, SOURCE_DIRECTORY "/" path, {__VA_ARGS__}},
#define SHOWN_BY(name, node, path) SHOWN_UNDER(name, node, path, NULL)
#include "switch_cases.def"
#undef SHOWN_BY
#undef SHOWN_UNDER
};

static lc_switch turned = LC_SWITCH_COUNT;

/* The linker sends the oracle's calls of lc_profile_of() to the second of these. */
lc_profile real_profile_of(const lc_release *release) __asm__("__real_lc_profile_of");
lc_profile turned_profile_of(const lc_release *release) __asm__("__wrap_lc_profile_of");

lc_profile turned_profile_of(const lc_release *release) {
  lc_profile profile = real_profile_of(release);
  if (turned != LC_SWITCH_COUNT)
    profile.on[turned] = !profile.on[turned];
  return profile;
}

/* Returns NULL if the program is refused or undecided. */
static char *outcomes_of(lc_switch which) {
  lc_options options = {
      .path = shown_by[which].path, .limits.seconds = 60, .setup.flags = shown_by[which].flags};
  cr_assert_null(lc_release_parse(shown_by[which].node, NULL, &options.release));
  g_autofree char *error = NULL;
  lc_oracle *oracle = lc_oracle_new(&options, &error);
  if (!oracle)
    return NULL;
  lc_listing listing = lc_oracle_list(oracle, (lc_scope){.max_lag_ms = LC_ANY_LAG});
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < listing.count; i++)
    g_string_append_printf(text, "%s(exit %d)\n", listing.outcomes[i].output,
                           listing.outcomes[i].exit_code);
  lc_oracle_free(oracle);
  return g_string_free(text, !listing.complete);
}

Test(switches, each_changes_the_outcomes_of_its_program) {
  for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++) {
    cr_assert_not_null(shown_by[which].path, "%s has no row in switch_cases.def", names[which]);
    turned = LC_SWITCH_COUNT;
    g_autofree char *usual = outcomes_of(which);
    cr_assert_not_null(usual, "%s is not decided", shown_by[which].path);
    turned = which;
    g_autofree char *other = outcomes_of(which);
    cr_expect(g_strcmp0(usual, other) != 0, "%s does not show %s", shown_by[which].path,
              names[which]);
  }
}
