#include "engine.h"

#include <time.h>

double lc_processor_seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

const char *lc_program_text(lc_program *program, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return g_string_chunk_insert_const(program->texts, text);
}

const char *lc_program_out_of_time(lc_program *program) {
  return lc_program_text(program, "the limit of %g s of processor time (--max-seconds)",
                         program->limits.seconds);
}
