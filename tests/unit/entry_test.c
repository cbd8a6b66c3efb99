#include <criterion/criterion.h>

#include "harness/verdicts/entry.h"
#include "runner/fields.h"

#define CALM "{\"answer\": \"allowed\", \"lag_ms\": 0, \"lag_floor_ms\": 0, \"calm\": true}"
#define STALLED "{\"answer\": \"allowed\", \"lag_ms\": 50, \"lag_floor_ms\": 50, \"calm\": false}"
#define FORBIDDEN "{\"answer\": \"forbidden\", \"line\": 2}"
#define UNDECIDED "{\"answer\": \"undecided\", \"reason\": \"why\"}"

static json_t *entry;

static void set_up(void) {
  entry = json_pack("{s[{}] s[]}", "allowed", "observed");
}

static void tear_down(void) {
  json_decref(entry);
}

TestSuite(entry, .init = set_up, .fini = tear_down);

static json_t *record(const char *output, Ending ending, double wall_ms) {
  g_autoptr(GString) printed = g_string_new(output);
  g_autoptr(GString) errors = g_string_new(NULL);
  entry_record_run(entry, &(ProcessResult){.ending = ending,
                                           .signal = ending == PROCESS_EXITED ? 0 : 9,
                                           .output = printed,
                                           .errors = errors,
                                           .wall_ms = wall_ms});
  return json_array_get(json_object_get(entry, "observed"), field_count(entry, "observed") - 1);
}

static void judge(json_t *observation, const char *answer, bool shaken) {
  json_auto_t *judgement = json_loads(answer, 0, NULL);
  observation_set_judgement(observation, judgement, shaken);
}

static void assert_verdict(bool may_be_implausible, const char *expected) {
  entry_conclude(entry, may_be_implausible, 10, 0);
  cr_assert(field_is(entry, "verdict", expected), "%s, not %s", field_text(entry, "verdict"),
            expected);
}

Test(entry, a_stall_may_exceed_the_run_by_a_millisecond) {
  judge(record("a\n", PROCESS_EXITED, 49), STALLED, false);
  assert_verdict(false, "agreement");
}

Test(entry, a_stall_longer_than_the_run_is_a_violation) {
  judge(record("a\n", PROCESS_EXITED, 48.9), STALLED, false);
  assert_verdict(false, "violation");
}

Test(entry, a_shaken_run_may_seem_to_stall_for_longer_than_it_took) {
  judge(record("a\n", PROCESS_EXITED, 10), STALLED, true);
  assert_verdict(false, "agreement");
}

Test(entry, a_shorter_run_of_a_judged_output_is_judged_again) {
  judge(record("a\n", PROCESS_EXITED, 80), STALLED, false);
  json_t *observation = record("a\n", PROCESS_EXITED, 10);
  cr_assert_eq(field_int(observation, "count"), 2);
  cr_assert_null(field_text(observation, "answer"));
}

Test(entry, one_calm_run_makes_stalled_ones_plausible) {
  judge(record("a\n", PROCESS_EXITED, 80), STALLED, false);
  assert_verdict(true, "implausible");
  judge(record("b\n", PROCESS_EXITED, 80), CALM, false);
  assert_verdict(true, "agreement");
}

Test(entry, the_worst_observation_decides) {
  judge(record("a\n", PROCESS_EXITED, 1), CALM, false);
  judge(record("b\n", PROCESS_EXITED, 1), CALM, false);
  assert_verdict(true, "variance");
  judge(record("c\n", PROCESS_EXITED, 1), UNDECIDED, false);
  assert_verdict(true, "undecided");
  record("d\n", PROCESS_TIMED_OUT, 1);
  assert_verdict(true, "timeout");
  judge(record("e\n", PROCESS_SIGNALLED, 1), FORBIDDEN, false);
  assert_verdict(true, "crash");
  judge(record("f\n", PROCESS_EXITED, 1), FORBIDDEN, false);
  assert_verdict(true, "violation");
}

Test(entry, a_flood_is_a_violation_only_at_a_whole_line) {
  judge(record("a\ncut sh", PROCESS_FLOODED, 1), FORBIDDEN, false);
  judge(record("a\n", PROCESS_FLOODED, 1), CALM, false);
  assert_verdict(true, "undecided");
  judge(record("a\nwrong\n", PROCESS_FLOODED, 1), FORBIDDEN, false);
  assert_verdict(true, "violation");
}
