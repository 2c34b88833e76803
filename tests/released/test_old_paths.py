"""What a release offered still resolves under the same names, and the project uses none of the old ones."""

import ast
import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.conf import settings

from config.old_paths import OLD_PATHS
from games.decks.deck import builtin_deck
from games.ship_show.state import State
from games.tipping_point.game import TippingPoint
from training.reports.site_report import SiteReport

# Internals of the app that were deleted, as docs/stable.md allows. Nothing under games/ may be listed.
DELETED = {"training.services.content:DECK_GAME"}


def has_member(kind, name):
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    fields += getattr(kind, "base_fields", ())
    return (
        hasattr(kind, name) or name in fields or any(name in inspect.get_annotations(k) for k in kind.__mro__)
    )


def resolves(line):
    module, name, member, arguments = re.fullmatch(r"(.+):(\w+)(?:\.(.+)|\((.*)\))?", line).groups()
    found = getattr(import_module(module), name, NotImplemented)
    if found is NotImplemented:
        return False
    if member:
        *inner, last = member.split(".")
        return has_member(getattr(found, *inner) if inner else found, last)
    return not arguments or set(arguments.split(", ")) <= set(inspect.signature(found).parameters)


@pytest.mark.parametrize(
    "names", sorted(Path(__file__).with_name("names").iterdir()), ids=lambda file: file.stem
)
def test_every_name_of_a_release_still_resolves(names):
    assert not any(name.startswith("games") for name in DELETED)
    lines = names.read_text("utf-8").splitlines()
    kept = [line for line in lines if not {line.split(":")[0], re.match(r".*?:\w+", line)[0]} & DELETED]
    assert [line for line in kept if not resolves(line)] == []


def test_an_old_name_is_the_same_object_and_setting_it_reaches_the_code(monkeypatch):
    old, new = import_module("training.services.joining"), import_module("training.services.room.join_codes")
    assert old.find_workshop is new.find_workshop
    assert {"join", "find_workshop", "Arrival"} <= set(old.__all__)
    monkeypatch.setattr(old, "WRONG_CODES_PER_MINUTE", 1)
    assert new.WRONG_CODES_PER_MINUTE == 1
    monkeypatch.undo()
    assert old.WRONG_CODES_PER_MINUTE == new.WRONG_CODES_PER_MINUTE == 30


def test_the_project_imports_nothing_by_an_old_path():
    def is_old(module, name):
        path = Path(settings.BASE_DIR, *module.split("."))
        if f"{module}.{name}" in OLD_PATHS:
            return (
                not (path / name).with_suffix(".py").exists() and not (path / name / "__init__.py").exists()
            )
        return (
            module in OLD_PATHS
            and name not in vars(import_module(module))
            and not (path / f"{name}.py").exists()
        )

    folders = ("bench", "config", "games", "tests", "training")
    assert [
        f"{file}: {node.module}.{alias.name}"
        for folder in folders
        for file in (settings.BASE_DIR / folder).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if is_old(node.module, alias.name)
    ] == []


def test_what_has_gained_a_field_is_still_called_as_in_1_0_0():
    assert TippingPoint.builtin_content() == builtin_deck()
    assert State.__struct_fields__[27:33] == (
        *("attempts_made", "proposals", "proposals_made", "ready", "pointers", "suggestions"),
    )
    assert not SiteReport(*[None] * 7).practice.stickiness.score.choices
