/* A command of the program. To add one, write a file here and add a line to commands.def. */
#ifndef LOOPCHECK_HARNESS_CLI_COMMAND_H
#define LOOPCHECK_HARNESS_CLI_COMMAND_H

#include "harness/verdicts/gate.h"
#include "harness/verdicts/summary.h"

/* The groups of shared options. options.c has their members. */
enum {
  OPTIONS_RUNTIME = 1 << 0,    /* --runtime, --repeat, --timeout */
  OPTIONS_JOBS = 1 << 1,       /* --jobs */
  OPTIONS_PROFILE = 1 << 2,    /* --node, --libuv */
  OPTIONS_CALM = 1 << 3,       /* --calm-lag */
  OPTIONS_LIMITS = 1 << 4,     /* --max-steps, --max-outcomes, --max-memory, --max-seconds */
  OPTIONS_SELECTION = 1 << 5,  /* --filter, --level */
  OPTIONS_SHARD = 1 << 6,      /* --shard */
  OPTIONS_SUITE = 1 << 7,      /* --suite */
  OPTIONS_OUTPUT = 1 << 8,     /* --output, and --format if the command has formats */
  OPTIONS_MAX_OUTPUT = 1 << 9, /* --max-output */
  OPTIONS_SETUP = 1 << 10,     /* --flags, --args */

  OPTIONS_MODEL = OPTIONS_PROFILE | OPTIONS_CALM | OPTIONS_LIMITS,
  OPTIONS_ORACLE = OPTIONS_MODEL | OPTIONS_SETUP | OPTIONS_SUITE | OPTIONS_OUTPUT,
  OPTIONS_CASES = OPTIONS_SELECTION | OPTIONS_SHARD | OPTIONS_SUITE | OPTIONS_OUTPUT,
  OPTIONS_GATE =
      OPTIONS_RUNTIME | OPTIONS_MAX_OUTPUT | OPTIONS_JOBS | OPTIONS_MODEL | OPTIONS_CASES,
};

/* The command line, checked. An option that was not given has its default. */
typedef struct {
  GStrv arguments;   /* NULL if there are none */
  GateSettings gate; /* With the last --runtime, --node and --libuv */
  GStrv runtimes;    /* Every --runtime, or NULL */
  GStrv nodes;       /* Every --node, or NULL */
  GStrv libuvs;      /* Every --libuv, or NULL */
  Selector selector; /* With the arguments as its paths */
  Suite *suite;
  const char *format;
  const char *output; /* NULL for standard output */
} Options;

#define ANY_NUMBER G_MAXUINT

typedef struct {
  const char *name;
  const char *arguments; /* For help: "FILE" */
  unsigned min_arguments;
  unsigned max_arguments;
  const char *summary; /* One line */
  const char *details; /* The rest of its help, with examples */
  const char *formats; /* "text|json"; the first is the default */
  unsigned groups;     /* OPTIONS_... */
  unsigned may_repeat; /* The groups whose --runtime, --node or --libuv may be given twice */
  const GOptionEntry *own_options;

  /* If it sets `*error`, that is printed, and the exit code is 2 whatever it returns. */
  Status (*run)(const Options *options, GError **error);
} Command;

#define COMMAND(name) extern const Command command_##name;
#include "harness/cli/commands.def"
#undef COMMAND

#endif
