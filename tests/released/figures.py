"""What a release said about its sample data, which every later release must say too.

When the code changes, change how a figure is read here, and never its key.
"""

import csv
import datetime as dt
import hashlib
import io

import msgspec
from django.test import override_settings
from PIL import Image

from games.decks import deck_review
from tests.completions import HOME
from training.models import Branding, Company, LearningRecord, Programme, Site, User, Workshop
from training.reports import board_report, debrief
from training.scoring import history
from training.scoring.practice import practice_at
from training.services.learning_records import statements
from training.services.programmes import plans

ALL_TIME = "?start=2000-01-01&end=2099-12-31"
SHEETS = ("attendance", "results-by-workshop", "results-by-person")


def of_everything(browser):
    """A release's file has the parts that there were then."""
    ended = Workshop.objects.get(is_sample=True)
    said = {
        "debrief": of_the_debrief(ended),
        "exports": of_the_exports(browser, ended.site),
        "trends": of_the_trends(ended.site),
        "sites": {site.name: _of_a_site(browser, site) for site in Site.objects.all()},
        "programmes": [_of_a_programme(browser, each) for each in Programme.objects.all()],
        "accounts": [_of_an_account(user) for user in User.objects.order_by("pk")],
        "deck": _of_the_deck(ended.deck.cards),
        "branding": [_of_the_branding(browser, each) for each in Branding.objects.all()],
        "statements": _of_the_statements(),
    }
    return msgspec.json.decode(msgspec.json.encode(said))


def of_the_debrief(workshop):
    report = debrief.build(workshop)
    checks, talk = report.before_after, report.discussion
    results = {session.game_key: session.tables[0].result for session in report.sessions}
    sales = [period.service for period in results["ship_show"].played]
    figures = {
        "names": report.names,
        "score": [report.score.value, *report.score.range, report.score.choices],
        "skills": {skill: [score.credit, score.choices] for skill, score in report.skills.items()},
        "unsafe": dict(report.unsafe_topics),
        "checks": [checks.people, checks.asked, checks.before, checks.after],
        "tips": [[each.seat, each.place, each.tips] for each in results["tipping_point"].standings],
        "shipping": [[each.stocked, each.attempts, each.orders] for each in sales],
        "feelings": talk.feelings,
        "votes": [[vote.first, vote.second] for vote in talk.votes],
        "plans": talk.plans_written,
        "action": report.team_action.text,
    }
    if said := results.get("say_it"):
        figures["say it"] = {
            "votes": [[each.seat, each.place, each.votes] for each in said.standings],
            "typed": [said.typed, report.words.typed],
            "quotes": [[each.customer.id, each.words, each.votes] for each in said.quotes],
            "musts": [[each.customer.id, each.ticked, each.asked] for each in said.musts],
        }
    return msgspec.json.decode(msgspec.json.encode(figures))


def of_the_exports(browser, site):
    person = site.staff.order_by("pk")[0]
    exports = {"data.json": browser.get(f"/people/{person.pk}/data.json").json()}
    for sheet in SHEETS:
        exports[f"{sheet}.csv"] = _rows(browser, f"/sites/{site.pk}/reports/{sheet}.csv{ALL_TIME}")
    return msgspec.json.decode(msgspec.json.encode(exports))


def _rows(browser, address):
    response = browser.get(address)
    assert response.status_code == 200, address
    return [dict(enumerate(row)) for row in csv.reader(response.content.decode("utf-8-sig").splitlines())]


def _of_a_site(browser, site):
    sheets = ("attendance", "results-by-workshop", "practice", "huddles")
    sticks = practice_at(site, dt.date(2000, 1, 1), dt.date(2099, 12, 31)).stickiness.score
    return {
        "settings": [site.region and site.region.name, site.default_deck, site.team_only, site.practice_code],
        "people": [browser.get(f"/people/{one.pk}/data.json").json() for one in site.staff.order_by("pk")],
        "sticks": [sticks.credit, sticks.choices],
        **{each: _rows(browser, f"/sites/{site.pk}/reports/{each}.csv{ALL_TIME}") for each in sheets},
    }


def _of_a_programme(browser, programme):
    """Only what the passing of time leaves alone."""
    board = board_report.build(Company.of(Site.objects.all(), programme=programme))
    checks = board.before_after
    return {
        "plan": [programme.title, programme.due, programme.language, programme.theme],
        "deck": plans.playable_deck(programme).cards.id,
        "agenda": [[step.kind, step.game_key, step.minutes] for step in plans.steps_of(programme)],
        "board": [board.sites, board.sites_held, board.total.staff, board.total.done],
        "checks": [checks.people, checks.asked, checks.before, checks.after],
        "completions.csv": _rows(browser, f"/reports/completions.csv?programme={programme.pk}"),
    }


def _of_an_account(user):
    return [user.username, user.role, [site.name for site in user.visible_sites()]]


def _of_the_deck(deck):
    """A review holds only while its customer's digest is worked out as it was."""
    return {
        "id": deck.id,
        "themes": deck.themes,
        "approved": [one.id for one in deck.customers if deck_review.reviewer(deck, one.id)],
    }


def _of_the_branding(browser, branding):
    logo = browser.get(f"/logo/{branding.logo_digest}.png").content
    return [branding.name, Image.open(io.BytesIO(logo)).size, hashlib.sha256(logo).hexdigest()]


def _of_the_statements():
    with override_settings(XAPI_HOME=HOME):
        return [statements.statement(record) for record in LearningRecord.objects.order_by("pk")]


def cut_to(old, new):
    """`new`, without the keys and columns that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def of_the_trends(site):
    """Each score as its value, range and choices."""

    def read(scores):
        return [[each.score.value, *each.score.range, each.score.choices] for each in scores]

    team = history.site_history(site)
    own = history.person_history(site.staff.order_by("pk")[0])
    return {
        "team": read([team, *team.points]),
        "months": read(history.monthly_scores([site], dt.date.min)[site.pk]),
        "skills": read(point for skill in team.skills.values() for point in skill.points),
        "checks": [team.before_after.asked, team.before_after.before, team.before_after.after],
        "hardest": [[each.customer.id, each.better.id, each.unsafe, each.misses] for each in team.hardest],
        "person": read([own, *own.points]),
        "own skills": read(point for skill in own.skills.values() for point in skill.points),
    }
