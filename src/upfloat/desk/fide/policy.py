"""All that FIDE mode warns of or refuses. Items are those of the checklist in the manual."""

from collections.abc import Callable
from typing import NamedTuple

from upfloat.desk.fide import mode
from upfloat.desk.fide import of_games as games
from upfloat.desk.fide import of_pairings as pairings
from upfloat.desk.fide import of_settings as settings
from upfloat.desk.fide.change import Change, Found
from upfloat.desk.records.fide import Level
from upfloat.language import _

L2, L3, L4, L5 = Level

IMPORT = "import"
"""In place of a kind of fact: the row judges a section as it arrives."""


class Rule(NamedTuple):
    name: str
    item: int
    level: Level
    watches: str
    """The kinds of fact, one of which must change for it to be tested."""
    test: Callable[[Change], Found]
    words: str
    """What is done. The log and the TRF have these."""
    advice: str = ""
    is_comment: bool = False
    """Whether it writes a ### line."""


_GAMES = "game match"
_BYES = "bye team_bye"
_ROUNDS = f"{_GAMES} {_BYES} published"
_ADJUSTED = "adjustments team_adjustments"
_SYSTEM = "system acceleration virtual_points initial_colour lots"
_ORDERS = "player_order team_order"
_RULES = f"{_SYSTEM} scoring team_rules total_rounds tiebreaks forbidden apart apart_until"
_ENDS = f"{_ROUNDS} draft incidents is_finished"

_DRAWS = _("Two draws are worth more than a win and a loss.")
_BYE = _("The bye is worth more than a win or, with the usual points, other than 1, ½ or 0.")
_OWN = _("The {what} is not in FIDE’s current Handbook.")
_LEAVE = _("A rated event needs FIDE’s leave for it beforehand (C.04.2 1.2).")
_ANNOUNCED = _("That had to be announced before round 1.")
_UNLIKE = _("Round {round} is not paired as the rules give. {why}")

