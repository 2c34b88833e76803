"""Keeps the imports of earlier releases working. Nothing in the project uses them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


class Now:
    """The modules that hold an old module's names today, and its names that have changed."""

    def __init__(self, *modules: str, **renamed: str) -> None:
        self.modules, self.renamed = modules, renamed


OLD_PATHS = {
    "config.jinja": Now(remembered="cached_macro", REMEMBERED_DRAWINGS="CACHED_DRAWINGS"),
    "config.nul": Now("config.refuse_nul"),
    "games.tipping_point.deck": Now("games.decks.deck"),
    "games.tipping_point.deck_check": Now("games.decks.deck_check"),
    "games.tipping_point.deck_edits": Now("games.decks.deck_edits"),
    "games.tipping_point.deck_translations": Now("games.decks.deck_translations"),
    "games.tipping_point.habit": Now("games.decks.habit"),
    "games.tipping_point.state": Now("games.decks.dealing"),
    "training.forms.accounts": Now("training.forms.sign_in"),
    "training.forms.decks": Now("training.forms.deck_cards", "training.forms.deck_customers"),
    "training.forms.roster": Now("training.forms.staff_import"),
    "training.live.limits": Now(Allowance="TokenBucket", allowance_of="bucket_of"),
    "training.live.room": Now(Corner="PhoneRoom", Sitter="SeatView"),
    "training.live.switchboard": Now(
        "training.live.subscriptions", Switchboard="Subscriptions", switchboard="subscriptions"
    ),
    "training.live.timekeeper": Now("training.live.background_tasks"),
    "training.models": Now(Pulse="Heartbeat", CheckPaper="CheckQuestions"),
    "training.models.checks": Now(CheckPaper="CheckQuestions"),
    "training.models.pulse": Now("training.models.heartbeat", Pulse="Heartbeat"),
    "training.models.workshops": Now("training.models.codes"),
    "training.reports.coaching": Now(Sheet="CoachingSheet"),
    "training.reports.exports": Now(Sheet="Export"),
    "training.reports.press": Now(
        "training.reports.pdf", "training.reports.fitting", "training.reports.static_files"
    ),
    "training.scoring.choices": Now("games.decks.choices"),
    "training.scoring.history": Now("training.scoring.coverage"),
    "training.scoring.talking_points": Now(
        "training.scoring.teams", "games.ship_show.results", ship_show_teams="all_teams"
    ),
    "training.services.accounts": Now(
        "training.services.accounts.account_links", "training.services.accounts.account_changes"
    ),
    "training.services.addresses": Now("training.services.common.addresses"),
    "training.services.agenda_order": Now("training.services.workshops.agenda_order"),
    "training.services.agendas": Now("training.services.workshops.agendas"),
    "training.services.content": Now(
        "training.services.decks.check_questions",
        "training.services.decks.workshop_deck",
        "training.services.play.game_content",
        "games.decks.options",
        paper_for="questions_for",
    ),
    "training.services.decks.sheet": Now(
        "training.services.decks.sheet_cells",
        "training.services.decks.sheet_columns",
        "training.services.decks.sheet_rows",
    ),
    "training.services.erasure": Now("training.services.privacy.erasure"),
    "training.services.errors": Now("training.services.common.errors"),
    "training.services.farewell": Now(
        "training.services.room.final_results", Farewell="FinalResult", farewells="final_results"
    ),
    "training.services.follow_up": Now("training.services.tracker.follow_up"),
    "training.services.handover": Now("training.services.room.handover"),
    "training.services.interventions": Now(
        "training.services.common.interventions",
        "training.services.common.locks",
        hold="lock_workshop",
        hold_with="lock_participant",
    ),
    "training.services.invitation": Now(
        "training.services.common.join_link", Invitation="JoinLink", invitation="join_link"
    ),
    "training.services.joining": Now(
        "training.services.room.joining",
        "training.services.room.join_codes",
        "training.services.room.devices",
        Arrival="Joined",
        arrivals="already_joined",
    ),
    "training.services.linking": Now("training.services.roster.linking"),
    "training.services.listening": Now("training.services.common.server_url"),
    "training.services.mail": Now("training.services.documents.mail"),
    "training.services.mentions": Now(
        "training.services.privacy.mentions", "training.services.play.typed_words", blank_labels="rewrite"
    ),
    "training.services.names": Now("training.services.roster.names", Entry="RosterName"),
    "training.services.paper": Now("training.services.workshops.paper_workshops"),
    "training.services.people": Now(
        "training.services.room.people",
        "training.services.room.shared_phones",
        "training.services.room.controls",
    ),
    "training.services.periods": Now("training.services.tracker.periods"),
    "training.services.personal_data": Now("training.services.privacy.personal_data"),
    "training.services.planning": Now("training.services.workshops.planning"),
    "training.services.play": Now("training.services.play.table_moves"),
    "training.services.presence": Now("training.services.play.presence"),
    "training.services.printables": Now("training.services.documents.printables"),
    "training.services.recovery": Now(
        "training.services.play.recovery", Heart="OutageDetector", heart="outage_detector"
    ),
    "training.services.rehearsals": Now("training.services.room.rehearsals"),
    "training.services.reports": Now(
        "training.services.documents.report_queue",
        "training.services.documents.report_contents",
        "training.services.documents.report_making",
    ),
    "training.services.rescue": Now("training.services.room.rescue"),
    "training.services.reseating": Now("training.services.room.reseating"),
    "training.services.room_check": Now("training.services.room.room_check", Arrival="Outcome"),
    "training.services.roster": Now("training.services.roster.roster_members", hold="lock_roster"),
    "training.services.roster_files": Now(
        "training.services.roster.roster_files",
        "training.services.roster.staff_file",
        "training.services.roster.staff_columns",
    ),
    "training.services.sample": Now("training.services.demo.sample", "games.ship_show.game"),
    "training.services.sample_answers": Now("training.services.demo.sample_answers"),
    "training.services.sample_history": Now("training.services.demo.sample_history"),
    "training.services.schedule": Now("training.services.workshops.schedule"),
    "training.services.seating": Now("training.services.play.seating"),
    "training.services.stages.check": Now(Sheet="AnswerSheet"),
    "training.services.stages.debrief": Now(Debrief="GuidedDebrief"),
    "training.services.table_rows": Now("training.services.play.table_rows"),
    "training.services.tallies": Now("training.services.workshops.tallies"),
    "training.services.typed_text": Now("games.core.text"),
    "training.services.workshops": Now("training.services.workshops.lifecycle"),
    "training.sheets.reading": Now("training.sheets.encodings", ENCODINGS="GUESSED"),
    "training.views.roster": Now("training.views.staff_import"),
}


