from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from training.management import storage
from training.models import User
from training.services.accounts import account_changes, account_links
from training.services.common.server_url import last_url


class Command(BaseCommand):
    help = "Print a one-time link that sets a new password for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        with storage.writing_data():
            self.print_link(username)

    def print_link(self, username: str) -> None:
        storage.migrate()
        if not account_changes.has_owner():
            raise CommandError("There is no account yet. `tableside serve` prints a link that creates one.")
        active = User.objects.filter(is_active=True)
        user = active.filter(username__iexact=account_links.lockout_name(username)).first()
        if user is None:
            owners = ", ".join(active.filter(role=User.Role.OWNER).values_list("username", flat=True))
            raise CommandError(f"No active account is called {username!r}. The owners are: {owners}.")
        path = reverse("account_link", args=[account_links.reset_token(user)])
        self.stdout.write(
            f"While Tableside is running, open this link. It works once:\n\n  {last_url()}{path}"
        )
