from accounts.gms import gm_of, sign_up
from accounts.invitations.services import invite
from accounts.mail import links
from accounts.models import Takedown
from accounts.moderation import blocks, reports, sanctions
from tests.support.cast import PASSWORD
from tests.support.catalogue import copy_of_starter
from tests.support.routes import API_MEMBERS, API_OWNERS, MEMBERS, OWNERS_ACTION, PUBLIC, Route

STAFFS, API_STAFFS = "403 403 in", "403 403 401"


def populate(world, owner, friend):
    pest, forgetful = (gm_of(sign_up(username=name, password=PASSWORD)) for name in ("pest", "forgetful"))
    blocks.block(by=owner.gm, gm=pest)
    sanctions.suspend(gm=pest, reason="Spam.")
    sanctions.unpublish(subject=copy_of_starter(pest), reason="Spam.")
    forgetful.user.unconfirmed_email = "forgetful@example.com"
    forgetful.user.save()
    world.reset_token = links.reset_path(forgetful.user).split("/")[-2]
    world.address_token = links.confirmation_path(forgetful.user).split("/")[-2]
    world.report = reports.report(by=owner.gm, subject=forgetful, reason="Rude.").pk
    world.invitation, world.takedown = invite().pk, Takedown.objects.get().pk


ROUTES = [
    Route("get /sign-up/", PUBLIC),
    Route("get /sign-up/staff/invite/", PUBLIC),
    Route("get /sign-up/staff/guess/", "404 404 404"),
    Route("get /sign-in/", PUBLIC),
    Route("post /sign-out/", "302 302 302"),
    Route("get /account/email/", MEMBERS),
    Route("get /account/", MEMBERS),
    Route("get /account/password/", MEMBERS),
    Route("post /account/tokens/{token}/revoke/", OWNERS_ACTION),
    Route("get /inbox/", MEMBERS),
    Route("post /api/v1/accounts/", "201 201 201", {"username": "new", "password": PASSWORD}),
    Route("get /api/v1/accounts/me/", API_MEMBERS),
    Route("put /api/v1/accounts/me/password/", "204 204 401", {"password": PASSWORD, "new_password": "give-and-go-22"}),
    Route("get /api/v1/gms/", PUBLIC),
    Route("get /api/v1/gms/owner/", PUBLIC),
    Route("get /api/v1/notices/", API_MEMBERS),
    Route("patch /api/v1/notices/{notice}/", API_OWNERS, {"read": True}),
    Route("put /api/v1/notices/{notice}/", API_OWNERS, {"read": True}),
    Route("get /api/v1/tokens/", API_MEMBERS),
    Route("post /api/v1/tokens/", "401 401 401", {"username": "owner", "password": "wrong"}),
    Route("delete /api/v1/tokens/{token}/", "204 404 401"),
    Route("get /account/email/confirm/{address_token}/", PUBLIC),
    Route("get /sign-in/forgotten/", PUBLIC),
    Route("get /sign-in/reset/{reset_token}/", PUBLIC),
    Route("get /gms/friend/block/", MEMBERS),
    Route("post /gms/pest/unblock/", "302 302 in"),
    Route("get /report/gm/friend/", MEMBERS),
    Route("get /report/deck/{deck}/", "200 404 in"),
    Route("get /staff/reports/", STAFFS),
    Route("get /staff/reports/{report}/", STAFFS),
    Route("get /staff/sanctions/", STAFFS),
    Route("post /staff/takedowns/{takedown}/lift/", STAFFS),
    Route("post /staff/suspensions/pest/lift/", STAFFS),
    Route("get /staff/invitations/", STAFFS),
    Route("post /staff/invitations/{invitation}/revoke/", STAFFS),
    Route("get /api/v1/accounts/me/email/", API_MEMBERS),
    Route("put /api/v1/accounts/me/email/", API_MEMBERS, {"email": "me@example.com", "password": PASSWORD}),
    Route("post /api/v1/email-confirmations/", "204 204 204", lambda world: {"token": world.address_token}),
    Route("post /api/v1/password-resets/", "400 400 400", {"email": "me@example.com"}),
    Route(
        "post /api/v1/password-resets/finish/",
        "204 204 204",
        lambda world: {"token": world.reset_token, "password": PASSWORD},
    ),
    Route("get /api/v1/blocks/", API_MEMBERS),
    Route("post /api/v1/blocks/", "201 201 401", {"gm": "forgetful"}),
    Route("delete /api/v1/blocks/pest/", "204 404 401"),
    Route("get /api/v1/reports/", API_MEMBERS),
    Route("post /api/v1/reports/", "201 201 401", {"kind": "gm", "subject": "friend", "reason": "Rude."}),
    Route("get /api/v1/reports/{report}/", API_OWNERS),
    Route("post /api/v1/reports/{report}/settle/", API_STAFFS, {"outcome": "dismissed"}),
    Route("get /api/v1/takedowns/", API_MEMBERS),
    Route("delete /api/v1/takedowns/{takedown}/", API_STAFFS),
    Route("get /api/v1/suspensions/", API_STAFFS),
    Route("delete /api/v1/suspensions/pest/", API_STAFFS),
    Route("get /api/v1/invitations/", API_STAFFS),
    Route("post /api/v1/invitations/", API_STAFFS, {"places": 2}),
    Route("delete /api/v1/invitations/{invitation}/", API_STAFFS),
]