_before_patching: dict[tuple[str, str], Any] = {}


class OldModule(ModuleType):
    """Passes a name that it no longer has on to the module that has it now."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            now = OLD_PATHS[self.__name__]
            names = {each for module in (self, *map(import_module, now.modules)) for each in vars(module)}
            return [each for each in (*names, *now.renamed) if not each.startswith("_")]
        for module, new_name in _homes(self, name):
            return vars(module)[new_name]
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        # The import system sets each submodule on its package, and that must load nothing else.
        homes = [] if isinstance(value, ModuleType) or name in vars(self) else _homes(self, name)
        if homes:
            _before_patching.setdefault((self.__name__, name), getattr(self, name))
        for module, new_name in homes or [(self, name)]:
            vars(module)[new_name] = value

    def __delattr__(self, name: str) -> None:
        # A test's patch is undone by deleting the name.
        if (self.__name__, name) in _before_patching:
            setattr(self, name, _before_patching[self.__name__, name])
        else:
            super().__delattr__(name)


def _homes(old: ModuleType, name: str) -> list[tuple[ModuleType, str]]:
    now = OLD_PATHS[old.__name__]
    # `from package import submodule` asks the package first.
    if name.startswith("__") or PathFinder.find_spec(name, vars(old).get("__path__", [])):
        return []
    name = now.renamed.get(name, name)
    return [(each, name) for each in (old, *map(import_module, now.modules)) if name in vars(each)]


class Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in OLD_PATHS:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, SourcelessLoader())
        spec.loader.create_module = lambda spec: OldModule(name)  # type: ignore[method-assign, union-attr]
        return spec


class SourcelessLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """A module that has moved has no code of its own."""


def install() -> None:
    if not any(isinstance(finder, Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, Finder())
