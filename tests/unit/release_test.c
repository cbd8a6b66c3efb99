#include "oracle.h"

#include <criterion/criterion.h>

static lc_release parsed(const char *node, const char *libuv) {
  lc_release release;
  cr_assert_null(lc_release_parse(node, libuv, &release), "%s", node);
  return release;
}

Test(release, a_major_means_its_newest_known_release) {
  cr_assert_str_eq(parsed("20", NULL).node, "20.20.2");
  cr_assert_str_eq(parsed("v20.2.0", NULL).node, "20.2.0");
  cr_assert_str_eq(parsed("22.0.0-nightly2024", NULL).node, "22.0.0");
}

Test(release, a_major_stops_at_the_last_release_whose_library_is_pinned) {
  cr_assert_str_eq(parsed("18", NULL).node, "18.20.8");
  cr_assert_str_eq(parsed("22", NULL).node, "22.22.3");
  cr_assert_str_eq(parsed("22.24", NULL).node, "22.24.0");
}

Test(release, libuv_is_the_bundled_one_unless_given) {
  cr_assert_str_eq(parsed("18.18.0", NULL).libuv, "1.46.0");
  cr_assert_str_eq(parsed("18.18.1", NULL).libuv, "1.44.2");
  cr_assert_str_eq(parsed("18", "1.52.1").libuv, "1.52.1");
}

Test(release, one_past_the_table_says_so) {
  cr_assert(parsed("99", NULL).newer_than_known);
  cr_assert_not(parsed("26", NULL).newer_than_known);
}

Test(release, nonsense_is_refused) {
  const char *const versions[] = {"", "8", "22.", "22.x", "1.2.3.4", "-22", "99999999999999999999"};
  lc_release release;
  for (size_t i = 0; i < sizeof versions / sizeof *versions; i++)
    cr_assert_not_null(lc_release_parse(versions[i], NULL, &release), "%s", versions[i]);
}

Test(release, ranges_include_both_ends) {
  cr_assert_eq(lc_version_within("22.17.1", "-22.17"), 1);
  cr_assert_eq(lc_version_within("22.18.0", "-22.17"), 0);
  cr_assert_eq(lc_version_within("24.99.0", "20.3.0-24"), 1);
  cr_assert_eq(lc_version_within("20.2.9", "20.3.0-24"), 0);
  cr_assert_eq(lc_version_within("22.0.0", "24-22"), -1);
  cr_assert_eq(lc_version_within("22.0.0", "-"), -1);
  cr_assert_eq(lc_version_within("22.0.0", "20-"), 1);
  cr_assert_eq(lc_version_within("22.9.0", "18-20,22.9-"), 1);
  cr_assert_eq(lc_version_within("22.8.0", "18-20,22.9-"), 0);
  cr_assert_eq(lc_version_within("18.0.0", "18,"), -1);
  cr_assert_eq(lc_version_within("22.0.0", "20- 22"), -1);
  cr_assert_eq(lc_version_within("22.0.0", "20-100000"), -1);
}
