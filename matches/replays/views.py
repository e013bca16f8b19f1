from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.current import current_player
from accounts.pages import wants_panel
from matches.board.endings import how_it_ended
from matches.board.reading import Story, seat_of
from matches.models import Series
from matches.replays.export import export, hindsight


def _shared(request: HttpRequest, pk: int) -> Series:
    """A Series that the visitor may see, or a finished one whose key they were given."""
    series = get_object_or_404(Series.objects.with_seats(), pk=pk)
    invited = series.has_replay and constant_time_compare(request.GET.get("key", ""), series.share_key)
    if not invited and not Series.objects.visible_to(current_player(request)).filter(pk=pk).exists():
        raise Http404
    return series


def _places_of(story: Story, kind: str) -> list[int]:
    return [place for place in range(1, story.length + 1) if story.public_event(place).kind == kind]


@never_cache
@require_safe
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    series, gm = _shared(request, pk), current_player(request)
    story, own = Story(series, hindsight(series, gm)), seat_of(series, gm)
    starts, rounds = _places_of(story, "game"), _places_of(story, story.game.art.round_name)
    opening = next(iter(_places_of(story, story.game.art.opens_on)), 0)
    wanted = request.GET.get("step", "")
    place = min(int(wanted), story.length) if wanted.isdecimal() and len(wanted) < 9 else opening
    moment = story.at(place)
    key = f"?key={series.share_key}" if series.private_to_id else ""
    context = moment.context(own.number if own else 0) | {
        "end": story.length,
        "opening": opening,
        "starts": starts,
        "earlier_round": max((one for one in rounds if one < place), default=None),
        "later_round": min((one for one in rounds if one > place), default=None),
        "paused": moment.latest is not None and moment.latest.kind in story.game.art.pauses,
        "news": story.told(moment.events[len(story.up_to(place - 1)) if place else 0 :]),
        "ending": how_it_ended(series),
        "link": request.build_absolute_uri(reverse("replay", args=[pk]) + key),
        "export_link": reverse("replay-export", args=[pk]) + key,
        "replaying": True,
    }
    return render(request, f"matches/replays/{'step' if wants_panel(request) else 'page'}.html", context)


@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="series-{pk}.json"'}
    return JsonResponse(export(_shared(request, pk), current_player(request)), headers=headers)
