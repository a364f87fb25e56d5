import re
import runpy

import click
import pytest
from pydantic import BaseModel

from companion.cli import main
from companion.dialogue.preparation import read_table_file
from companion.games.catalogue import GAMES
from companion.settings import Settings, load_settings
from tests.support.checkout import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def keys_of(section, prefix=""):
    for name, field in section.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from keys_of(type(field.default), f"{name}.")
        else:
            yield prefix + name


def test_the_page_of_phrases_is_up_to_date():
    assert page("phrases.md") == runpy.run_path(ROOT / "script/write_phrases.py")["page"]()


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_flag_is_documented(name):
    options = (param for param in main.commands[name].params if isinstance(param, click.Option))
    for words in (f"`companion {name}", *(f"`{option.opts[0]}" for option in options)):
        assert words in page("command-line.md")


def test_every_setting_and_house_rule_is_documented():
    assert [key for key in keys_of(Settings) if f"`{key}`" not in page("settings.md")] == []
    for game in GAMES.values():
        assert all(f"`{rule}`" in page(f"{game.key}.md") for rule in game.house_rules)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_example_settings_load(path, tmp_path):
    text = path.read_text("utf-8")
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = path.parent / file if file else path
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
    for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        (settings := tmp_path / "settings.toml").write_text(example)
        if example.startswith("game ="):
            assert read_table_file(settings).names()
        else:
            assert load_settings(settings) != load_settings()
