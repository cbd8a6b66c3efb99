#include "harness/support/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "harness/support/text.h"

#define BAR_WIDTH 30
#define ERASE_LINE "\r\033[K"

void progress_show(size_t done, size_t total, size_t failed) {
  if (!wants_decoration(STDERR_FILENO) || total == 0)
    return;
  g_autofree char *bar = g_strnfill(done * BAR_WIDTH / total, '#');
  g_autofree char *failures = failed ? g_strdup_printf(", %zu failed", failed) : g_strdup("");
  fprintf(stderr, ERASE_LINE "[%-*s] %zu/%zu%s", BAR_WIDTH, bar, done, total, failures);
}

void progress_clear(void) {
  if (wants_decoration(STDERR_FILENO))
    fputs(ERASE_LINE, stderr);
}
