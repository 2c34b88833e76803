from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection, connections
from django.urls import reverse

from training.management import storage
from training.management.serving import assets, open_files, web
from training.management.serving.lock import alone
from training.management.serving.worker import report_worker
from training.services.accounts import account_changes, account_links
from training.services.backup import restoring
from training.services.backup.archive import first_line
from training.services.common import server_url
from training.services.common.addresses import local_addresses


class Command(BaseCommand):
    help = "Start Tableside and, on a laptop, its report worker."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="the address to listen on (default: all)")
        parser.add_argument(
            "--port",
            type=int,
            default=server_url.DEFAULT_PORT,
            help="default: %(default)s; 0 picks a free one",
        )
        parser.add_argument(
            "--workers", type=int, default=1, metavar="N", help="web processes, on a server (default: 1)"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"There is no port {port}. Pick one up to 65535, such as --port 9000.")
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if problem := settings.EMAIL_PROBLEM or settings.XAPI_PROBLEM or settings.OIDC_PROBLEM:
            raise CommandError(problem)
        if settings.SERVER_MODE:
            _reach_postgres()
            storage.check_encoding()
        elif workers > 1:
            raise CommandError(
                "--workers needs PostgreSQL and Redis. "
                "Set DATABASE_URL, REDIS_URL and TABLESIDE_PUBLIC_URL, or leave it out."
            )
        open_files.raise_limit()
        with alone("Open that address, or stop it first."), web.listen(host, port) as listener:
            port = listener.getsockname()[1]
            settings.LISTEN_HOST = host
            with storage.writing_data():
                server_url.remember(server_url.http_url(host, port))
                assets.collect_if_changed()
                restoring.clear_leftovers()
                storage.migrate()
                welcome = self.welcome(host, port)
            connections.close_all()
            with nullcontext() if settings.SERVER_MODE else report_worker():
                web.run(listener, workers, on_ready=lambda: print(welcome, flush=True))

    def welcome(self, host: str, port: int) -> str:
        url = server_url.http_url(host, port)
        lines = [f"\nTableside is running at {url}/\n"]
        if settings.PUBLIC_URL:
            url = settings.PUBLIC_URL
            lines.append(f"  Public address:   {url}/")
        elif host in server_url.EVERY_INTERFACE:
            lines += [f"  On this network:  {server_url.http_url(ip, port)}/" for ip in local_addresses()]
        lines.append(f"  Data folder:      {settings.DATA_DIR}\n")
        if settings.SERVER_MODE:
            lines.append("For PDFs, run `tableside worker` as well.\n")
        if not account_changes.has_owner():
            path = reverse("account_link", args=[account_links.first_account_token()])
            lines.append(f"Open this one-time link to create the first account:\n\n  {url}{path}\n")
        return "\n".join([*lines, "Press Ctrl-C to stop."])


def _reach_postgres() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"PostgreSQL cannot be reached at DATABASE_URL: {first_line(error)}") from None
