#include "engine/image/own_file.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <unistd.h>

enum { SIZE = 20000, SKIPPED = 3 };

static const char constant[SIZE] = {1, 2, 3, 4, [5000] = 5, [SIZE - 1] = 6};

static void expect_copy(int descriptor, const char *data) {
  g_autofree char *copy = g_malloc0(SIZE);
  lc_own_file_copy(descriptor, copy, data + SKIPPED, SIZE - SKIPPED);
  cr_assert_arr_eq(copy, data + SKIPPED, SIZE - SKIPPED);
}

Test(own_file, a_constant_is_read_from_the_executable) {
  int descriptor = lc_own_file_open(constant);
  cr_assert_geq(descriptor, 0);
  expect_copy(descriptor, constant);
  close(descriptor);
}

Test(own_file, data_that_is_elsewhere_is_copied_from_memory) {
  g_autofree char *elsewhere = g_memdup2(constant, SIZE);
  cr_assert_eq(lc_own_file_open(elsewhere), -1);
  expect_copy(-1, elsewhere);
}

Test(own_file, data_that_differs_from_the_executable_is_not_read_from_it) {
  static char variable[SIZE] = {1};
  variable[0] = 7;
  cr_assert_eq(lc_own_file_open(variable), -1);
}
