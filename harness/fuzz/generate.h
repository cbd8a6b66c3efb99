/* Makes programs from a seed. */
#ifndef LOOPCHECK_HARNESS_FUZZ_GENERATE_H
#define LOOPCHECK_HARNESS_FUZZ_GENERATE_H

#include "harness/fuzz/tree.h"

typedef struct {
  int seed;
  int size;    /* The most statements in a program */
  GStrv areas; /* Areas of the grammar to keep to, besides ticks and microtasks; or NULL for all */
} Recipe;

/* The same recipe and index always give the same program, whatever was generated before. */
Program *program_generate(const Recipe *recipe, int index);

#endif
