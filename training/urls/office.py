from django.urls import include, path

from training.views import home, sites, workshops

one_workshop = [
    path("", workshops.workshop_page, name="workshop"),
    path("edit/", workshops.edit_workshop, name="edit_workshop"),
    path("delete/", workshops.delete_workshop, name="delete_workshop"),
    path("sessions/new/", workshops.session_form, name="new_session"),
    path("sessions/<int:activity_id>/", workshops.session_form, name="edit_session"),
    path("sessions/<int:activity_id>/remove/", workshops.remove_session, name="remove_session"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("workshops/new/", workshops.new_workshop, name="new_workshop"),
    path("workshops/<int:workshop_id>/", include(one_workshop)),
    path("sites/", sites.site_list, name="sites"),
    path("sites/new/", sites.site_form, name="new_site"),
    path("sites/<int:site_id>/", sites.site_form, name="edit_site"),
    path("sites/<int:site_id>/delete/", sites.delete_site, name="delete_site"),
]
