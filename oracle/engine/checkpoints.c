#include "checkpoints.h"

#include "write_barrier.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A page has this many lines, so that one word can hold a set of them. */
enum { LINES = 64 };

#define MOST_WRITTEN_BYTES ((size_t)32 << 20)
#define MOST_LOG_BYTES ((size_t)16 << 20)

/* A page that stays writable is compared at every scan, and one that is protected again costs a
 * fault if it is written, which is about as much as this many comparisons. The pages that are
 * written within a few scans are taken for the working set. Once comparing the others has cost as
 * much as faulting that in again would, all are protected. */
enum { COMPARISONS_PER_FAULT = 48, SCANS_FOR_WORKING_SET = 8 };

/* A page that has been written since the base. */
typedef struct {
  size_t number;
  char *at_top;   /* Its bytes at the top checkpoint */
  char *at_base;  /* NULL if it lies beyond the base's blocks */
  uint64_t moved; /* The lines in which those two differ */
} page;

/* An entry of the log is a line's earlier bytes, followed by this. */
typedef struct {
  uint32_t page; /* An index into `pages` */
  uint32_t line;
} line_place;

struct lc_checkpoints {
  lc_barrier barrier; /* First, for the cast in note_write() */
  size_t line_bytes;
  size_t base_bytes;

  /* The signal handler may not allocate, so these lie in one mapping, made at the start. */
  size_t mapping_bytes;
  char *copies;
  page *pages;        /* In the order in which they were first written */
  uint32_t *by_place; /* Indexes of those that overlap the base, sorted when needed */
  uint32_t *writable; /* Indexes of those that are not protected */
  uint32_t *index_of; /* By a page's number: one more than its index, or 0 */
  size_t copied_bytes, page_count, most_pages, base_page_count, sorted_count, writable_count;

  GByteArray *log;
  GArray *starts; /* Of guint: where the entries that undo each checkpoint begin, but the base's */
  bool is_at_top;
  size_t scans, working_set, needless_comparisons; /* Since all pages were last protected */
};

static char *live_page(const lc_checkpoints *self, const page *written) {
  return self->barrier.memory + written->number * self->barrier.page_bytes;
}

static char *copy_page(lc_checkpoints *self, const page *written) {
  char *copy = self->copies + self->copied_bytes;
  self->copied_bytes += self->barrier.page_bytes;
  return memcpy(copy, live_page(self, written), self->barrier.page_bytes);
}

static bool note_write(lc_barrier *barrier, size_t number) {
  lc_checkpoints *self = (lc_checkpoints *)barrier;
  if (self->index_of[number] == 0) {
    if (self->page_count == self->most_pages)
      return false;
    page *added = &self->pages[self->page_count];
    added->number = number;
    added->at_top = copy_page(self, added);
    if (number * barrier->page_bytes < self->base_bytes) {
      added->at_base = copy_page(self, added);
      self->by_place[self->base_page_count++] = (uint32_t)self->page_count;
    }
    self->index_of[number] = (uint32_t)++self->page_count;
  }
  self->writable[self->writable_count++] = self->index_of[number] - 1;
  return true;
}

lc_checkpoints *lc_checkpoints_new(lc_heap *heap, size_t limit) {
  size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
  size_t most_pages = MIN(limit, MOST_WRITTEN_BYTES) / page_bytes;
  size_t copies_bytes =
      (most_pages + MIN(most_pages, lc_heap_used(heap) / page_bytes + 1)) * page_bytes;
  size_t mapping_bytes = copies_bytes + most_pages * (sizeof(page) + 2 * sizeof(uint32_t)) +
                         limit / page_bytes * sizeof(uint32_t);
  char *mapping = mmap(NULL, mapping_bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED)
    return NULL;
  lc_heap_seal(heap);
  lc_checkpoints *self = g_new(lc_checkpoints, 1);
  *self = (lc_checkpoints){{(char *)heap, limit, page_bytes, note_write, false},
                           .line_bytes = page_bytes / LINES,
                           .base_bytes = lc_heap_used(heap),
                           .mapping_bytes = mapping_bytes,
                           .copies = mapping,
                           .pages = (page *)(void *)(mapping + copies_bytes),
                           .most_pages = most_pages,
                           .log = g_byte_array_new(),
                           .starts = g_array_new(FALSE, FALSE, sizeof(guint)),
                           .is_at_top = true};
  self->by_place = (uint32_t *)(self->pages + most_pages);
  self->writable = self->by_place + most_pages;
  self->index_of = self->writable + most_pages;
  lc_barrier_raise(&self->barrier);
  return self;
}

void lc_checkpoints_free(lc_checkpoints *self) {
  lc_barrier_drop(&self->barrier);
  munmap(self->copies, self->mapping_bytes);
  g_byte_array_unref(self->log);
  g_array_unref(self->starts);
  g_free(self);
}

void lc_checkpoints_expect_writes(lc_checkpoints *self) {
  if (!self->barrier.has_fallen)
    lc_barrier_enter(&self->barrier);
  self->is_at_top = false;
}

bool lc_checkpoints_are_lost(const lc_checkpoints *self) {
  return self->barrier.has_fallen;
}

static void set_top_line(const lc_checkpoints *self, page *written, size_t line,
                         const char *bytes) {
  size_t offset = line * self->line_bytes;
  memcpy(written->at_top + offset, bytes, self->line_bytes);
  bool has_moved =
      written->at_base && memcmp(bytes, written->at_base + offset, self->line_bytes) != 0;
  written->moved = (written->moved & ~(UINT64_C(1) << line)) | (uint64_t)has_moved << line;
}

