#include "placement.h"

#include "../image/anchors.h"
#include "../image/format.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Fixed, since a block may keep a stale pointer to a temporary one. Nothing else is near. */
#define SCRATCH_AT UINT64_C(0x3c5d41000000)
#define SCRATCH_BYTES ((size_t)64 << 20)
#define SPREAD_BYTES ((size_t)2 << 30)

enum { MOST_ALLOCATIONS = 1 << 22, HEADER = sizeof(size_t) };

typedef struct {
  uint32_t size; /* With its header */
  uint8_t fate;
  bool is_written;
} allocation;

/* In the order of their addresses. The last is the heap's own. */
typedef enum { COLD, WARM_READ, WARM_WRITTEN, HOT_WRITTEN, HOT_READ, REGIONS } region;

static bool is_starting;
static lc_pass pass;
static size_t page_bytes;
static uint32_t count;
static allocation *allocations; /* By number. Training writes to it from another process. */
static char *scratch;
static uint32_t *by_grain; /* The number of the block at each grain of `scratch` */
static char *spread;
static GArray *by_page;     /* Of uint32_t: the same for each page of `spread` */
static char *next[REGIONS]; /* Where the next block of each goes */
static lc_fate trained_fate;
static bool *is_readable; /* By page, while training */

void *real_allocate(lc_heap *heap, size_t size) __asm__("__real_lc_heap_allocate");
void real_release(lc_heap *heap, void *block) __asm__("__real_lc_heap_release");
void *place(lc_heap *heap, size_t size) __asm__("__wrap_lc_heap_allocate");
void wipe_and_release(lc_heap *heap, void *block) __asm__("__wrap_lc_heap_release");

