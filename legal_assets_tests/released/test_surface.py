"""A program written against a release keeps working."""

from pathlib import Path

from legal_assets_tests.released.surface import surface


def test_all_that_was_released_is_still_offered(stored):
    lists = Path(__file__).parent.glob("surface_*.txt")
    released = {line for path in lists for line in path.read_text(encoding="utf-8").splitlines()}
    names = {line.split()[1] for line in released if line.startswith("python ")}
    assert len(names) > 100
    assert sorted(released - surface(stored, names)) == []
