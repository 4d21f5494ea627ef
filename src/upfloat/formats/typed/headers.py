"""The names that people give to columns."""

import re
from collections.abc import Mapping, Sequence

from upfloat.model.player import plain_letters

Columns = dict[str, int]


def _by_heading(**fields: str) -> dict[str, str]:
    return {heading: field for field, headings in fields.items() for heading in headings.split()}


# Where two columns could give one field, the heading that comes first here wins.
_PLAYERS = _by_heading(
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
_RESULTS = _by_heading(
    white="whitename white whiteplayer playerwhite player1 playera first weiss blancs blancas",
    black="blackname black blackplayer playerblack player2 playerb second opponent schwarz noirs "
    "negras",
    result="result results res outcome score winner ergebnis resultat resultado",
    white_points="whitescore whiteresult score1",
    black_points="blackscore blackresult score2",
    round="round roundno roundnumber rd rnd runde ronde ronda",
    note="note",
)


def player_columns(cells: Sequence[str]) -> Columns | None:
    """Where each field is, if this row is the header of a list of players."""
    if any(cell.isdecimal() for cell in cells):
        return None
    columns = _columns(cells, _PLAYERS)
    if len(halves := _columns(cells, {"last": "surname", "first": "given"})) == 2:
        columns |= halves
    if "rating" not in columns:
        for place, cell in enumerate(cells):
            if columns and re.search(r"\b(?:rating|elo|rtg)\b", cell, re.IGNORECASE):
                columns.setdefault("rating", place)
    is_half = "name" in columns and _key(cells[columns["name"]]) != "fullname"
    if is_half and ("surname" in columns) != ("given" in columns):
        columns["given" if "surname" in columns else "surname"] = columns.pop("name")
    if columns.keys() & {"name", "surname", "given"}:
        return columns
    if "rating" in columns and len(cells) > 1:  # the names have a heading that is not known
        for place, cell in enumerate(cells):
            if place not in columns.values() and _key(cell) not in ("", "no", "nr", "id", "rank"):
                return columns | {"name": place}
    return None


def lacks_names(cells: Sequence[str]) -> bool:
    """Whether a row that `player_columns` does not accept is a header all the same."""
    return len(_columns(cells, _PLAYERS)) > 1


def result_columns(cells: Sequence[str]) -> Columns | None:
    """Where each field is, if this row is the header of a list of results."""
    columns = _columns(cells, _RESULTS)
    if "white" not in columns or "black" not in columns:
        return None
    # "Player 1, Player 2" may well be a game.
    is_game = _key(cells[columns["white"]]).startswith("player") and len(columns) == 2
    return None if is_game else columns


def _columns(cells: Sequence[str], known: Mapping[str, str]) -> Columns:
    places = {_key(cell): place for place, cell in reversed(list(enumerate(cells)))}
    columns: Columns = {}
    if not places.keys().isdisjoint(known):
        for heading, field in known.items():
            if heading in places:
                columns.setdefault(field, places[heading])
    return columns


def _key(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", plain_letters(heading))
