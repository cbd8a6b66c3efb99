"""TAP, JUnit XML and JSON, each read by a consumer that loopcheck has no part in."""

import json
import subprocess
from xml.etree import ElementTree

import junitparser
import pytest

from report_samples import HOSTILE_NAME, MIXED_VERDICTS, hostile_run, mixed_run, validator
from samples import verdicts

READ_TAP = """
    use JSON::PP; use TAP::Parser;
    my $parser = TAP::Parser->new({tap => do { local $/; <STDIN> }});
    my (@tests, @other);
    while (my $line = $parser->next) {
      push @tests, [$line->description, $line->ok, $line->directive] if $line->is_test;
      push @other, $line->raw if $line->is_unknown || $line->is_bailout;
    }
    print encode_json({tests => \\@tests, problems => [@other, $parser->parse_errors],
                       failed => [map { $_ + 0 } $parser->failed]});
"""

# The attributes and children that Jenkins' junit-10.xsd accepts, of the elements that are used.
JUNIT_RESULT = ("type message", "")
JUNIT_ELEMENTS = {
    "testsuites": ("name time tests failures errors", "testsuite"),
    "testsuite": ("name time tests failures errors skipped", "properties testcase"),
    "properties": ("", "property"),
    "property": ("name value", ""),
    "testcase": ("name time classname", "failure error skipped system-out"),
    "failure": JUNIT_RESULT, "error": JUNIT_RESULT, "skipped": JUNIT_RESULT,
    "system-out": ("", ""),
}


@pytest.fixture
def tap(loopcheck):
    def read(*options):
        text = loopcheck("run", *options, "--format", "tap").stdout
        parsed = json.loads(subprocess.check_output(["perl", "-e", READ_TAP], input=text.encode()))
        assert parsed["problems"] == [], text
        return parsed

    return read


@pytest.fixture
def junit(loopcheck, tmp_path):
    def read(*options):
        loopcheck("run", *options, "--format", "junit", "--output", "junit.xml")
        for element in ElementTree.parse(tmp_path / "junit.xml").iter():
            attributes, children = JUNIT_ELEMENTS[element.tag]
            assert set(element.attrib) <= set(attributes.split()), element.tag
            assert {child.tag for child in element} <= set(children.split()), element.tag
        [suite] = junitparser.JUnitXml.fromfile(str(tmp_path / "junit.xml"))
        stated = suite.tests, suite.failures, suite.errors, suite.skipped
        suite.update_statistics()
        assert stated == (suite.tests, suite.failures, suite.errors, suite.skipped)
        return suite

    return read


def results(suite):
    return {case.name: [type(result).__name__ for result in case.result] for case in suite}


def test_tap_passes_only_what_the_gate_passes(tap, suite, fake_runtime):
    parsed = tap(*mixed_run(suite, fake_runtime))
    assert parsed["tests"] == [
        ["- a/crash.cjs", "not ok", ""], ["- a/race.cjs", "ok", ""], ["- a/right.cjs", "ok", ""],
        ["- b/chance.cjs", "not ok", ""], ["- b/old.cjs", "ok", "SKIP"],
        ["- b/wrong.cjs", "not ok", ""]]
    assert parsed["failed"] == [1, 4, 6]


def test_junit_tells_failures_from_errors_and_skips(junit, suite, fake_runtime):
    parsed = junit(*mixed_run(suite, fake_runtime))
    assert results(parsed) == {"a/crash.cjs": ["Failure"], "a/race.cjs": [], "a/right.cjs": [],
                               "b/chance.cjs": ["Error"], "b/old.cjs": ["Skipped"],
                               "b/wrong.cjs": ["Failure"]}
    wrong = list(parsed)[-1]
    assert wrong.classname == "loopcheck.b"
    assert wrong.result[0].message == 'line 1 is "promise"; allowed there: "tick"'
    assert "tick-before-microtask" in wrong.result[0].text
    assert "reproduce: " in wrong.result[0].text


def test_a_known_failure_fails_neither_consumer(loopcheck, tap, junit, suite, fake_runtime):
    options = (*mixed_run(suite, fake_runtime), "--filter", "wrong.cjs", "--repeat", 1)
    assert loopcheck("baseline", *options, "--output", "known.json").code == 0
    parsed = tap(*options, "--baseline", "known.json")
    assert parsed["tests"] == [["- b/wrong.cjs", "not ok", "TODO"]]
    assert parsed["failed"] == []
    assert results(junit(*options, "--baseline", "known.json")) == {"b/wrong.cjs": ["Skipped"]}


def test_a_run_that_judged_nothing_fails_both_consumers(tap, junit, suite, fake_runtime):
    options = (*mixed_run(suite, fake_runtime), "--filter", "old.cjs")
    assert tap(*options)["failed"] == [2]
    assert junit(*options).failures == 1


def test_hostile_text_forges_no_tap(tap, suite, fake_runtime):
    [[description, status, directive]] = tap(*hostile_run(suite, fake_runtime))["tests"]
    assert (status, directive) == ("not ok", "")
    assert "<img src=x" in description and "\x1b" not in description


def test_hostile_text_forges_no_xml(junit, suite, fake_runtime):
    [case] = junit(*hostile_run(suite, fake_runtime))
    assert case.name == HOSTILE_NAME.replace("\n", " ").replace("\x1b", "\\x1b")
    [failure] = case.result
    assert "</failure><script>document.title='broken'</script>\\x00\\x1b[31m" in failure.text
    assert "\\xef\\xbf\\xbe]]>" in failure.text


@pytest.mark.parametrize("make_run", [mixed_run, hostile_run])
def test_json_follows_its_schema(loopcheck, suite, fake_runtime, make_run):
    report = loopcheck.json("run", *make_run(suite, fake_runtime), code=1)
    validator("report").validate(report)
    assert verdicts(report) in (MIXED_VERDICTS, {HOSTILE_NAME: "violation"})


@pytest.mark.parametrize("form", ["text", "json", "tap", "junit", "html"])
def test_every_format_comes_from_the_saved_json(loopcheck, suite, fake_runtime, tmp_path, form):
    loopcheck("run", *hostile_run(suite, fake_runtime), "--format", "json", "--output", "r.json")
    converted = loopcheck("report", "r.json", "--format", form)
    assert converted.code == 1, converted
    assert "\x1b" not in converted.stdout and "\0" not in converted.stdout
    assert "document.title" in converted.stdout
    if form == "json":
        assert converted.stdout == (tmp_path / "r.json").read_text()
