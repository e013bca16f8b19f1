from django.http import Http404

from accounts.models import GM


def gm_at(slug: str) -> GM:
    """The GM in an address, in any case. A claimed guest stands for the member who claimed it."""
    gm = GM.objects.filter(slug=slug.lower().replace("\0", "")).select_related("claimed_by").first()
    if gm is None:
        raise Http404(f"No GM has the slug “{slug[:60]}”.")
    return gm.claimed_by or gm
