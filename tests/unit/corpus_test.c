/* Replays the fuzzer's seeds, and each input that it has found a fault with. A file's name begins
 * with the parser that must accept it, or with "rejected". */
#include <criterion/criterion.h>
#include <string.h>

#include "harness/support/files.h"
#include "tests/parsers/parsers.h"

static unsigned expected_of(const char *name) {
  return g_str_has_prefix(name, "header")     ? PARSED_HEADER
         : g_str_has_prefix(name, "version")  ? PARSED_VERSION
         : g_str_has_prefix(name, "baseline") ? PARSED_BASELINE
         : g_str_has_prefix(name, "report")   ? PARSED_REPORT
                                              : 0;
}

Test(corpus, is_accepted_or_rejected_as_named) {
  g_autoptr(GPtrArray) paths = directory_list(SOURCE_DIRECTORY "/tests/parsers/corpus", NULL);
  cr_assert(paths && paths->len > 0);
  for (guint i = 0; i < paths->len; i++) {
    const char *name = strrchr(paths->pdata[i], '/') + 1;
    g_autoptr(GString) input = file_read(paths->pdata[i], 1, NULL);
    g_autofree char *exact = g_memdup2(input->str, input->len); /* No NUL hides a read past it. */
    cr_expect_eq(feed_parsers(exact, input->len), expected_of(name), "%s", name);
  }
}
