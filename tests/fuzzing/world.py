"""Runs in the site's `shell`: fills it with the world of the route lists, and prints their requests."""

import json
import re

from django.urls import resolve

from accounts.gms import gm_of, sign_up
from accounts.models import User
from accounts.tokens import issue_token
from tests.support.cast import PASSWORD, Visitor
from tests.support.routes import full_world, route_lists


def describe():
    owner, friend = (Visitor(gm_of(sign_up(username=name, password=PASSWORD))) for name in ("owner", "friend"))
    world, requests = full_world(owner, friend), {}
    for route in (route for listed in route_lists() for route in listed.ROUTES):
        path = route.path(world)
        if path.startswith("/api/"):
            found = resolve(path)
            body = route.data(world) if callable(route.data) else route.data
            template = "/" + re.sub(r"[\^$\\]", "", re.sub(r"\(\?P<.*?\)|<.*?>", "{}", found.route))
            real = {"path": list(found.kwargs.values()), "body": body}
            requests.setdefault(f"{route.method} {template}", []).append(real)
    # As staff, the owner reaches the staff's routes too.
    User.objects.filter(gm=owner.gm).update(is_staff=True)
    token = issue_token(user=owner.gm.user, name="fuzzing")[1]
    print(json.dumps({"token": token, "requests": requests}, default=str))
