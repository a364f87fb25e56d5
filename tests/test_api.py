import doctest
import re
import subprocess
import sys
from importlib import import_module

import pytest

from companion.game_api import REQUIRED_HANDLERS
from tests.support.checkout import ROOT

PAGE = ROOT / "docs/api.md"
SECTIONS = dict(re.findall(r"^## `(.+)`\n((?s:.*?))(?=^## )", PAGE.read_text("utf-8"), re.M))


def first_column(text, heading):
    rows = re.search(rf"^\| {heading} .*\n((?:\|.*\n)+)", text, re.M)[1].splitlines()
    return {name for row in rows for name in re.findall(r"`(\w+)`", row.split("|")[1])}


def test_the_examples_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 15) == (0, True)


@pytest.mark.parametrize("package", SECTIONS)
def test_each_table_is_what_its_package_exports(package):
    exported = {}
    exec(f"from {package} import *", exported)
    assert first_column(SECTIONS[package], "Name") == set(import_module(package).__all__)
    assert set(import_module(package).__all__) <= set(exported)


def test_the_required_handlers_are_listed():
    assert first_column(SECTIONS["companion.game_api"], "Required handler") == REQUIRED_HANDLERS


def test_the_rules_need_nothing_but_python():
    code = "; ".join(f"from {name} import *" for name in SECTIONS if name.startswith("rules"))
    assert subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT).returncode == 0
