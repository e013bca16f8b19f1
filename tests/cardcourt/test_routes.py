"""Walks every route as its owner, a stranger and an anonymous visitor. A route that is not listed here fails."""

import pytest
from django.contrib import admin
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve, reverse

from tests.support.routes import full_world, route_lists

ROUTES = [route for listed in route_lists() for route in listed.ROUTES]


def every_route(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            actions = getattr(pattern.callback, "actions", None)
            yield from ((prefix + pattern.name, method) for method in actions or [None] if method != "head")
        elif pattern.namespace != "admin":
            yield from every_route(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)


@pytest.fixture
def world(owner, friend):
    return full_world(owner, friend)


def test_every_route_and_api_method_is_listed(world):
    listed = {(resolve(route.path(world)).view_name, method) for route in ROUTES for method in (route.method, None)}
    assert set(every_route(get_resolver().url_patterns)) - listed == set()


def test_every_route_answers_each_visitor_as_listed(world, owner, stranger, anonymous):
    wrong = []
    for route in ROUTES:
        answers = []
        for visitor in (owner, stranger, anonymous):
            with transaction.atomic():
                answers.append(route.answer(visitor, world))
                transaction.set_rollback(True)
            if visitor.gm:
                visitor.force_login(visitor.gm.user)
        if " ".join(answers) != route.expected:
            wrong.append((route, answers))
    assert wrong == []


def test_every_admin_page_opens_for_staff_and_for_nobody_else(world, staff, owner):
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls = [reverse(f"{name}_changelist") + "?q=a"]
        urls += [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all()[:1]]
        for url in urls:
            assert (staff.get(url).status_code, owner.get(url).status_code) == (200, 302), url
        assert staff.get(reverse(f"{name}_add")).status_code in (200, 403)
