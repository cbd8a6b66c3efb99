#include <loopcheck/oracle.h>
#include <stdio.h>
#include <string.h>

/* judge PROGRAM OUTPUT: may Node 22 print this, and exit with 0? */
int main(int argc, char **argv) {
  lc_options options = {.path = argv[1], .calm_lag_ms = LC_CALM_LAG_MS};
  lc_release_parse("22", NULL, &options.release);
  char *error = "usage: judge PROGRAM OUTPUT";
  lc_oracle *oracle = argc == 3 ? lc_oracle_new(&options, &error) : NULL;
  if (!oracle) {
    fprintf(stderr, "%s\n", error);
    return 2;
  }
  lc_answer answer = lc_oracle_judge(oracle, argv[2], strlen(argv[2]), 0).answer;
  puts(answer == LC_ALLOWED ? "allowed" : answer == LC_FORBIDDEN ? "forbidden" : "undecided");
  lc_oracle_free(oracle);
  return answer != LC_ALLOWED;
}
