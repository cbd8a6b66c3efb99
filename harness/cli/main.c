#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness/cli/options.h"
#include "harness/support/files.h"
#include "harness/support/text.h"
#include "runner/error.h"

static const Command *const commands[] = {
#define COMMAND(name) &command_##name,
#include "harness/cli/commands.def"
#undef COMMAND
};

/* The process */

static void on_fault(G_GNUC_UNUSED int number) {
  static const char message[] = "loopcheck: crashed. This is a fault in loopcheck itself.\n";
  G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
  _exit(STATUS_FAULT);
}

static void prepare_process(void) {
  /* A closed pipe or a file size limit then shows as a failed write, with a message. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  signal(SIGCHLD, SIG_DFL); /* If it were inherited as ignored, exit codes would be lost. */

  /* A sanitizer's own handler says more than this one. */
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
    struct sigaction current;
    if (sigaction(faults[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL)
      signal(faults[i], on_fault);
  }

  /* A closed standard stream must not become some other file. Writing to it still fails. */
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", O_RDONLY);
}

/* Commands */

static GString *overview(void) {
  GString *text = g_string_new(
      "Usage: loopcheck COMMAND [OPTION...] [ARGUMENT...]\n\n"
      "Computes every order in which Node.js may run a program's callbacks, and judges\n"
      "real runtimes against it.\n\nCommands:\n");
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    g_string_append_printf(text, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
  return g_string_append(text,
                         "\nExamples:\n"
                         "  loopcheck run                          Judge `node` on the suite\n"
                         "  loopcheck run --runtime bun            Judge another runtime\n"
                         "  loopcheck oracle app.js                List what app.js may print\n"
                         "  node app.js | loopcheck judge app.js   Was that output allowed?\n"
                         "\nExit codes: 0 passed, 1 failed, 2 bad usage or input, 3 undecided,\n"
                         "4 a fault in loopcheck. `loopcheck COMMAND --help` lists the options.\n");
}

static Status print(GString *text, GError **error) {
  file_write(NULL, text, error);
  g_string_free(text, TRUE);
  return STATUS_PASSED;
}

static Status run_command(const Command *command, char **argv, GError **error) {
  GString *help;
  g_autoptr(GError) misuse = NULL;
  const Options *options = options_parse(command, argv, &help, &misuse);
  if (options)
    return help ? print(help, error) : command->run(options, error);
  fail(error, "%s\nTry `loopcheck %s --help`.", misuse->message, command->name);
  return STATUS_BAD_INPUT;
}

static Status dispatch(char **argv, GError **error) {
  bool wants_help = g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, argv[0]);
  if (wants_help && !argv[1])
    return print(overview(), error);
  if (strcmp(argv[0], "--version") == 0)
    return print(g_string_new("loopcheck " LOOPCHECK_VERSION "\n"), error);
  char *name = argv[wants_help ? 1 : 0];
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (strcmp(commands[i]->name, name) == 0)
      return run_command(commands[i], wants_help ? (char *[]){name, "--help", NULL} : argv, error);
  fail(error, "unknown command '%s'\nTry `loopcheck --help`.", name);
  return STATUS_BAD_INPUT;
}

/* The message may quote a user's file, or a runtime. */
static void print_error(const GError *error) {
  g_auto(GStrv) lines = g_strsplit(error->message, "\n", -1);
  g_autoptr(GString) text = g_string_new("loopcheck: ");
  for (char **line = lines; *line; line++) {
    append_visible(text, *line, strlen(*line));
    g_string_append_c(text, '\n');
  }
  fputs(text->str, stderr);
}

int main(int argc, char **argv) {
  prepare_process();
  if (argc < 2) {
    g_autoptr(GString) usage = overview();
    fputs(usage->str, stderr);
    return STATUS_BAD_INPUT;
  }
  g_set_prgname(argv[0]);
  g_autoptr(GError) error = NULL;
  Status status = dispatch(argv + 1, &error);
  if (!error)
    return status;
  print_error(error);
  return STATUS_BAD_INPUT;
}
