"""Every piece of advice that names an option of the command line.

A message ends with one of these where the reader can mend something. The pages and the JSON API
have no such options, so `web.messages` puts its own advice on the same setting in its place.
Nothing else below `cli` may name an option, and so nothing else in a message is ever rewritten.
"""

SETTINGS: dict[str, str] = {}
"""Each piece of advice with the setting that it is about, or "" if only a command has that."""


def _about(setting: str, advice: str) -> str:
    SETTINGS[advice] = setting
    return advice


GIVE_ROUNDS = _about("rounds", "Give it with --rounds, or as total_rounds in the library.")
CORRECT_ROUNDS = _about("rounds", "Give the right number with --rounds.")
IF_NOT_LAST_ROUND = _about("rounds", "If it is not, add --rounds.")
IF_MORE_ROUNDS = _about("rounds", "If more are to come, give it with --rounds.")
PLAY_ON = _about("rounds", "To play on, give a larger number with --rounds.")
ANOTHER_CYCLE = _about("cycles", "To play another cycle, give a larger number with --cycles.")
SAME_DRAW = _about("", "Give the same --cycles and --lots too.")

CHOOSE_SYSTEM = _about("list of systems", "Choose one with --system:")
USE_ROUND_ROBIN = _about("system", "Add --system round-robin.")
USE_KNOCKOUT = _about("system", "Add --system knockout.")
USE_SWISS_TEAM = _about("system", "Make match points primary, or use --system swiss-team.")
SAFE_ROUND_ROBIN = _about("system", "A round robin cannot: use --system round-robin.")
SAFE_DOUBLE_ROUND_ROBIN = _about("system", "A round robin cannot: use --system double-round-robin.")
IF_ROUND_ROBIN = _about("system", "If it is a round robin, as it seems, add --system round-robin.")
IF_TEAM_ROUND_ROBIN = _about(
    "system", "If it is a round robin, as it seems, add --system team-round-robin."
)
TRY_DUTCH_2012 = _about("system", "Try --system dutch-2012.")
TRY_DUTCH_2017 = _about("system", "Try --system dutch-2017.")
NO_ACCELERATION = _about(
    "acceleration", "Choose another system, or pair it with --acceleration none."
)
NO_TEAM_ACCELERATION = _about(
    "acceleration", "Make match points primary, or pair with --acceleration none."
)
ADJOURN = _about("adjourn", "Enter it, or pair as if it were drawn with --adjourn.")

NO_BOARDS = _about(
    "boards", "Leave --boards out, or choose a system for teams, such as --system swiss-team."
)
IF_OTHER_BOARDS = _about("boards", "If it has not, add --boards.")
MEND_SCORE = _about("boards", "Mend the score, or give the right number with --boards.")
REMOVE_BOARDS = _about("boards", "Remove the rest, or give the right number with --boards.")

MEND_TIEBREAKS = _about(
    "tiebreaks", "Mend the event's own list of tie-breaks, or give another with --tiebreaks."
)
RANK_PLAYERS = _about("tiebreaks", "To rank the players, add --individual.")
ADD_UP_PLAYERS = _about("", "To add up their best players instead, add --individual.")
CHOOSE_EDITION = _about("edition", "Choose others with --edition.")
RATE_UNRATED_PLAYERS = _about(
    "unrated", "If the event's rules give unrated players a rating, name it with --unrated."
)
RATE_UNRATED_TEAMS = _about(
    "unrated", "If the event's rules give unrated teams a rating, name it with --unrated."
)
RATE_OR_RANK_BY_POINTS = _about(
    "unrated", "Name the rating of unrated players with --unrated, or rank by points."
)
OTHER_UNRATED = _about("", "Give another rating with --unrated.")

GIVE_DATE = _about("date", "Give one with --date.")
GIVE_PRIZES = _about("", "Give them as in: --prizes 500,300,100")
FINISH_EVENT = _about("finish", "Finish the event, or ask for a forecast with --provisional.")
WHOSE_CHAMPIONSHIP = _about("", "Say whose championship it is with --host.")
NAME_HOST = _about("", "Name the --host.")
UNLESS_K_GIVEN = _about("", ", unless given with --k")
NORM_OF_PLAYER = _about("", "See every condition for one player with --player.")
FORECAST_OF_PLAYER = _about("", "For all of a player's opponents, with colours, add --player.")
MORE_RUNS = _about("", "; more --runs narrow them")

SAVE_AS_UTF8 = _about("encoding", "Save it as UTF-8, or name its encoding with --encoding.")
IF_NAMES_LOOK_WRONG = _about("encoding", "If names look wrong, name its encoding with --encoding.")
IF_UTF16 = _about("", "; if it is UTF-16 without a byte-order mark, add --encoding utf-16-le")
NAMES_AS_PLAYERS = _about("", "A plain list of names goes with --players.")
WITHOUT_PLAYERS = _about("", "Give it without --players.")
GIVE_RESULTS = _about("", "Give results with --results.")
