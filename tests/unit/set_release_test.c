/* An oracle that goes from release to release must answer as a new one does for each. */
#include "oracle.h"

#include <criterion/criterion.h>
#include <glib.h>

static char *describe(lc_oracle *oracle) {
  GString *text = g_string_new(NULL);
  lc_listing listing = lc_oracle_list(oracle, (lc_scope){.max_lag_ms = LC_ANY_LAG});
  g_string_append_printf(text, "%s\n", listing.reason ? listing.reason : "complete");
  for (const lc_outcome *each = listing.outcomes; each < listing.outcomes + listing.count; each++)
    g_string_append_printf(text, "%s(lag %d, uncertain %d)\n", each->output, each->lag_ms,
                           each->uncertain);
  for (const char *const *api = lc_oracle_apis(oracle); *api; api++)
    g_string_append_printf(text, "%s ", *api);
  g_string_append_printf(text, "\nanswer %d", lc_oracle_judge(oracle, "wrong\n", 6, 0).answer);
  return g_string_free(text, FALSE);
}

/* Returns the answer of both. */
static char *compare_on(lc_oracle *moved, const lc_options *options) {
  char *error = NULL;
  lc_oracle *fresh = lc_oracle_new(options, &error);
  cr_assert(fresh && lc_oracle_set_release(moved, &options->release, &error));
  char *expected = describe(fresh);
  g_autofree char *found = describe(moved);
  cr_assert(g_str_equal(found, expected), "%s:\n%s\n\n%s", options->release.node, found, expected);
  lc_oracle_free(fresh);
  return expected;
}

static void compare_on_every_release(const char *program) {
  g_autofree char *path = g_build_filename(SOURCE_DIRECTORY, program, NULL);
  size_t count = 0;
  const lc_release *releases = lc_releases(&count);
  lc_options options = {path, releases[count - 1], LC_CALM_LAG_MS, .limits.seconds = 60};
  char *error = NULL;
  lc_oracle *moved = lc_oracle_new(&options, &error);
  g_autoptr(GHashTable) answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (size_t i = 0; i < count; i++) {
    options.release = releases[i];
    g_hash_table_add(answers, compare_on(moved, &options));
  }
  lc_oracle_free(moved);
  cr_assert_gt(g_hash_table_size(answers), 1);
}

Test(set_release, follows_a_change_in_the_loop) {
  compare_on_every_release("cases/ticks/between-timers.cjs");
}

Test(set_release, keeps_a_deviation_to_its_own_releases) {
  compare_on_every_release("tests/programs/switches/deviations.cjs");
}

Test(set_release, can_go_on_after_a_release_that_refuses_the_program) {
  lc_options options = {.path = SOURCE_DIRECTORY "/tests/programs/switches/detected-module.js"};
  lc_release refusing;
  lc_release_parse("22", NULL, &options.release);
  lc_release_parse("18", NULL, &refusing);
  g_autofree char *error = NULL;
  lc_oracle *oracle = lc_oracle_new(&options, &error);
  cr_assert_not(lc_oracle_set_release(oracle, &refusing, &error));
  cr_assert_not_null(strstr(error, "syntax error"));
  cr_assert(lc_oracle_set_release(oracle, &options.release, &error));
  cr_assert_eq(lc_oracle_judge(oracle, "a module\n", 9, 0).answer, LC_ALLOWED);
  lc_oracle_free(oracle);
}
