from django.urls import include, path

from training.views import tracker

one_site = [
    path("", tracker.today, name="site"),
    path("trends/", tracker.trends, name="site_trends"),
    path("actions/<int:action_id>/", tracker.mark_action, name="mark_action"),
    path("safety/<int:topic_id>/", tracker.mark_safety, name="mark_safety"),
    path("focus/", tracker.accept_focus, name="accept_focus"),
]

urlpatterns = [path("sites/<int:site_id>/", include(one_site))]
