"""The comparison runs, and can fail. Upfloat stands in for its own peer."""

import shutil
import sys
from pathlib import Path

import pytest

from benchmarks import drop_in, engines

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks need POSIX")


@pytest.mark.parametrize(("plant", "differences"), [(False, 0), (True, 5)])
def test_a_planted_blank_is_found(tmp_path, plant, differences):
    trf = shutil.copy(Path(__file__).parents[1] / "cli/samples/baku.trf", tmp_path)
    found = drop_in.Comparison(engines.UPFLOAT.command[0], "dutch", plant)
    found.compare_file(Path(trf))
    assert (found.runs.total(), len(found.differences)) == (5, differences)
    assert found.covered["Rounds that print differences"]