static void *map(uint64_t address, size_t size, int flags) {
  void *memory = mmap((void *)(uintptr_t)address, size, PROT_READ | PROT_WRITE,
                      flags | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  g_assert_true(memory != MAP_FAILED);
  return memory;
}

static void *make_block(char *start, size_t size) {
  memcpy(start, &size, HEADER);
  return start + HEADER;
}

static void *spread_out(uint32_t number) {
  char *start = spread + by_page->len * page_bytes + HEADER;
  for (size_t bytes = 0; bytes < allocations[number].size + HEADER; bytes += page_bytes)
    g_array_append_val(by_page, number);
  return make_block(start, allocations[number].size);
}

static region region_of(allocation block) {
  if (block.fate == LC_HOT)
    return block.is_written ? HOT_WRITTEN : HOT_READ;
  return block.fate == LC_COLD ? COLD : block.is_written ? WARM_WRITTEN : WARM_READ;
}

static void set_room_aside(lc_heap *heap) {
  size_t bytes[REGIONS] = {0};
  size_t mapped = 0;
  for (allocation *each = allocations; each->size; each++) {
    if (each->fate == LC_TEMPORARY)
      continue;
    if (mapped + each->size >= LC_COLD_BYTES - LC_IMAGE_PAGE)
      each->fate = LC_HOT;
    bytes[region_of(*each)] += each->size;
    mapped += each->fate == LC_HOT ? 0 : each->size;
  }
  next[COLD] =
      lc_heap_set_aside(heap, mapped + bytes[HOT_WRITTEN], LC_COLD_BYTES + bytes[HOT_WRITTEN]);
  for (region later = WARM_READ; later < HOT_READ; later++)
    next[later] = next[later - 1] + bytes[later - 1];
}

void *place(lc_heap *heap, size_t size) {
  if (!is_starting)
    return real_allocate(heap, size);
  if (count == 0 && pass == LC_PLACE)
    set_room_aside(heap);
  g_assert_true(count + 1 < MOST_ALLOCATIONS);
  uint32_t number = count++;
  allocation *planned = &allocations[number];
  if (pass == LC_SURVEY) {
    char *block = real_allocate((lc_heap *)scratch, size);
    *planned = (allocation){(uint32_t)(lc_heap_block_size(block) + HEADER), LC_COLD, false};
    by_grain[(block - scratch) / LC_HEAP_GRAIN] = number;
    return block;
  }
  g_assert_true(size + HEADER <= planned->size);
  if (planned->fate == LC_TEMPORARY)
    return real_allocate((lc_heap *)scratch, size);
  if (pass == LC_SPREAD)
    return spread_out(number);
  region where = region_of(*planned);
  if (where == HOT_READ)
    return real_allocate(heap, size);
  next[where] += planned->size;
  return make_block(next[where] - planned->size, planned->size);
}

/* A released block may hold addresses of the stack, which differ from one build to the next. */
void wipe_and_release(lc_heap *heap, void *block) {
  memset(block, 0, lc_heap_block_size(block));
  size_t offset = (uintptr_t)block - (uintptr_t)scratch;
  if (offset < SCRATCH_BYTES && pass == LC_SURVEY)
    allocations[by_grain[offset / LC_HEAP_GRAIN]].fate = LC_TEMPORARY;
  if ((uintptr_t)block - (uintptr_t)spread >= SPREAD_BYTES)
    real_release(offset < SCRATCH_BYTES ? (lc_heap *)scratch : heap, block);
}

static void reserve_memory(void) {
  if (!scratch) {
    page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    scratch = map(SCRATCH_AT, SCRATCH_BYTES, MAP_PRIVATE);
    by_grain = map(0, SCRATCH_BYTES / LC_HEAP_GRAIN * sizeof *by_grain, MAP_PRIVATE);
    allocations = map(0, MOST_ALLOCATIONS * sizeof *allocations, MAP_SHARED);
    by_page = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  }
}

GBytes *lc_placement_plan(void) {
  return g_bytes_new(allocations, (count + 1) * sizeof *allocations);
}

void lc_placement_adopt(GBytes *plan) {
  reserve_memory();
  memcpy(allocations, g_bytes_get_data(plan, NULL), g_bytes_get_size(plan));
}

void lc_placement_begin(lc_pass which) {
  reserve_memory();
  if (which != LC_SURVEY) /* Afresh, and in huge pages since all of it is written */
    spread = map(SCRATCH_AT + SCRATCH_BYTES, SPREAD_BYTES, MAP_PRIVATE | MAP_FIXED);
  if (which == LC_SPREAD)
    madvise(spread, SPREAD_BYTES, MADV_HUGEPAGE);
  lc_heap_init(scratch, SCRATCH_BYTES);
  by_page->len = count = 0;
  pass = which;
  is_starting = true;
}

/* Loading an image writes to each block that points into the executable. */
static void warm_relocated_blocks(const lc_engine *engine) {
  for (guint page = 0; page < by_page->len; page++) {
    uint32_t number = g_array_index(by_page, uint32_t, page);
    if (page > 0 && number == g_array_index(by_page, uint32_t, page - 1))
      continue;
    const uint64_t *words = (const void *)(spread + page * page_bytes + LC_HEAP_GRAIN);
    for (size_t i = 0; i < allocations[number].size / sizeof *words - 1; i++)
      if (words[i] >> 32 && words[i] - SCRATCH_AT > SCRATCH_BYTES + SPREAD_BYTES &&
          lc_anchor_at(engine, words[i]) >= 0)
        allocations[number].fate = LC_HOT;
  }
}

static int compare_addresses(const void *a, const void *b) {
  return (*(char *const *)a > *(char *const *)b) - (*(char *const *)a < *(char *const *)b);
}

static void sort_by_address(qjs_link *list) {
  g_autoptr(GPtrArray) links = g_ptr_array_new();
  for (const qjs_link *link = list->next; link != list; link = link->next)
    g_ptr_array_add(links, (void *)link);
  g_ptr_array_sort(links, compare_addresses);
  g_ptr_array_add(links, list);
  qjs_link *last = list;
  for (guint i = 0; i < links->len; last = links->pdata[i++]) {
    last->next = links->pdata[i];
    ((qjs_link *)links->pdata[i])->previous = last;
  }
}

/* To look at all of these would cost a run more than anything else that it does. */
GArray *lc_placement_cold_blocks(const lc_engine *engine) {
  lc_block_index index;
  lc_block_index_init(&index, engine->heap, engine->run->runtime, &engine->run->frozen,
                      (lc_cold_blocks){0});
  GArray *table = g_array_new(FALSE, FALSE, sizeof(lc_cold_block));
  for (const lc_block *block = &g_array_index(index.blocks, lc_block, 1);; block++) {
    uint32_t detail = block->kind == LC_BLOCK_PART ? block->owner : block->header;
    g_array_append_val(table, ((lc_cold_block){(uint32_t)block->offset, block->kind, detail}));
    if (index.heap + block->offset > next[COLD])
      break;
  }
  lc_block_index_clear(&index);
  return table;
}

void lc_placement_end(const lc_engine *engine) {
  is_starting = false;
  allocations[count].size = 0;
  warm_relocated_blocks(engine);
  if (pass == LC_PLACE)
    sort_by_address(&engine->run->frozen);
}

/* The first fault on a page lets it be read, so a second is a write. */
static void note_touch(int number G_GNUC_UNUSED, siginfo_t *fault, void *context G_GNUC_UNUSED) {
  size_t page = ((uintptr_t)fault->si_addr - (uintptr_t)spread) / page_bytes;
  if (page >= by_page->len)
    _exit(1);
  bool is_write = is_readable[page];
  is_readable[page] = true;
  if (mprotect(spread + page * page_bytes, page_bytes, PROT_READ | (is_write ? PROT_WRITE : 0)))
    _exit(1);
  allocation *touched = &allocations[g_array_index(by_page, uint32_t, page)];
  touched->fate = MAX(touched->fate, (uint8_t)trained_fate);
  touched->is_written |= is_write;
}

void lc_placement_train(lc_fate fate, void (*run)(void *data), void *data) {
  trained_fate = fate;
  pid_t child = fork();
  if (child == 0) {
    is_readable = g_new0(bool, by_page->len);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = note_touch, .sa_flags = SA_SIGINFO},
              NULL);
    mprotect(spread, by_page->len * page_bytes, PROT_NONE);
    run(data);
    _exit(0);
  }
  waitpid(child, NULL, 0);
}