static void review_pages(lc_checkpoints *self) {
  if (++self->scans <= SCANS_FOR_WORKING_SET)
    self->working_set = self->writable_count;
  self->needless_comparisons += self->writable_count - self->working_set;
  if (self->needless_comparisons <= COMPARISONS_PER_FAULT * (self->working_set + 1))
    return;
  self->writable_count = self->scans = self->needless_comparisons = 0;
  lc_barrier_raise(&self->barrier);
}

/* Calls `settle` for each line in which the heap differs from the top checkpoint. */
static void scan(lc_checkpoints *self, void (*settle)(lc_checkpoints *, line_place, char *live)) {
  enum { LINES_AT_ONCE = 8 };
  size_t line_bytes = self->line_bytes;
  if (self->is_at_top)
    return;
  for (size_t i = 0; i < self->writable_count; i++) {
    page *written = &self->pages[self->writable[i]];
    char *live = live_page(self, written);
    if (memcmp(live, written->at_top, self->barrier.page_bytes) == 0)
      continue;
    for (uint32_t first = 0; first < LINES; first += LINES_AT_ONCE) {
      size_t offset = first * line_bytes;
      if (memcmp(live + offset, written->at_top + offset, LINES_AT_ONCE * line_bytes) == 0)
        continue;
      for (uint32_t line = first; line < first + LINES_AT_ONCE; line++, offset += line_bytes)
        if (memcmp(live + offset, written->at_top + offset, line_bytes) != 0)
          settle(self, (line_place){self->writable[i], line}, live + offset);
    }
  }
  self->is_at_top = true;
  review_pages(self);
}

static void keep_line(lc_checkpoints *self, line_place place, char *live) {
  page *written = &self->pages[place.page];
  guint end = self->log->len;
  g_byte_array_set_size(self->log, end + (guint)(self->line_bytes + sizeof place));
  memcpy(self->log->data + end, written->at_top + place.line * self->line_bytes, self->line_bytes);
  memcpy(self->log->data + end + self->line_bytes, &place, sizeof place);
  set_top_line(self, written, place.line, live);
}

static void discard_line(lc_checkpoints *self, line_place place, char *live) {
  memcpy(live, self->pages[place.page].at_top + place.line * self->line_bytes, self->line_bytes);
}

static size_t forget_older_half(lc_checkpoints *self) {
  guint *starts = &g_array_index(self->starts, guint, 0);
  guint count = 0;
  while (count + 1 < self->starts->len && starts[count] < self->log->len / 2)
    count++;
  guint bytes = starts[count];
  for (guint i = count; i < self->starts->len; i++)
    starts[i] -= bytes;
  g_array_remove_range(self->starts, 0, count);
  g_byte_array_remove_range(self->log, 0, bytes);
  return count;
}

size_t lc_checkpoints_push(lc_checkpoints *self) {
  g_array_append_val(self->starts, self->log->len);
  scan(self, keep_line);
  return self->log->len > MOST_LOG_BYTES ? forget_older_half(self) : 0;
}

static void put_back(lc_checkpoints *self, page *written, size_t line, const char *bytes) {
  memcpy(live_page(self, written) + line * self->line_bytes, bytes, self->line_bytes);
  set_top_line(self, written, line, bytes);
}

/* This needs no log, since what lies beyond the base's blocks is then unused. */
static void rewind_to_base(lc_checkpoints *self) {
  for (size_t i = 0; i < self->base_page_count; i++) {
    page *written = &self->pages[self->by_place[i]];
    while (written->moved) {
      size_t line = (size_t)__builtin_ctzll(written->moved);
      put_back(self, written, line, written->at_base + line * self->line_bytes);
    }
  }
}

void lc_checkpoints_rewind(lc_checkpoints *self, size_t number) {
  lc_barrier_enter(&self->barrier);
  scan(self, discard_line);
  if (number == self->starts->len)
    return;
  guint start = g_array_index(self->starts, guint, number);
  if (number == 0)
    rewind_to_base(self);
  for (const char *end = (char *)self->log->data + self->log->len;
       number > 0 && end > (char *)self->log->data + start;) {
    line_place place;
    memcpy(&place, end - sizeof place, sizeof place);
    end -= sizeof place + self->line_bytes;
    put_back(self, &self->pages[place.page], place.line, end);
  }
  g_byte_array_set_size(self->log, start);
  g_array_set_size(self->starts, (guint)number);
}

static int compare_places(const void *a, const void *b, void *pages) {
  size_t x = ((const page *)pages)[*(const uint32_t *)a].number;
  size_t y = ((const page *)pages)[*(const uint32_t *)b].number;
  return (x > y) - (x < y);
}

void lc_checkpoints_each_change(lc_checkpoints *self, lc_change_visitor *visit, void *data) {
  if (self->sorted_count < self->base_page_count)
    qsort_r(self->by_place, self->base_page_count, sizeof *self->by_place, compare_places,
            self->pages);
  self->sorted_count = self->base_page_count;
  size_t line_words = self->line_bytes / sizeof(uint64_t);
  size_t wanted = 0;
  for (size_t i = 0; i < self->base_page_count; i++) {
    const page *written = &self->pages[self->by_place[i]];
    size_t start = written->number * self->barrier.page_bytes;
    const uint64_t *now = (const void *)written->at_top;
    const uint64_t *before = (const void *)written->at_base;
    for (uint64_t lines = written->moved; lines; lines &= lines - 1) {
      size_t first = (size_t)__builtin_ctzll(lines) * line_words;
      for (size_t word = first; word < first + line_words; word++) {
        size_t offset = start + word * sizeof(uint64_t);
        if (offset >= wanted && now[word] != before[word] && offset < self->base_bytes)
          wanted = visit(data, offset, before[word]);
      }
    }
  }
}
