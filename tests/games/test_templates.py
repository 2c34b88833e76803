"""Every registered game supplies what the page on adding a game says that it must."""

import re

import pytest
from django.conf import settings
from django.template import engines
from jinja2 import nodes

from games.registry import GAMES


def required():
    page = (settings.BASE_DIR / "docs" / "adding-a-game.md").read_text("utf-8")
    section = page.partition("### Required")[2].partition("\n#")[0]
    return {
        template: set(re.findall(r"`(\w+)\(", macros))
        for templates, macros in re.findall(r"^\| (`.*?)\|(.*?)\|", section, re.MULTILINE)
        for template in re.findall(r"`(.*?)`", templates)
    }


@pytest.mark.parametrize("game", GAMES)
def test_a_game_supplies_every_required_template_and_macro(game):
    environment, wanted = engines["jinja2"].env, required()
    assert "title" in wanted["about.html"]
    for template, macros in wanted.items():
        source, *_ = environment.loader.get_source(environment, f"games/{game}/{template}")
        assert macros <= {macro.name for macro in environment.parse(source).find_all(nodes.Macro)}, template