# fmt: off
POLICY = (
    Rule("own-system-chosen", 3, L2, _SYSTEM, settings.unpublished_system_chosen, _OWN, _LEAVE),
    Rule("own-system", 3, L3, f"published {IMPORT}", settings.unpublished_system_used,
         _OWN, _LEAVE, True),
    Rule("left", 4, L4, "fide_mode", settings.left,
         _("FIDE mode is left {when}."),
         _("There is no way back, not even by Undo. Nothing is locked or warned of any more, and "
           "every page and the TRF say that FIDE mode was left."), True),

    Rule("corrected", 6, L3, _GAMES, games.corrected,
         _("Round {round}: {white} against {black} is corrected from {old} to {new}."), "", True),
    Rule("cleared", 6, L3, _GAMES, games.cleared,
         _("Round {round}: the result {old} of {white} against {black} is taken away."), "", True),
    Rule("record-corrected", 6, L3, _ROUNDS, games.record_corrected,
         _("Round {round} is corrected. It had: {old}. It has: {new}."), "", True),
    Rule("rated", 6, L3, "game", games.rated,
         _("Round {round}: the game of {names} {state}."), "", True),
    Rule("rebooked", 6, L3, _BYES, games.rebooked,
         _("Round {round}: the bye of {name} is corrected."), "", True),
    Rule("adjusted", 6, L3, _ADJUSTED, games.adjusted,
         _("Round {round}: the bonus or penalty of {name} is {points}."), "", True),
    Rule("reopened", 6, L3, "is_finished", settings.reopened,
         _("The section is reopened after its standings were final."),
         _("A report that has been sent may have to be sent again."), True),
    Rule("rating-rules", 6, L3, "rating_rules", settings.rating_rules,
         _("The rules for ratings are changed in round {round}."), "", True),
    Rule("tie-ratings", 6, L3, "ties", settings.tie_ratings,
         _("The ratings that tie-breaks use are changed in round {round}."), "", True),
    Rule("forbidden-lifted", 6, L3, "forbidden", settings.forbidden_lifted,
         _("After round {round}, {names} are no longer kept apart."),
         _("They cannot be kept apart again."), True),

    Rule("imported", 12, L3, IMPORT, pairings.imported_rounds, _UNLIKE,
         _("It was checked by the {system}."), True),
    Rule("imported-draws", 12, L3, IMPORT, settings.draws_outweigh, _DRAWS, "", True),
    Rule("imported-bye", 12, L3, IMPORT, settings.bye_value, _BYE, "", True),
    Rule("imported-adjourned", 12, L3, IMPORT, settings.adjourned_value,
         _("An adjourned game is not scored as a draw."), "", True),

    Rule("system", 14, L5, f"{_SYSTEM} {_ORDERS} published", settings.system,
         _("The system, the acceleration and the first colour are locked once round 1 is paired.")),
    Rule("scoring", 15, L5, "scoring team_rules", settings.scoring,
         _("The points, the bye’s value and the team rules are locked once round 1 is paired.")),
    Rule("round-count", 16, L5, "total_rounds", settings.round_count,
         _("The number of rounds is locked once round 1 is paired.")),
    Rule("round-count-given", 16, L4, "total_rounds", settings.round_count_given,
         _("The number of rounds is set to {count} in round {round}."),
         _("It decides which round is the last, and cannot be changed again."), True),
    Rule("rules-after-the-start", 16, L4, _RULES, settings.rules_after_the_start,
         _("The rules are changed after round 1 was taken back."), _ANNOUNCED, True),
    Rule("rechecked", 16, L3, "total_rounds", pairings.rechecked, _UNLIKE, "", True),
    Rule("finished-early", 16, L4, "is_finished", settings.finished_early,
         _("The section is finished after round {round} of {last}."),
         _("The announced rounds are not all played, and round {round} was not paired as a last "
           "round."), True),
    Rule("tiebreaks", 16, L5, "tiebreaks", settings.tiebreaks,
         _("The tie-breaks are locked once round 1 is paired.")),
    Rule("tiebreaks-given", 16, L4, "tiebreaks", settings.tiebreaks_given,
         _("The tie-breaks are set to {codes} in round {round}."),
         _("Places and prizes may move, and the list cannot be changed again."), True),
    Rule("draws", 17, L5, "scoring team_rules", settings.draws_outweigh, _DRAWS),
    Rule("bye-value", 18, L5, "scoring", settings.bye_value, _BYE),
    Rule("too-many-rounds", 19, L2, "published", settings.too_many_rounds,
         _("This field has opponents for {most} rounds at most, but is to play {rounds}."),
         _("Unless more enter, the last rounds will have to be paired by hand. The number is "
           "locked once round 1 is published.")),
    Rule("forbidden", 20, L5, "forbidden apart apart_until", settings.forbidden_added,
         _("Nobody can be kept apart once round 1 is paired."), _ANNOUNCED),
    Rule("kept-apart", 20, L2, "published", pairings.kept_apart,
         _("Round {round} is paired with players kept apart, as the organiser announced."),
         _("A checker that does not know of this will find another pairing, so the rating report "
           "explains it."), True),
    Rule("renumbered-at-the-start", 25, L3, _ORDERS, settings.renumbered_at_the_start,
         _("Before round 1, the pairing numbers of {names} are changed."), "", True),
    Rule("renumbered", 25, L3, _ORDERS, settings.renumbered,
         _("After round {round} is paired, the pairing numbers of {names} are changed."), "", True),

    Rule("draft-by-hand", 30, L3, "draft", pairings.draft_by_hand,
         _("Manual pairing of round {round} is started."),
         _("It ends when you publish the round, which is then compared with the system’s own.")),
    Rule(mode.OPENED, 30, L3, _ROUNDS, pairings.published_by_hand,
         _("Manual pairing of round {round} is started, after the round was published."),
         _("C.04.2 4.4 allows few reasons for that. When all changes are made, end the manual "
           "pairing."), True),
    Rule(mode.ENDED, 30, L3, _ENDS, pairings.ended_by_going_on,
         _("Manual pairing of round {round} is ended.")),
    Rule("unlike-the-engine", 30, L4, _ENDS, pairings.unlike_the_engine,
         _("Round {round} is paired by hand. The rules give: {due}. It has: {instead}. "
           "Reason: {reason}"),
         _("Every checker will report this round. A correct pairing may not be altered to favour "
           "anybody (C.04.2 1.5)."), True),
    Rule("breach", 31, L3, f"draft {_ROUNDS}", pairings.breaches,
         _("Round {round} breaks a rule. {rule}")),
    Rule("wrong-colours", 31, L2, f"draft {_ROUNDS}", pairings.wrong_colours,
         _("Round {round}: {names} both get the colour that they are not due.")),

    Rule("second-half-bye", 34, L3, _BYES, games.second_half_bye,
         _("{name} has more than one half-point bye: in rounds {rounds}."),
         _("Check that the event’s rules allow that.")),
    Rule("barred-half-bye", 34, L5, f"{_BYES} no_half_byes", games.barred_half_bye,
         _("{name} cannot both be barred from half-point byes and have one in round {round}.")),
    Rule("full-point-bye", 35, L2, f"{_BYES} {IMPORT}", games.full_point_bye,
         _("Round {round}: {name} has a full-point bye."),
         _("FIDE has deprecated full-point byes."), True),
    Rule("full-point-bye-cancelled", 35, L2, _BYES, games.full_point_bye_cancelled,
         _("Round {round}: the full-point bye of {name} is cancelled."), "", True),
    Rule("adjourned", 36, L3, _GAMES, games.adjourned,
         _("Round {round}: {white} against {black} is adjourned."),
         _("Until it has its result, it is paired as a draw (C.04.2 3.1)."), True),
    Rule("adjourned-by-pairing", 36, L2, _GAMES, games.adjourned_by_pairing,
         _("Round {round}: {white} against {black} is adjourned."),
         _("A game without a result is paired as a draw (C.04.2 3.1)."), True),
    Rule("resumed", 37, L3, _GAMES, games.resumed,
         _("Round {round}: the adjourned game {white} against {black} is entered as {new}."),
         _("Rounds that were paired with it as a draw stand."), True),
    Rule("paired-past", 37, L2, "draft", games.paired_past,
         _("Round {next} is paired while the game of {names} in round {round} is adjourned.")),

    Rule(mode.TAKEN_BACK, 39, L3, _ROUNDS, pairings.taken_back,
         _("Round {round} is taken back after it was published."),
         _("C.04.2 4.4 allows few reasons for that."), True),
    Rule("closed", 39, L5, f"{_ROUNDS} {_ADJUSTED}", games.closed_rounds,
         _("Round {round} is closed, since the round after it has ended (C.04.2 4.3)."),
         _("A wrong result or colour can still be corrected on its page, for rating only.")),
    Rule("for-rating-only", 39, L3, "late_corrections", games.for_rating_only,
         _("Round {round}: for rating only, {game} {state} (C.04.2 4.3)."), "", True),
    Rule("buchholz", 40, L5, "tiebreaks system", settings.buchholz_in_round_robin,
         _("A round robin cannot have the tie-break “{title}” (C.07 8).")),
    Rule("expelled", 41, L3, "ties", settings.expelled,
         _("{name} is expelled in round {round}, and has no rank."), "", True),
    Rule("ranked-again", 41, L3, "ties", settings.ranked_again,
         _("{name} is ranked again, and no longer expelled."), "", True),
)
# fmt: on
