from django.urls import path

from training.views import decks

urlpatterns = [
    path("decks/", decks.deck_list, name="decks"),
]
