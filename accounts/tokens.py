"""API tokens. Only a digest is stored; a token is long and random, so a fast hash is enough."""

import hashlib
import secrets

from accounts.models import ApiToken, User
from rules.errors import Refusal

MOST_TOKENS = 50


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(*, user: User, name: str) -> tuple[ApiToken, str]:
    if user.tokens.count() >= MOST_TOKENS:
        raise Refusal(f"An account may hold {MOST_TOKENS} tokens. Revoke one first.")
    secret = f"cc_{secrets.token_urlsafe(32)}"
    return ApiToken.objects.create(user=user, name=name, digest=digest(secret)), secret
