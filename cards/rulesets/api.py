from django.db.models import QuerySet
from rest_framework import serializers, viewsets

from accounts.current import current_gm
from cards.models import GMAbility, Ruleset, RulesetEvent, RulesetWinCondition, Tier
from rules.legends.abilities import Ability


class TierSerializer(serializers.ModelSerializer):
    class Meta:
        model = Tier
        fields = ["name", "floor", "limit"]


class AbilitySerializer(serializers.ModelSerializer):
    text = serializers.SerializerMethodField()

    class Meta:
        model = GMAbility
        fields = ["key", "name", "theme", "text"]

    def get_text(self, row: GMAbility) -> str:
        return Ability(row.key, row.name, row.theme, row.wording, row.amount).text


class WinConditionSerializer(serializers.ModelSerializer):
    key = serializers.CharField(source="card.key")
    name = serializers.CharField(source="card.name")
    stats = serializers.ListField(source="card.stats", child=serializers.CharField(), help_text="From PG to C.")

    class Meta:
        model = RulesetWinCondition
        fields = ["key", "name", "stats", "copies"]


class EventCardSerializer(serializers.ModelSerializer):
    key = serializers.CharField(source="card.key")
    pile = serializers.CharField(source="card.pile")
    name = serializers.CharField(source="card.name")
    text = serializers.CharField(source="card.text")

    class Meta:
        model = RulesetEvent
        fields = ["key", "pile", "name", "text", "copies"]


class RulesetSerializer(serializers.ModelSerializer):
    tiers = TierSerializer(many=True)
    abilities = AbilitySerializer(many=True)
    win_conditions = WinConditionSerializer(many=True)
    events = EventCardSerializer(many=True)

    class Meta:
        model = Ruleset
        fields = ["id", "game", "name", "standard", "tiers", "abilities", "win_conditions", "events"]


class RulesetViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Ruleset.objects.none()
    serializer_class = RulesetSerializer

    def get_queryset(self) -> QuerySet[Ruleset]:
        rulesets = Ruleset.objects.serving(current_gm(self.request))
        return rulesets.prefetch_related("tiers", "abilities", "win_conditions__card", "events__card")
