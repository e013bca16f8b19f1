"""Deleting a user in the admin does all that a GM's own deletion does."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import AccountAdmin
from accounts.gms import gm_of
from accounts.models import User
from cardcourt.personal.deletion import delete_account


@admin.register(User)
class DeletingAccountAdmin(AccountAdmin):
    def get_deleted_objects(
        self, objs: Iterable[Any], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """What the page that asks for confirmation lists."""
        lines = [f"{user}, with their decks, collection and name. Opponents keep their records." for user in objs]
        return lines, {"accounts": len(lines)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(gm=gm_of(obj))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
