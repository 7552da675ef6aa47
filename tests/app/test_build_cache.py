import re
from itertools import count

import pandas as pd
import pytest

from regression_lab.app.caching import disk
from regression_lab.app.editions.edition import edition_of
from regression_lab.app.labs import FitLab
from regression_lab.app.labs.common import cache as lab_cache
from regression_lab.app.lessons.files import open_lesson
from regression_lab.app.locale.language import Language, use_language
from regression_lab.app.page.site import render_site


def test_a_result_is_cached_until_any_source_changes(tmp_path, monkeypatch):
    source, results = tmp_path / "module.py", iter(range(9))

    def get_result():
        return disk.get_cached(source, "test", lambda: next(results))

    source.write_text("a = 1")
    assert (get_result(), get_result()) == (0, 0)
    source.write_text("a = 2")
    assert (get_result(), get_result()) == (1, 1)
    monkeypatch.setattr(disk, "_hash_sources", lambda: b"another module has changed")
    assert (get_result(), get_result()) == (2, 2)
    for result, corrupt_content in enumerate(["{", "[]", "null"], start=3):
        next(tmp_path.glob("__pycache__/*.json")).write_text(corrupt_content)
        assert get_result() == result


def test_an_unwritable_cache_is_ignored(tmp_path):
    (tmp_path / "module.py").write_text("")
    (tmp_path / "__pycache__").write_text("a file in the way")
    assert disk.get_cached(tmp_path / "module.py", "test", lambda: 7) == 7


@pytest.mark.parametrize("name", ["scene.py", "lesson.toml", "table.json"])
def test_code_lessons_and_data_all_count_as_sources(tmp_path, monkeypatch, name):
    monkeypatch.setattr(disk, "_get_source_directories", lambda: [tmp_path])
    digests = set()
    for text in "ab":
        (tmp_path / name).write_text(text)
        digests.add(disk._hash_sources.__wrapped__())
    assert len(digests) == 2


@pytest.fixture
def get_lab_result(tmp_path, monkeypatch):
    """A function that returns a lab's cached result, which is a new number on each cache miss."""
    monkeypatch.setattr(disk, "cache_from_source", lambda source: tmp_path / "cache" / "lab.pyc")
    numbers = count()
    return lambda lab: lab_cache.get_cached_for_lab(lab, "test", lambda: next(numbers))


def test_a_lab_is_cached_by_settings_language_and_library_versions(get_lab_result, monkeypatch):
    assert [
        get_lab_result(FitLab()),
        get_lab_result(FitLab()),
        get_lab_result(FitLab(slope=3)),
    ] == [0, 0, 1]
    for number, word in enumerate(["Pente", "Steigung"], start=2):
        with use_language(Language("xx", {"Slope": [word]})):
            assert [get_lab_result(FitLab()), get_lab_result(FitLab())] == [number, number]
    assert get_lab_result(FitLab()) == 4
    monkeypatch.setattr(lab_cache, "_get_library_versions", lambda: ["newer"])
    assert get_lab_result(FitLab()) == 5


def test_a_custom_table_or_lesson_is_never_cached(get_lab_result, tmp_path):
    lesson = tmp_path / "custom.toml"
    lesson.write_text('lab = "fit"\n[[tasks]]\nname = "explain"\nwrite = "Why?"\n')
    custom_lesson_lab = edition_of(keys=["fit"], lessons=[open_lesson(lesson)]).labs[0]
    custom_table_lab = FitLab(pd.DataFrame({"a": [1, 2, 3, 4], "b": [2, 5, 4, 9]}))
    assert [
        get_lab_result(lab)
        for lab in (custom_lesson_lab, custom_lesson_lab, custom_table_lab, custom_table_lab)
    ] == [0, 1, 2, 3]
    assert not (tmp_path / "cache").exists()


def test_a_page_from_cached_parts_equals_an_uncached_page(monkeypatch):
    def render_page():
        text = render_site(edition_of(keys=["fit", "data"]))
        return re.sub(r'"p\d+"|Lab\d+"', "", text)  # strip Bokeh's and Panel's generated IDs

    render_page()
    cached_page = render_page()
    monkeypatch.setattr(lab_cache, "is_tracked_source", lambda source: False)
    assert (cached_page == render_page()) is True
