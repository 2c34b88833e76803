"""With a public address set, pages are served there alone, so forms, links and QR codes all carry it."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from training.views.status import healthz

logger = logging.getLogger(__name__)


class PublicAddressMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        arrived_at = f"{request.scheme}://{request.headers.get('Host', '').lower()[:200]}"
        if arrived_at == settings.PUBLIC_URL:
            return None
        if request.path == reverse("healthz"):  # A monitor asks each process directly.
            return healthz(request)
        line = _(
            "This request arrived at %(arrived)s, but TABLESIDE_PUBLIC_URL is %(public)s. Open that address, "
            "correct the setting, or have the proxy pass on the Host and X-Forwarded-Proto headers."
        ) % {"arrived": arrived_at, "public": settings.PUBLIC_URL}
        logger.warning("%s", line)
        return HttpResponseBadRequest(
            f"{line}\n",
            content_type="text/plain; charset=utf-8",
            headers={"X-Content-Type-Options": "nosniff"},
        )
