import json
import shutil

from regression_lab.app.cli import main
from regression_lab.data import DATA_DIRECTORY
from regression_lab.precompute import build


def test_committed_data_is_current():
    assert main(["precompute", "--check"]) == 0


def test_check_allows_rounding_but_not_a_changed_number(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "BUILDERS", {"examples": build.BUILDERS["examples"]})
    assert list(build.find_stale_files(tmp_path)) == ["examples.json is missing"]
    path = tmp_path / "examples.json"
    shutil.copy(DATA_DIRECTORY / path.name, path)
    for offset, difference_count in [(1e-10, 0), (1e-3, 1)]:
        document = json.loads(path.read_text(encoding="utf-8"))
        document["content"]["worked"]["study"]["best"]["slope"] += offset
        path.write_text(json.dumps(document))
        assert len(list(build.find_stale_files(tmp_path))) == difference_count
    build.write_data_files(tmp_path)
    assert list(build.find_stale_files(tmp_path)) == []
