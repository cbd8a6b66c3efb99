"""The HTML report, as Chromium shows it."""

import pytest

from report_samples import DIFFERS_ON_NODE_10, RACING_STATS, hostile_run, mixed_run
from samples import JOBS_IN_ORDER

pytestmark = [pytest.mark.plain_build, pytest.mark.xdist_group("browser")]


@pytest.fixture
def page_of(loopcheck, open_page, tmp_path):
    def show(*arguments):
        result = loopcheck(*arguments, "--format", "html", "--output", "report.html")
        assert result.code in (0, 1), result
        return open_page(tmp_path / "report.html")

    return show


def shown(scope, selector):
    return [found for found in scope.find_elements("css selector", selector)
            if found.is_displayed()]


def texts(scope, selector):
    return [found.text for found in shown(scope, selector)]


def test_a_violation_shows_its_source_and_the_wrong_line(page_of, suite, fake_runtime):
    page = page_of("run", *mixed_run(suite, fake_runtime))
    assert "FAILED: 6 cases" in texts(page, ".card")[0]
    case = page.find_element("id", "case-5")
    assert "process.nextTick(() => console.log('tick'));" in texts(case, ".source")[0]
    assert texts(case, "mark") == ["promise"]
    assert texts(case, ".allowed li") == ["tick", "promise", "exit 0"]
    assert 'line 1 is "promise"; allowed there: "tick"' in texts(case, ".note")


def test_the_grid_leads_to_every_case(page_of, suite, fake_runtime):
    page = page_of("run", *mixed_run(suite, fake_runtime))
    assert texts(page, "summary code") == ["a/crash.cjs", "b/chance.cjs", "b/wrong.cjs"]
    page.find_element("id", "only-notable").click()
    assert sorted(texts(page, "tbody code")) == ["job-fifo", "phase-order", "tick-before-microtask"]
    race = page.find_element("id", "case-1")
    assert not race.is_displayed()
    page.find_element("css selector", "a[title='variance: a/race.cjs']").send_keys("\n")
    assert sorted(texts(race, ".allowed .share")) == ["not seen", "seen"]


def test_bars_are_as_long_as_their_counts(page_of, fake_runtime, program, tmp_path):
    runtime = fake_runtime(f"""
        if mkdir '{tmp_path}/ran' 2>/dev/null; then echo rare; else echo usual; fi""")
    page = page_of("run", program("console.log('usual');"), "--runtime", runtime, "--repeat", 4)
    [whole, _] = [track.rect["width"] for track in shown(page, ".track")]
    assert [bar.rect["width"] for bar in shown(page, ".fail .bar")] == [whole / 4]
    assert [bar.rect["width"] for bar in shown(page, ".pass .bar")] == [whole * 3 / 4]


def test_a_matrix_has_a_column_for_each_runtime(page_of, suite, runtime):
    suite.add("a/drain.cjs", DIFFERS_ON_NODE_10)
    suite.add("a/jobs.cjs", JOBS_IN_ORDER)
    page = page_of("matrix", *suite.option, "--repeat", 1,
                   "--runtime", runtime("node-10"), "--runtime", runtime("node-22"))
    assert texts(page, "thead th") == ["Rule", "node 10.22.0", "node 22.22.3"]
    assert texts(page, "tbody code") == ["drain-between-timers"]
    assert texts(page, "td a") == ["A", "B"]
    shown(page, "td a")[0].click()
    assert len(shown(page, ".runtime")) == 2
    assert 'A allows "second", "tick"' in texts(page, ".differences")[0]


def test_a_matrix_says_what_it_could_not_compare(page_of, program, runtime):
    page = page_of("matrix", program(RACING_STATS), "--repeat", 1, "--max-outcomes", 5,
                   "--runtime", runtime("node-22"), "--runtime", runtime("node-26"))
    assert texts(page, "#totals") == ["1 case could not be compared"]
    assert texts(page, "td a") == ["", ""]
    assert texts(page, ".differences")[0].startswith("not every order was compared")


def test_hostile_text_stays_text(page_of, suite, fake_runtime):
    page = page_of("run", *hostile_run(suite, fake_runtime))
    assert page.find_elements("css selector", "script, img, b, link, [src], [onerror]") == []
    assert page.title.startswith("loopcheck: ")
    assert texts(page, "summary code")[0].startswith("x/<img src=x onerror=alert(1)> & \"q\"")
    assert texts(page, ".title") == ["<b>bold</b> &amp; run in order"]
    assert texts(page, "mark")[0].startswith("</failure><script>document.title='broken'</script>")
    assert "// </pre><script>" in texts(page, ".source")[0]
    assert page.execute_script("return performance.getEntriesByType('resource')") == []
