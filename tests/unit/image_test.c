/* An engine must give the same answers whether it finishes booting, loads an image at the address
 * where that was made, or has to move one. */
#include "engine/image/image.h"

#include <criterion/criterion.h>
#include <sys/prctl.h>

static bool has_booted_images = true;

/* The linker sends the engine's calls of lc_image_find() to the second of these. */
typedef const lc_image *finder(const lc_image_file *, const lc_profile *, lc_boot_stage);
finder real_find __asm__("__real_lc_image_find");
finder find_if_wanted __asm__("__wrap_lc_image_find");

const lc_image *find_if_wanted(const lc_image_file *file, const lc_profile *profile,
                               lc_boot_stage stage) {
  return has_booted_images || stage != LC_ENGINE_BOOTED ? real_find(file, profile, stage) : NULL;
}

static const char *const programs[] = {
    "cases/timers/adjacent-delays-race.cjs", "tests/programs/builtins/members.cjs",
    "tests/programs/library/console.cjs",    "tests/programs/library/inspect.cjs",
    "tests/programs/library/releases.cjs",   "tests/programs/image/weak-set.cjs",
    "tests/programs/sockets/http.mjs"};

static const char *const releases[] = {"10", "16", "18", "20.20.2", "26"};

static lc_oracle *oracle_for(const char *program, const char *node, lc_mistake mistake) {
  g_autofree char *path = g_build_filename(SOURCE_DIRECTORY, program, NULL);
  lc_options options = {.path = path, .limits.seconds = 60, .mistake = mistake};
  cr_assert_null(lc_release_parse(node, NULL, &options.release));
  g_autofree char *error = NULL;
  return lc_oracle_new(&options, &error);
}

/* All that a listing tells, and for which other releases it holds. */
static void describe(GString *text, lc_oracle *oracle) {
  lc_listing listing = lc_oracle_list(oracle, (lc_scope){.calm_only = true});
  g_string_append_printf(text, "%s\n", listing.reason ? listing.reason : "complete");
  for (size_t i = 0; i < listing.count; i++)
    g_string_append_printf(text, "%s(exit %d)\n", listing.outcomes[i].output,
                           listing.outcomes[i].exit_code);
  size_t count = 0;
  const lc_release *others = lc_releases(&count);
  for (size_t i = 0; i < count; i++)
    g_string_append_c(text, lc_oracle_speaks_for(oracle, &others[i]) ? '+' : '-');
}

static void *all_answers(void *unused G_GNUC_UNUSED) {
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    for (size_t j = 0; j < G_N_ELEMENTS(releases); j++) {
      lc_oracle *oracle = oracle_for(programs[i], releases[j],
                                     j == 2 ? LC_MISTAKE_TICKS_AS_MICROTASKS : LC_MISTAKE_NONE);
      if (oracle)
        describe(text, oracle);
      lc_oracle_free(oracle);
    }
  }
  return g_string_free(text, FALSE);
}

Test(image, gives_the_answers_of_a_boot) {
  g_autofree char *loaded = all_answers(NULL);
  has_booted_images = false;
  g_autofree char *booted = all_answers(NULL);
  cr_assert_str_eq(loaded, booted);
}

Test(image, gives_the_same_answers_copied_and_mapped) {
  g_autofree char *copied = all_answers(NULL);
  cr_assert_eq(prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0), 0);
  g_autofree char *mapped = all_answers(NULL);
  cr_assert_str_eq(mapped, copied);
}

Test(image, gives_the_same_answers_elsewhere_and_on_several_threads) {
  g_autofree char *at_home = all_answers(NULL);
  lc_oracle *occupant = oracle_for(programs[0], "22", LC_MISTAKE_NONE);
  GThread *threads[] = {g_thread_new(NULL, all_answers, NULL),
                        g_thread_new(NULL, all_answers, NULL)};
  for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
    g_autofree char *moved = g_thread_join(threads[i]);
    cr_expect_str_eq(moved, at_home);
  }
  lc_oracle_free(occupant);
}

/* The boot notes in a WeakSet that process.env is no proxy, and WeakSets hash by address. */
Test(image, finds_object_keys_after_a_move) {
  lc_oracle *occupant = oracle_for(programs[0], "22", LC_MISTAKE_NONE);
  lc_oracle *moved = oracle_for("tests/programs/image/weak-set.cjs", "22", LC_MISTAKE_NONE);
  lc_listing listing = lc_oracle_list(moved, (lc_scope){.calm_only = true});
  cr_assert_eq(listing.count, 1);
  cr_expect_str_eq(listing.outcomes[0].output, "false\n");
  lc_oracle_free(moved);
  lc_oracle_free(occupant);
}
