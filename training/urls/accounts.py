from django.contrib.auth.views import LogoutView
from django.urls import path

from training.views import sign_in

urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="login"),
    path("sign-out/", LogoutView.as_view(), name="logout"),
    path("password/", sign_in.change_password, name="change_password"),
    path("welcome/<str:token>/", sign_in.account_link, name="account_link"),
]
