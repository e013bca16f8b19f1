from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import DefaultRouter

import accounts.urls
import cardcourt.personal.urls
import cards.urls
import decks.urls
import jobs.urls
import matches.urls
from cardcourt import views

APPS = (accounts.urls, jobs.urls, cards.urls, decks.urls, matches.urls, cardcourt.personal.urls)

admin.site.site_header = admin.site.site_title = "Card Court admin"
admin.site.enable_nav_sidebar = False
router = DefaultRouter()
router.include_format_suffixes = False
for app in APPS:
    for prefix, viewset in app.api.items():
        router.register(prefix, viewset, basename=prefix)

api = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    *router.urls,
]
handler404, handler500 = views.not_found, views.server_error
urlpatterns = [
    # Routes are tried in turn, and most requests are a board's polls.
    path("", include(matches.urls)),
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    # The admin's own form would neither count wrong passwords nor revoke API tokens.
    path("admin/password_change/", RedirectView.as_view(pattern_name="change-password"), name="admin-password"),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
    *(path("", include(app)) for app in APPS if app is not matches.urls),
]
