"""Rules for the layout of the source that import-linter does not cover."""

import re
from collections import Counter

from tests.manual import ROOT


def imports_in(folder):
    for path in (ROOT / folder).rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        for module in re.findall(r"^\s*(?:from|import) ([\w.]+)", text, re.MULTILINE):
            yield path.name, module


def test_tests_and_benchmarks_do_not_import_each_other():
    assert [each for each in imports_in("tests") if each[1].startswith("benchmarks")] == []
    assert [each for each in imports_in("benchmarks") if each[1].startswith("tests")] == []


def test_no_test_module_is_imported():
    assert [each for each in imports_in("tests") if ".test_" in each[1]] == []


def test_no_two_classes_in_the_source_have_one_name():
    sources = [ROOT / name for name in ("controller", "display", "engine", "hardware")]
    texts = [path.read_text(encoding="utf-8") for each in sources for path in each.rglob("*.py")]
    names = Counter(re.findall(r"^class (\w+)", "\n".join(texts), re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []
