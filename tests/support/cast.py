"""The people in the tests: each is a browser session and an API client."""

import html
import re

from django.test import Client
from rest_framework.test import APIClient

from accounts.tokens import issue_token

PASSWORD = "pick-and-roll-9"


class Api(APIClient):
    def generic(self, method, path, *args, **kwargs):
        return super().generic(method, path if path.startswith("/") else f"/api/v1/{path}", *args, **kwargs)


class Visitor(Client):
    def __init__(self, gm):
        super().__init__()
        self.gm, self.api = gm, Api()
        if gm:
            self.force_login(gm.user)
            self.api.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user=gm.user, name='tests')[1]}")

    def reads(self, url, **query):
        response = self.get(url, query)
        assert response.status_code == 200
        return text_of(response)

    def submits(self, url, **fields):
        """The text of the page that a form leads to."""
        return text_of(self.post(url, fields, follow=True))


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())
