#include "engine/checkpoints.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

enum { LIMIT = 64 << 20 };

static lc_heap *new_heap(void) {
  return lc_heap_init(mmap(NULL, LIMIT, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                      LIMIT);
}

static size_t count_change(void *count, size_t offset, uint64_t before G_GNUC_UNUSED) {
  ++*(size_t *)count;
  return offset;
}

static void expect_changes(lc_checkpoints *checkpoints, const lc_heap *heap, GBytes *base) {
  size_t size = 0;
  const uint64_t *before = g_bytes_get_data(base, &size);
  size_t expected = 0;
  for (size_t i = 0; i < size / sizeof *before; i++)
    expected += before[i] != ((const uint64_t *)(const void *)heap)[i];
  size_t reported = 0;
  lc_checkpoints_each_change(checkpoints, count_change, &reported);
  cr_assert_eq(reported, expected);
}

static void expect_bytes(lc_heap *heap, GBytes *expected, int round) {
  g_autoptr(GBytes) now = g_bytes_new_static(heap, lc_heap_used(heap));
  cr_assert(g_bytes_equal(now, expected), "round %d", round);
}

/* Returns how many checkpoints were forgotten. */
static size_t push_and_rewind(int size, int longest_write, int rounds, int pushes_per_rewind) {
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)size);
  lc_heap *heap = new_heap();
  char *block = lc_heap_allocate(heap, (size_t)size);
  lc_checkpoints *checkpoints = lc_checkpoints_new(heap, LIMIT);
  g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_ptr_array_add(copies, g_bytes_new(heap, lc_heap_used(heap)));
  size_t forgotten = 0;
  for (int round = 0; round < rounds; round++) {
    lc_checkpoints_expect_writes(checkpoints);
    int length = g_rand_int_range(random, 1, longest_write);
    memset(block + g_rand_int_range(random, 0, size - length), round, (size_t)length);
    memset(lc_heap_allocate(heap, 100), round, 100);
    if (g_rand_int_range(random, 0, pushes_per_rewind + 1) > 0) {
      guint count = (guint)lc_checkpoints_push(checkpoints);
      g_ptr_array_add(copies, g_bytes_new(heap, lc_heap_used(heap)));
      g_ptr_array_remove_range(copies, 1, count);
      forgotten += count;
    } else {
      g_ptr_array_set_size(copies, g_rand_int_range(random, 1, (int)copies->len + 1));
      lc_checkpoints_rewind(checkpoints, copies->len - 1);
    }
    expect_bytes(heap, copies->pdata[copies->len - 1], round);
    expect_changes(checkpoints, heap, copies->pdata[0]);
  }
  cr_assert_not(lc_checkpoints_are_lost(checkpoints));
  lc_checkpoints_free(checkpoints);
  return forgotten;
}

Test(checkpoints, restore_every_byte_and_report_every_change) {
  cr_assert_eq(push_and_rewind(400000, 300, 3000, 3), 0);
}

Test(checkpoints, stay_right_when_the_oldest_are_forgotten) {
  cr_assert_gt(push_and_rewind(3000000, 2500000, 120, 15), 0);
}

Test(checkpoints, are_lost_if_too_much_is_written_and_the_heap_goes_on) {
  enum { MUCH = 40 << 20 };
  lc_heap *heap = new_heap();
  lc_checkpoints *checkpoints = lc_checkpoints_new(heap, LIMIT);
  lc_checkpoints_expect_writes(checkpoints);
  const char *block = memset(lc_heap_allocate(heap, MUCH), 7, MUCH);
  cr_assert(lc_checkpoints_are_lost(checkpoints));
  lc_checkpoints_free(checkpoints);
  cr_assert(block[0] == 7 && block[MUCH - 1] == 7);
}

static void raise_another(int number G_GNUC_UNUSED) {
  (void)raise(SIGUSR1);
}

Test(checkpoints, leave_other_faults_to_the_earlier_handler, .signal = SIGUSR1) {
  (void)signal(SIGSEGV, raise_another);
  lc_checkpoints_expect_writes(lc_checkpoints_new(new_heap(), LIMIT));
  volatile char *other = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *other = 1;
}
