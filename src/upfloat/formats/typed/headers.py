"""The names that people give to columns."""

import re
from collections.abc import Mapping, Sequence

from upfloat.formats.typed.words import meaning
from upfloat.model import Result
from upfloat.model.letters import without_accents

Columns = dict[str, int]
"""The place of each field in a row, from 0."""
NAME_FIELDS = ("name", "surname", "given")


def _by_heading(**fields: str) -> dict[str, str]:
    return {heading: field for field, headings in fields.items() for heading in headings.split()}


# Where two columns could give one field, the heading that comes first here wins.
_PLAYERS = _by_heading(  # not prose
    name="fullname name names playername playersname player players studentname student students "
    "pupilname pupil pupils participant participants entrant entrants competitor member "
    "spieler teilnehmer nom joueur nombre jugador nome naam",
    surname="surname lastname familyname nachname apellido apellidos cognome achternaam",
    given="givenname givennames firstname firstnames forename forenames vorname prenom voornaam",
    rating="rating ratings elo fiderating fideelo elorating rtg irtg rtgi rat standard std "
    "nationalrating nrtg rtgn dwz",
    title="title fidetitle tit titel titre titulo",
    federation="federation fed country nation land",
    club="club clubcity clubname school team verein",
    fide_id="fideid idfide fideno fidenumber fidecode idnumber",
    birth="birth birthdate dateofbirth dob born birthday bday birthyear yearofbirth yob",
    sex="sex gender mf",
)
_RESULTS = _by_heading(  # not prose
    white="whitename white whiteplayer playerwhite player1 playera first weiss blancs blancas",
    black="blackname black blackplayer playerblack player2 playerb second opponent schwarz noirs "
    "negras",
    result="result results res outcome score winner ergebnis resultat resultado",
    white_points="whitescore whiteresult score1",
    black_points="blackscore blackresult score2",
    round="round roundno roundnumber rd rnd runde ronde ronda",
    note="note notes remark remarks comment comments",
)
_TEAMS = _by_heading(team="teamname team teams mannschaft equipe equipo squadra ploeg")  # not prose
_RANKS = {heading: rank for rank, heading in enumerate(_PLAYERS)}
# For the headings that are not known as a whole. The first that fits counts.
_WORDS = {
    "given": re.compile(r"\b(?:first|given|fore) ?names?\b"),
    "surname": re.compile(r"\b(?:last|family|sur) ?names?\b"),
    "name": re.compile(r"\bnames?\b"),
    "rating": re.compile(r"\b(?:rating|elo|rtg|dwz)\b"),
}
_NOT_THE_PLAYER = re.compile(
    r"\b(?:parent|guardian|carer|mother|father|contact|teacher|coach|class|club|school|team|user"
    r"|event|tournament|section|group)s?\b"
)
_FAST = re.compile(r"rapid|blitz|bullet|quick|schnell")
_STANDARD = re.compile(r"\b(?:standard|std|classical)\b")
_NATIONAL = re.compile(r"\b(?:fide|national|local|club|ecf|uscf)\b")


def player_columns(cells: Sequence[str]) -> Columns | None:
    """Return where each field is, if this row is the header of a list of players.

    The names are missing if their heading is not known: only the rows below can tell.
    """
    if any(cell.isdecimal() for cell in cells):
        return None
    columns = {field: places[0] for field, places in candidates(cells).items()}
    if len(halves := _columns(cells, {"last": "surname", "first": "given"})) == 2:
        columns |= halves
    is_half = "name" in columns and heading_key(cells[columns["name"]]) != "fullname"
    if is_half and ("surname" in columns) != ("given" in columns):
        columns["given" if "surname" in columns else "surname"] = columns.pop("name")
    if columns.keys() & NAME_FIELDS:
        return columns
    return columns if "rating" in columns and sum(map(bool, cells)) > len(columns) else None


def candidates(cells: Sequence[str]) -> dict[str, list[int]]:
    """Return the columns that could give each field of a player, the best first."""
    found: dict[str, list[int]] = {}
    is_table = sum(map(bool, cells)) > 1
    for place, cell in enumerate(cells):
        field = _PLAYERS.get(heading_key(cell))
        if field is None and is_table and cell:
            text = without_accents(cell).replace("_", " ")
            field = next((field for field, word in _WORDS.items() if word.search(text)), None)
            if field in NAME_FIELDS and _NOT_THE_PLAYER.search(text):
                continue
        if field:
            found.setdefault(field, []).append(place)
    for places in found.values():
        places.sort(key=lambda place: _rank(cells[place]))
    return found


def _rank(heading: str) -> tuple[bool, bool, int]:
    text = heading.lower()
    is_lesser = bool(_FAST.search(text) or _NOT_THE_PLAYER.search(text))
    return is_lesser, not _STANDARD.search(text), _RANKS.get(heading_key(heading), len(_RANKS))


def is_known(heading: str) -> bool:
    """Return whether the whole heading is one that lists of players are known to have."""
    return heading_key(heading) in _PLAYERS or heading_key(heading) in ("first", "last")


def is_standard_rating(heading: str) -> bool:
    """Return whether a heading that speaks of ratings means a rating in standard chess.

    "Rapid rating" and "Rating change" do not.
    """
    text = heading.lower()
    is_rating = is_known(heading) or _STANDARD.search(text) or _NATIONAL.search(text)
    return bool(is_rating) and not _FAST.search(text)


def team_column(cells: Sequence[str]) -> int | None:
    """Return the column of a header that names the teams, if it has one."""
    return _columns(cells, _TEAMS).get("team")


def lacks_names(cells: Sequence[str]) -> bool:
    """Return whether a row that `player_columns` does not accept is a header all the same."""
    return len(_columns(cells, _PLAYERS | {"strength": "strength"})) > 1


def result_columns(cells: Sequence[str]) -> Columns | None:
    """Return where each field is, if this row is the header of a list of results."""
    columns = _columns(cells, _RESULTS)
    if "white" not in columns or "black" not in columns:
        return None
    # "Player 1, Player 2" may well be a game.
    is_game = heading_key(cells[columns["white"]]).startswith("player") and len(columns) == 2
    # So may "White, Black, 1-0", since both are surnames.
    others = [cell for place, cell in enumerate(cells) if place not in columns.values()]
    has_result = any(meaning([cell]) not in (None, Result.PENDING) for cell in others)
    return None if is_game or (has_result and "result" not in columns) else columns


def _columns(cells: Sequence[str], known: Mapping[str, str]) -> Columns:
    places = {heading_key(cell): place for place, cell in reversed(list(enumerate(cells)))}
    columns: Columns = {}
    if not places.keys().isdisjoint(known):
        for heading, field in known.items():
            if heading in places:
                columns.setdefault(field, places[heading])
    return columns


def heading_key(heading: str) -> str:
    """Return a heading's letters and digits, without what stands in brackets."""
    text = without_accents(heading)
    if 0 <= (start := text.find("(")) < (end := text.rfind(")")):
        text = text[:start] + text[end:]
    return re.sub(r"[\W_]", "", text)
