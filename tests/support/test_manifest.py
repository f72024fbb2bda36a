import pytest

from polysumm import PolysummError
from polysumm.support.manifest import Format

THIRD = Format("thing", (lambda old: {"size": old["length"]}, lambda old: old | {"unit": "words"}))


@pytest.mark.parametrize(
    "stored",
    [{"version": 1, "length": 4}, {"version": 2, "size": 4}, {"version": 3, "size": 4, "unit": "words"}],
)
def test_every_earlier_version_opens(stored):
    assert THIRD.check({"format": "thing", **stored}, "file") == {"size": 4, "unit": "words"}


@pytest.mark.parametrize(
    ("version", "message"), [(4, "upgrade Polysumm"), (0, "damaged"), ("1", "damaged"), (1, "damaged")]
)
def test_a_later_or_damaged_one_is_refused(version, message):
    with pytest.raises(PolysummError, match=f"file: .*{message}"):
        THIRD.check({"format": "thing", "version": version}, "file")
