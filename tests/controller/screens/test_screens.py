import pytest

from tests.controller.screens.pictures import WALKS, both_layouts
from tests.display.layout_check import SIZES, hidden_by_an_announcement, layout_problems


@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.__name__)
def test_every_screen_is_whole_and_readable_at_every_size(walk, tmp_path):
    scenes = {name: table.scene for name, table in walk(tmp_path)}
    problems = [
        f"{name}, {layout} at {size}: {problem}"
        for size in SIZES
        for name, scene in scenes.items()
        for layout, shown in both_layouts(scene)
        for problem in layout_problems(shown, size) + hidden_by_an_announcement(shown, size)
    ]
    assert len(scenes) > 1
    assert not problems, "\n".join(problems)
