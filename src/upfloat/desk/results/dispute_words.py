"""Results that contradict each other, put to the arbiter as the boards are shown."""

from typing import NamedTuple

from upfloat.desk.actions.results import stored_result
from upfloat.desk.event import Dispute, Section
from upfloat.desk.hall.claims import table_of
from upfloat.desk.players.namesakes import names_in
from upfloat.desk.results import result_sheet
from upfloat.language import _, render
from upfloat.messages import Message, template
from upfloat.model import PlayerId, Result


class DisputeOption(NamedTuple):
    """One way to settle a dispute."""

    label: str
    result: str
    """The result from White's side, as `correct-result` takes it."""
    replaces: bool = False
    """Whether it takes the place of something that was entered."""


class Question(NamedTuple):
    """A dispute in words, with the ways to settle it."""

    dispute: Dispute
    table: str
    text: str
    choices: list[DisputeOption]


def questions(section: Section, number: int) -> list[Question]:
    """Return a question, with the ways to settle it, for each dispute of this round."""
    disputes = [dispute for dispute in section.disputes if dispute.round == number]
    return [_question(section, dispute) for dispute in disputes]


def _question(section: Section, dispute: Dispute) -> Question:
    event = section.tournament
    names = names_in(event.entrants if dispute.is_match else event)
    sides = result_sheet.sides_of(event, dispute)
    left, right = names[sides.left], names[sides.right]

    def in_words(result: str) -> str:
        return _in_words(sides.from_left(result), left, right)

    table, entered = table_of(section, dispute), stored_result(event, dispute)
    reported = _reported_by_players(section, dispute) if entered == Result.PENDING else {}
    if len(reported) == 2:
        one, other = reported[sides.left], reported[sides.right]
        text = Message(
            "players-disagree",
            "The players disagree: {left} reports {one}, and {right} reports {other}.",
            left=left,
            right=right,
            one=in_words(one),
            other=in_words(other),
        )
        enter = _("Enter {result}")
        choices = [
            DisputeOption(enter.format(result=render(in_words(said))), said)
            for said in (one, other)
        ]
        return Question(
            dispute, table, text, [*choices, DisputeOption(_("Leave it without a result"), entered)]
        )
    if entered == Result.PENDING:
        keep = _("Keep what was entered")
        wording = template(
            "{who} reported {left} against {right} as {new}, but then the score of the match "
            "and its boards disagree."
        )
    else:
        keep = _("Keep {result}").format(result=render(in_words(entered)))
        wording = template("{left} against {right} is entered as {old}, but {who} reported {new}.")
    old, new = in_words(entered), in_words(dispute.result)
    text = Message(
        "result-disputed", wording, who=dispute.who, left=left, right=right, old=old, new=new
    )
    change = DisputeOption(
        _("Change to {result}").format(result=render(new)), dispute.result, replaces=True
    )
    return Question(dispute, table, text, [DisputeOption(keep, entered), change])


def _in_words(result: str, left: str, right: str) -> str:
    """Return a score as it is written, and a forfeit with the name of its winner."""
    if winner := {"+-": left, "-+": right}.get(result):
        return Message("name-forfeit-win", "a win by forfeit for {name}", name=winner)
    if result == "--":
        return Message("name-double-forfeit", "a double forfeit")
    return result_sheet.result_phrase(result)


def _reported_by_players(section: Section, dispute: Dispute) -> dict[PlayerId, str]:
    players = () if dispute.is_match else (dispute.white, dispute.black)
    claims = {player: section.claims.get(player) for player in players}
    return {
        player: claim.result
        for player, claim in claims.items()
        if claim and claim.round == dispute.round
    }
