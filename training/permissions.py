"""Who may do what. Where they may do it is `User.visible_sites()`.

A view asks through `views.access.requires`, and a template as `may.add_sites(request.user)`.
"""

from collections.abc import Callable

from training.models import Programme, User

Rule = Callable[[User], bool]


def manage_accounts(user: User) -> bool:
    return user.is_owner


def manage_company(user: User) -> bool:
    """Its settings, and what goes to its learning system."""
    return user.is_owner


def export_personal_answers(user: User) -> bool:
    """All that someone chose and wrote, when they ask for their data."""
    return user.is_owner


def run_workshops(user: User) -> bool:
    return user.runs_workshops


def edit_sites(user: User) -> bool:
    return user.runs_workshops


def change_privacy(user: User) -> bool:
    """The settings exist to limit managers."""
    return user.runs_workshops


def edit_decks(user: User) -> bool:
    """Decks belong to no site, so a limited trainer shares them."""
    return user.runs_workshops


def delete_decks(user: User) -> bool:
    """It changes every site that uses the deck."""
    return user.sees_every_site


def add_sites(user: User) -> bool:
    return user.sees_every_site


def delete_sites(user: User) -> bool:
    return user.sees_every_site


def change_programme(user: User, programme: Programme) -> bool:
    """A change reaches each of its sites, so it takes a trainer who has them all."""
    return run_workshops(user) and not programme.workshops.exclude(site__in=user.visible_sites()).exists()
