"""The inputs of benchmarks/publishers.py."""

import pytest

from benchmarks.publishers import failures, fault_cases, own_cases
from legal_assets_tests.shared import shared_path


@pytest.mark.parametrize("case", own_cases(), ids=lambda case: case["file"])
def test_three_inputs_of_each_kind(tmp_path, case):
    assert failures(case, tmp_path) == []


def test_the_shared_faults(tmp_path):
    shared_path("faults/parsing")
    assert [failure for case in fault_cases() for failure in failures(case, tmp_path)] == []
