#include "engine/heap.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <stdint.h>
#include <string.h>

enum { LIMIT = 8 << 20, BLOCKS = 200 };

Test(heap, blocks_are_large_enough_and_apart) {
  lc_heap *heap = lc_heap_init(g_malloc(LIMIT), LIMIT);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  unsigned char *blocks[BLOCKS] = {0};
  for (int round = 0; round < 20 * BLOCKS; round++) {
    int slot = g_rand_int_range(random, 0, BLOCKS);
    unsigned char *old = blocks[slot];
    if (old) {
      cr_assert(old[0] == slot && old[lc_heap_block_size(old) - 1] == slot, "round %d", round);
      lc_heap_release(heap, old);
    }
    size_t size = (size_t)g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 16));
    blocks[slot] = lc_heap_allocate(heap, size);
    cr_assert_geq(lc_heap_block_size(blocks[slot]), size);
    memset(blocks[slot], slot, lc_heap_block_size(blocks[slot]));
  }
  g_free(heap);
}

Test(heap, refuses_past_its_limit_and_reuses_what_is_released) {
  lc_heap *heap = lc_heap_init(g_malloc(LIMIT), LIMIT);
  cr_assert_null(lc_heap_allocate(heap, SIZE_MAX));
  void *half = lc_heap_allocate(heap, LIMIT / 2);
  cr_assert_not_null(half);
  cr_assert_null(lc_heap_allocate(heap, LIMIT / 2));
  lc_heap_release(heap, half);
  cr_assert_eq(lc_heap_allocate(heap, LIMIT / 2), half);
  g_free(heap);
}

Test(heap, never_hands_out_the_room_that_is_set_aside) {
  enum { END = 8192 };
  const size_t size = 48;
  lc_heap *heap = lc_heap_init(g_malloc(LIMIT), LIMIT);
  char *aside = memcpy(lc_heap_set_aside(heap, size, END), &size, sizeof size);
  lc_heap_release(heap, aside + sizeof size);
  char *ordinary = lc_heap_allocate(heap, size - sizeof size);
  cr_assert_gt(ordinary, (char *)heap + END);

  size_t offset = lc_heap_next_block(heap, lc_heap_first_block()); /* The first is unused room. */
  cr_assert_eq((char *)heap + offset, aside + sizeof size);
  cr_assert_eq((char *)heap + lc_heap_next_block(heap, offset), ordinary);
  g_free(heap);
}
