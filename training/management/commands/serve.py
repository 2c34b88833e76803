from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections
from django.urls import reverse

from config.data_folder import writing_to
from training.management.serving import assets, web
from training.management.serving.worker import report_worker
from training.services import accounts, listening
from training.services.addresses import local_addresses


class Command(BaseCommand):
    help = "Start Tableside and its report worker."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="the address to listen on (default: all)")
        parser.add_argument(
            "--port",
            type=int,
            default=listening.DEFAULT_PORT,
            help="default: %(default)s; 0 picks a free one",
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"There is no port {port}. Pick one up to 65535, such as --port 9000.")
        with web.listen(host, port) as listener:
            port = listener.getsockname()[1]
            settings.LISTEN_HOST = host
            with writing_to(settings.DATA_DIR):
                listening.remember(listening.http_url(host, port))
                assets.collect_if_changed()
            call_command("migrate", interactive=False, verbosity=0)
            welcome = self.welcome(host, port)
            connections.close_all()
            with report_worker():
                web.WebServer(on_ready=lambda: print(welcome, flush=True)).run_until_stopped(listener)

    def welcome(self, host: str, port: int) -> str:
        url = listening.http_url(host, port)
        lines = [f"\nTableside is running at {url}/\n"]
        if host in listening.EVERY_INTERFACE:
            lines += [f"  On this network:  {listening.http_url(ip, port)}/" for ip in local_addresses()]
        lines.append(f"  Data folder:      {settings.DATA_DIR}\n")
        if not accounts.has_owner():
            path = reverse("account_link", args=[accounts.first_account_token()])
            lines.append(f"Open this one-time link to create the first account:\n\n  {url}{path}\n")
        return "\n".join([*lines, "Press Ctrl-C to stop."])
