"""Several sites at once: the overview, the board's report and the completion file."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from training.forms.company import CompanyForm
from training.models import Company, Programme, Report, User
from training.reports import completions
from training.scoring.overview import overview
from training.services.accounts import account_links
from training.services.documents import report_contents, report_queue
from training.sheets import writing
from training.views.access import OfficeRequest
from training.views.reports import render_panel, send_pdf
from training.views.responses import download

KIND = Report.Kind.BOARD_REPORT
PAGE_SIZE = 25


def overview_page(request: OfficeRequest) -> HttpResponse:
    return render(request, "office/company/overview.html", overview_context(request))


def overview_context(request: OfficeRequest, programme: Programme | None = None) -> dict[str, Any]:
    """The totals are of every site in the region, whichever page or name is asked for."""
    query = request.GET.copy()
    query.pop("programme", None)
    form = CompanyForm(query, request.user)
    company = form.company(programme)
    if company is None:
        raise Http404
    standing, wanted = overview(company), query.get("q", "").strip()
    rows = [row for row in standing.rows if wanted.casefold() in row.site.name.casefold()]
    if by_name := query.get("order") == "name":
        rows.sort(key=lambda row: row.site.name.casefold())
    page = Paginator(rows, PAGE_SIZE).get_page(query.get("page"))
    managers = User.objects.filter(
        is_active=True, role=User.Role.MANAGER, sites__in=[row.site for row in page]
    )
    return {
        "form": form,
        "company": company,
        "overview": standing,
        "page": page,
        "wanted": wanted,
        "by_name": by_name,
        "managed": set(managers.values_list("sites", flat=True)),
        "invited": set(
            account_links.open_invitations().filter(role=User.Role.MANAGER).values_list("sites", flat=True)
        ),
        "address": _address,
    }


@login_required
@require_safe
def reports(request: OfficeRequest) -> HttpResponse:
    form = CompanyForm(request.GET, request.user)
    company = form.company()
    if company is None:
        raise Http404
    return render(
        request, "office/company/reports.html", {"form": form, "company": company, "address": _address}
    )


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def board_panel(request: OfficeRequest) -> HttpResponse:
    company = _company(request)
    if request.method == "POST":
        report_queue.request(company, KIND)
    links = _address("board_report_page", company), _address("board_report_pdf", company)
    return render_panel(request, company, {KIND: links})


@login_required
@never_cache
@require_safe
def board_page(request: OfficeRequest) -> HttpResponse:
    return HttpResponse(report_contents.printable_page(_company(request), KIND))


@login_required
@never_cache
@require_safe
def board_pdf(request: OfficeRequest) -> HttpResponse:
    company = _company(request)
    return send_pdf(request, company, KIND, made_at=_address("company_reports", company))


@login_required
@never_cache
@require_safe
def completion_file(request: OfficeRequest, suffix: str) -> HttpResponse:
    company = _company(request)
    name = slugify(f"completions {company.file_name} {company.site.today()}", allow_unicode=True)
    rows = completions.rows(company)
    data = writing.to_csv(rows) if suffix == "csv" else writing.to_xlsx(rows, "completions")
    return download(data, f"{name}.{suffix}")


def _company(request: OfficeRequest) -> Company:
    company = CompanyForm(request.GET, request.user).company()
    if company is None or not company.sites:
        raise Http404
    return company


def _address(route: str, company: Company, *args: str) -> str:
    chosen = {"programme": company.programme, "region": company.region}
    return reverse(route, args=args, query={name: each.pk for name, each in chosen.items() if each})
