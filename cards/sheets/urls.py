from django.urls import path

from cards.exports import views as exports
from cards.sheets import views
from cards.sync import views as sync

urlpatterns = [
    path("imports/", views.imports, name="imports"),
    path("imports/<int:pk>/", views.import_page, name="import"),
    path("imports/<int:pk>/discard/", views.discard_import, name="discard-import"),
    path("imports/<int:pk>/undo/", views.undo, name="undo-import"),
    path("imports/review/", views.review, name="review-names"),
    path("imports/review/<slug:case>/", views.review_case, name="review-name"),
    path("imports/sync/", sync.page, name="sync-stats"),
    path("exports/cards/", exports.cards, name="export-cards"),
    path("exports/template/", exports.template, name="export-template"),
]
