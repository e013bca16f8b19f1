from django.db.models import QuerySet
from rest_framework import serializers, viewsets
from rest_framework.permissions import IsAuthenticated

from accounts.current import required_gm
from jobs.models import Job


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = ["id", "kind", "status", "progress", "error", "created", "finished"]


class JobViewSet(viewsets.ReadOnlyModelViewSet):
    """Your own jobs."""

    queryset = Job.objects.none()
    serializer_class = JobSerializer
    permission_classes = [IsAuthenticated]
    filterset_fields = ["kind", "status"]

    def get_queryset(self) -> QuerySet[Job]:
        return required_gm(self.request).jobs.all()
