from django.http import HttpResponse
from django.shortcuts import render

from training.views.access import OfficeRequest, trainers_only


@trainers_only
def deck_list(request: OfficeRequest) -> HttpResponse:
    return render(request, "office/decks/list.html")
