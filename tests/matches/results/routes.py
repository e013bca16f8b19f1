from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.guests import guest_of
from matches.results.sheets.report import Options
from matches.results.sheets.uploads import upload_results
from tests.support.catalogue import run_jobs
from tests.support.results import logged
from tests.support.routes import API_MEMBERS, API_OWNERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PRIVATE, PUBLIC, Route


def sheet(opponent="Cy"):
    return SimpleUploadedFile("results.csv", f"Date,Opponent,Score\n2024-01-02,{opponent},3-1".encode())


def populate(world, owner, friend):
    guest = guest_of(host=owner.gm, name="Ben")
    world.guest, world.claim_token = guest.slug, guest.claim_token
    world.result, world.counted_result = logged(friend.gm, owner.gm).pk, logged(owner.gm, guest).pk
    world.result_import = upload_results(gm=owner.gm, file=sheet(), options=Options()).pk
    world.saved_results = upload_results(gm=owner.gm, file=sheet("Di"), options=Options(), save=True).pk
    run_jobs()


ROUTES = [
    Route("get /results/", MEMBERS),
    Route("get /results/new/", MEMBERS),
    Route("post /results/answer-all/", "302 302 in", {"logged_by": "friend"}),
    Route("get /results/{result}/", PRIVATE),
    Route("get /results/{counted_result}/", PUBLIC),
    Route("get /results/{counted_result}/correct/", OWNERS_PAGE),
    *(
        Route(f"post /results/{{result}}/{deed}/", OWNERS_ACTION)
        for deed in ("confirm", "dispute", "decline", "delete", "withdraw")
    ),
    Route("get /results/imports/", MEMBERS),
    Route("get /results/imports/{result_import}/", OWNERS_PAGE),
    Route("post /results/imports/{result_import}/", OWNERS_ACTION),
    Route("get /results/imports/{saved_results}/undo/", OWNERS_PAGE),
    Route("post /results/imports/{saved_results}/undo/", OWNERS_ACTION, {"sure": "yes"}),
    Route("get /results/imports/{saved_results}/deletions/", OWNERS_PAGE),
    Route("post /results/imports/{saved_results}/deletions/", OWNERS_ACTION),
    Route("get /guests/", MEMBERS),
    Route("post /guests/{guest}/", OWNERS_ACTION, {"guest_name": "Benjamin"}),
    Route("get /claim/{claim_token}/", PUBLIC),
    Route("post /claim/{claim_token}/", "400 302 200"),
    Route("get /api/v1/results/", API_MEMBERS),
    Route("post /api/v1/results/", "201 201 401", {"opponent": "Cy", "score": [3, 0]}),
    Route("post /api/v1/results/answer-all/", API_MEMBERS, {"logged_by": "friend"}),
    Route("get /api/v1/results/{result}/", API_OWNERS),
    Route("patch /api/v1/results/{counted_result}/", API_OWNERS, {"score": [3, 0]}),
    Route("delete /api/v1/results/{counted_result}/", API_OWNERS),
    Route("post /api/v1/results/{result}/confirm/", API_OWNERS),
    Route("post /api/v1/results/{result}/dispute/", API_OWNERS),
    Route("post /api/v1/results/{result}/decline/", "400 404 401"),
    Route("post /api/v1/results/{result}/withdraw/", "400 404 401"),
    Route("get /api/v1/result-imports/", API_MEMBERS),
    Route("post /api/v1/result-imports/", "400 400 401"),
    Route("get /api/v1/result-imports/{result_import}/", API_OWNERS),
    Route("post /api/v1/result-imports/{result_import}/answer/", "202 404 401"),
    Route("post /api/v1/result-imports/{saved_results}/undo/", API_OWNERS),
    Route("post /api/v1/result-imports/{saved_results}/deletions/", API_OWNERS, {"agree": True}),
    Route("get /api/v1/guests/", API_MEMBERS),
    Route("get /api/v1/guests/{guest}/", API_OWNERS),
    Route("post /api/v1/guests/{guest}/rename/", API_OWNERS, {"name": "Benjamin"}),
    Route("post /api/v1/guests/{guest}/renew-link/", API_OWNERS),
    Route("post /api/v1/guests/claim/", "400 200 401", lambda world: {"token": world.claim_token}),
]
