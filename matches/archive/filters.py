import django_filters as filters
from django.db.models import QuerySet

from accounts.models import GM
from matches.models import Seat, Series


class SeriesFilter(filters.FilterSet):
    gm = filters.CharFilter(method="with_gm", label="GM", max_length=160)

    class Meta:
        model = Series
        fields = ["game", "kind", "status"]

    def with_gm(self, series: QuerySet[Series], _name: str, gm: str) -> QuerySet[Series]:
        named = GM.objects.filter(slug=gm) | GM.objects.filter(name__iexact=gm)
        return series.filter(pk__in=Seat.objects.filter(gm__in=named).values("series"))
