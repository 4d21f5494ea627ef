"""The member list, and each member's page."""

from typing import Any

from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.club import games, rating, removal
from upfloat.desk.club.records import Club
from upfloat.desk.club.results import read_results
from upfloat.language import _
from upfloat.web.confirm_dialog import ask
from upfloat.web.context import DeskRequest
from upfloat.web.pages.club.rating_chart import chart
from upfloat.web.pages.club.shared import CLUB, club_page, club_url, label_of
from upfloat.web.render import Html, redirect

_MEMBER = CLUB + "/members/{member:int}"


def list_values(request: DeskRequest, club: Club) -> dict[str, Any]:
    """Return the members, with their club ratings if there are any and they can be worked out."""
    results = read_results(request.folder, club) if club.has_rating else None
    ratings = None
    if results and results.is_complete:
        now = rating.club_ratings(club, games.rounds_of(results)).now
        ratings = {person: rating.whole(value) for person, value in now.items()}
    return {"members": club.current(), "results": results, "club_ratings": ratings}


@get(CLUB, sync_to_thread=True)
def member_list(request: DeskRequest) -> Html:
    """Show the members."""
    return club_page(request, "club/members.html", lambda club: list_values(request, club))


def _member_values(request: DeskRequest, club: Club, member_id: int) -> dict[str, Any]:
    member_id = club.surviving_id(member_id) if member_id in club.members else member_id
    member, results = club.member(member_id), read_results(request.folder, club)
    rounds = games.rounds_of(results)
    own_games = games.games_by_person(rounds).get(member_id, [])
    found: dict[str, Any] = {
        "member_id": member_id,
        "member": member,
        "members": club.current(),
        "results": results,
        "games": own_games,
        "whole": rating.whole,
    }
    found |= dict.fromkeys(("record", "opponents", "club_rating", "steps", "chart"))
    if results.is_complete:
        found["record"] = games.record_in(own_games)
        found["opponents"] = games.records_by_opponent(own_games)
    if results.is_complete and club.has_rating:
        ratings = rating.club_ratings(club, rounds)
        steps = ratings.steps.get(member_id, [])
        found["club_rating"] = rating.whole(ratings.now[member_id])
        found["steps"] = {step.round.key: step for step in steps}
        found["chart"] = steps and chart(steps)
    return found


@get(_MEMBER, sync_to_thread=True)
def member_page(request: DeskRequest, member: FromPath[int]) -> Html:
    """Show a member's details, games, club rating and record against each opponent."""
    return club_page(
        request, "club/member.html", lambda club: _member_values(request, club, member)
    )


@post(_MEMBER + "/remove", sync_to_thread=True)
def remove(request: DeskRequest, member: FromPath[int]) -> Html:
    """Remove a member for good, after asking."""
    file, fields = request.folder.club, request.fields
    if "_confirmed" not in fields:
        question = _(
            "All the details of {name} will be erased from the member list, its history and its "
            "backups. This cannot be undone."
        )
        note = _(
            "Events keep their own copies of the name and details. So do any copies of the member "
            "list that you have saved elsewhere."
        )
        club, uploader = file.state().club, request.app.state.get("uploader")
        leaving = club.member(member)
        online = _(
            "The grand prix {name} is on your web site. If it lists this member, Upfloat uploads "
            "it again, even if updates are switched off. The grand prix’s page at the desk warns "
            "you until that is done."
        )
        uploaded = uploader.grands_prix.names_online(club, leaving) if uploader else ()
        notes = [note, *(online.format(name=name) for name in uploaded)]
        return ask(request, question.format(name=label_of(leaving)), notes, ())
    removal.remove_member(request.folder, member, request.who, fields.number("revision"))
    return redirect(request, club_url(), _("A member has been removed."))


ROUTES = [member_list, member_page, remove]
