from django.urls import path

from cards.rulesets import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rulesets/", views.ruleset_list, name="rulesets"),
    path("rulesets/<int:pk>/", views.ruleset_page, name="ruleset"),
    path("rulesets/<int:pk>/print/", views.print_cards, name="print-ruleset"),
    path("rulesets/<int:pk>/copy/", views.copy, name="copy-ruleset"),
    path("rulesets/<int:pk>/edit/", views.edit, name="edit-ruleset"),
    path("rulesets/<int:pk>/delete/", views.delete, name="delete-ruleset"),
]
