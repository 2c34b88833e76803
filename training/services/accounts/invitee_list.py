"""Reads pasted lines of name, email address and sites."""

import csv
from dataclasses import dataclass
from difflib import get_close_matches

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.core.text import one_line
from training.models import Site, User
from training.services.common.errors import Refused

MAX_LINES = 500
NAME_LENGTH, EMAIL_LENGTH = 80, 254


@dataclass
class Invitee:
    name: str
    email: str
    sites: set[Site]


def read(text: str) -> tuple[list[Invitee], list[str]]:
    """The people, and what is wrong with each bad line. Someone on several lines gets all those sites.

    A manager who already has a line's sites is passed over, so last week's list can be pasted again.
    """
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;")]
    if lines and _is_heading(lines[0][1]):
        del lines[0]
    if not 0 < len(lines) <= MAX_LINES:
        return [], [_("Paste from 1 to %(most)s managers, one to a line.") % {"most": MAX_LINES}]
    sites = {_key(site.name): site for site in Site.objects.all()}
    taken = addresses_with_accounts()
    managers = User.objects.filter(role=User.Role.MANAGER, is_active=True).exclude(email="")
    managing = {(email.lower(), site_id) for email, site_id in managers.values_list("email", "sites")}
    people: dict[str | int, Invitee] = {}
    problems = []
    for number, line in lines:
        try:
            person = _invitee(line, sites)
            if all((person.email.lower(), site.pk) in managing for site in person.sites):
                continue
            if person.email.lower() in taken:
                raise Refused(
                    _("That address has an account. Remove the line, and edit the account instead.")
                )
            first = people.setdefault(person.email.lower() or number, person)
            if _key(first.name) != _key(person.name):
                raise Refused(_("%(name)s has the same address.") % {"name": first.name})
            first.sites |= person.sites
        except Refused as refusal:
            words = {"number": number, "line": Truncator(one_line(line)).chars(60), "problem": refusal}
            problems.append(_("Line %(number)s, “%(line)s”: %(problem)s") % words)
    if not (people or problems):
        problems.append(_("Everyone on this list has their account already."))
    return list(people.values()), problems


def addresses_with_accounts() -> set[str]:
    """In lower case. A username is often an address."""
    return {each.lower() for pair in User.objects.values_list("email", "username") for each in pair if each}


def _is_heading(line: str) -> bool:
    return "@" not in line and any(word in line.lower() for word in ("email", "e-mail"))


def _invitee(line: str, sites: dict[str, Site]) -> Invitee:
    """The address divides the line, so a comma in a name or in a site's name needs no quotes."""
    delimiter = next((sign for sign in "\t;" if sign in line), ",")
    cells = [one_line(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    at = next((index for index, cell in enumerate(cells) if "@" in cell), 1)
    name = ", ".join(filter(None, cells[:at]))
    if not name or at == len(cells):
        raise Refused(_("Write the name, the email address and the site, in that order."))
    if len(name) > NAME_LENGTH:
        raise Refused(_("A name has at most %(most)s characters.") % {"most": NAME_LENGTH})
    if cells[at] and not _is_address(cells[at]):
        raise Refused(_("“%(text)s” is not an email address.") % {"text": cells[at]})
    return Invitee(name, cells[at], _sites_named([cell for cell in cells[at + 1 :] if cell], sites))


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= EMAIL_LENGTH


def _sites_named(names: list[str], sites: dict[str, Site]) -> set[Site]:
    if not names and len(sites) == 1:
        return set(sites.values())
    if not names:
        raise Refused(_("Add their site."))
    if whole := sites.get(_key(", ".join(names))):
        return {whole}
    for name in names:
        if _key(name) not in sites:
            problem = _("No site is called “%(name)s”.") % {"name": name}
            for near in get_close_matches(_key(name), sites, n=1):
                problem += " " + _("Is it “%(name)s”?") % {"name": sites[near].name}
            raise Refused(problem)
    return {sites[_key(name)] for name in names}


def _key(name: str) -> str:
    return one_line(name).casefold()
