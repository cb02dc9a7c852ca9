"""The wide benchmark's ranking, on made-up times."""

import pytest

from benchmarks._wide_rows import Row, Yardstick, table

SECOND = Yardstick(1, "a second")


@pytest.mark.parametrize(
    ("seconds", "peaks", "flags"),
    [
        ((0.1, 1.1), (60, 62, 80), []),
        ((0.1, 3), (60, 62, 80), ["time"]),
        ((0.1, 1), (60, 62, 160), ["memory"]),
        ((0.001, 0.05), (60, 60, 61), []),
        ((5,), (60, 160), []),
    ],
)
def test_only_growth_beyond_the_job_and_the_noise_is_flagged(seconds, peaks, flags):
    assert Row("work", SECOND, seconds, peaks).outgrowing == flags


def test_flagged_rows_come_first_and_then_the_widest_gaps():
    rows = [
        Row("patient", Yardstick(10, "ten"), [4]),
        Row("late", SECOND, [2]),
        Row("swelling", SECOND, [0.01, 0.3]),
    ]
    lines = table([("python", row) for row in rows]).splitlines()[1:]
    assert [line.split()[2] for line in lines] == ["swelling", "late", "patient"]
