import re
from importlib import import_module

import pytest

from companion.old_paths import MODULES, NAMES, new_path
from tests.support.checkout import ROOT


@pytest.mark.parametrize("old", [*MODULES, "table.gate", "table.controls.dice", "doctor.files"])
def test_an_old_path_gives_the_module_itself(old):
    module = import_module(f"companion.{old}")
    assert module is import_module(f"companion.{new_path(old)}")
    assert module.__name__ == module.__spec__.name == f"companion.{new_path(old)}"


@pytest.mark.parametrize("old", NAMES)
def test_an_old_module_has_its_old_names(old):
    module = import_module(f"companion.{old}")
    assert [name for name in NAMES[old] if not hasattr(module, name)] == []
    assert not hasattr(module, "never_a_name")


def test_a_module_that_never_existed_is_still_missing():
    with pytest.raises(ModuleNotFoundError, match=r"companion\.table\.chairs"):
        import_module("companion.table.chairs")


def test_the_project_imports_nothing_by_an_old_path():
    folders = ("companion", "drivers", "benchmarks", "script", "tests")
    source = "".join(p.read_text("utf-8") for f in folders for p in (ROOT / f).rglob("*.py"))
    imports = re.findall(r"^ *from companion\.?([\w.]*) import (\w[\w, ]*|\([^)]*)", source, re.M)
    paths = {
        f"{home}.{name}".strip(".") for home, names in imports for name in re.findall(r"\w+", names)
    }
    assert "dialogue.gate.Gate" in paths
    assert list(filter(new_path, paths)) == []
