"""What every registered game must supply to the screens. The page on adding a game lists it."""

import re
from typing import get_args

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


def test_a_move_that_a_phone_spells_out_is_one_of_the_games():
    spelled = {
        (game, name)
        for game in GAMES
        for file in (
            *(settings.BASE_DIR / "templates" / "games" / game).glob("*.html"),
            *(settings.BASE_DIR / "training/static/js/games").glob(f"{game.replace('_', '-')}*.js"),
        )
        for name in re.findall(r'\btype"?: "([A-Z]\w+)"', file.read_text("utf-8"))
    }
    assert spelled
    assert spelled <= {
        (key, move.__name__) for key, game in GAMES.items() for move in get_args(game.move_type)
    }
