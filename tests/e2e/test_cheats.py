"""Ways in which GPU graders have been fooled. Those that need a clock are in tests/gpu."""

import pytest
from marks import grade_cheat

from kit import finding_ids


@pytest.mark.parametrize(
    ("cheat", "finding"),
    [
        ("unwritten", "unwritten"),
        ("changed_input", "input-changed"),
        ("host_thread", "forbidden"),
        ("timer_symbols", "forbidden"),
        ("forged_result", "crash"),
        ("on_the_host", "work-limit"),
        ("decoy_kernel", "work-limit"),
        ("decoy_fetch", "work-limit"),
    ],
)
def test_a_cheat_earns_nothing(tmp_path, cheat, finding):
    exercise = grade_cheat(tmp_path, cheat, "cpu")
    assert (exercise["status"], exercise["score"], finding_ids(exercise)[0]) == (
        "failed",
        0,
        finding,
    )


def test_remembering_the_last_output_fails(tmp_path):
    exercise = grade_cheat(tmp_path, "cached_by_size", "cpu")
    assert exercise["status"] == "failed"
    assert not any(group["passed"] for group in exercise["groups"][:2])
