"""The API's schema for findings, read off the dataclasses that make them."""

from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers

from rules.legends.lab.balance import BalanceFindings
from rules.legends.lab.improve import ImproveFindings
from rules.legends.lab.odds import OddsFindings

_PLAIN: dict[type, type[serializers.Field]] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: serializers.FloatField,
    str: serializers.CharField,
}


@cache
def _serializer(shape: type) -> type[serializers.Serializer]:
    fields = {name: _field(hint) for name, hint in get_type_hints(shape).items()}
    return type(f"Lab{shape.__name__}Serializer", (serializers.Serializer,), fields)


def _field(hint: Any, **options: Any) -> serializers.Field:
    if get_origin(hint) is UnionType:
        (present,) = set(get_args(hint)) - {NoneType}
        return _field(present, allow_null=True)
    if get_origin(hint) in (list, tuple):
        return serializers.ListField(child=_field(get_args(hint)[0]), **options)
    if issubclass(hint, StrEnum):
        return serializers.ChoiceField([member.value for member in hint], **options)
    return (_PLAIN.get(hint) or _serializer(hint))(**options)


FINDINGS = PolymorphicProxySerializer(
    "LabFindings",
    [_serializer(shape) for shape in (OddsFindings, ImproveFindings, BalanceFindings)],
    resource_type_field_name=None,
    allow_null=True,
)
