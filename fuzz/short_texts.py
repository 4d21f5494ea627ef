"""One harness for the readers of a word or a line. An input is a reader's name, and its text."""

import contextlib
import io
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import cache
from pathlib import Path

from fuzz.seeds import RATING_LISTS
from fuzz.situations import event_in
from upfloat import InputError, TeamRules, dumps, loads
from upfloat.cli.drop_in import grammar
from upfloat.cli.options import one_player, source, steering, team_rules
from upfloat.desk.hall import short_names
from upfloat.desk.rating.lists.store import RatingListStore
from upfloat.desk.setup import splitting
from upfloat.desk.uploading import destination
from upfloat.model.dates import as_date
from upfloat.model.details import Details
from upfloat.model.grades import grade_order
from upfloat.model.options import changed_options
from upfloat.ranking import club_names, time_control
from upfloat.ranking.us_time_control import us_time_control
from upfloat.web import manual
from upfloat.web.public_url import parse_public_url
from upfloat.web.readers import hall_reader

MODULES = (
    *("model.date_parser", "model.dates", "model.grades", "model.option_fields", "model.options"),
    *("ranking.time_control", "ranking.us_time_control", "ranking.club_names", "web.public_url"),
    *("desk.setup.splitting", "desk.uploading.destination", "desk.hall.short_names"),
    *("desk.rating.lists.index", "cli.drop_in.grammar", "cli.options"),
)


def _date(text: str) -> None:
    written = as_date(text)
    for reading in written.readings:
        reading.as_day()
    first, last = written.day, written.last_day
    assert not (first and last and last < first), "a range ends before it starts"
    assert not first or written.year == first.year, "the year is not the day's"


def _time_control(text: str) -> None:
    us_time_control(Details(time_control=text))
    for control in filter(None, (time_control.read_time_control(text), time_control.decoded(text))):
        assert control.words
        assert time_control.decoded(control.code) == control, "our own code is misread"


def _options(text: str) -> None:
    system, *choices = text.split("\n")
    event = event_in("entry").section(1).tournament.replace(system=system)
    changes = dict(map(source.option_choice, choices))
    event = event.replace(options=changed_options(event.spec, (), changes))
    for form in ("trf", "json"):
        try:
            assert loads(dumps(event, form)).options == event.options, f"{form} changes options"
        except InputError as error:
            raise AssertionError(f"our own {form} is refused: {error}") from None


def _names(text: str) -> None:
    names = dict(enumerate(text.split("\n")))
    club_names.similar_names(names.values())
    sorted(names.values(), key=grade_order)
    assert short_names.shortened(names).keys() == names.keys(), "somebody has no short name"


def _limits(text: str) -> None:
    by, _space, limits = text.partition(" ")
    section = event_in("entry").section(1).changed(details=Details(start_date="2026-10-03"))
    groups = splitting.groups(section, by if by in ("grade", "age") else "rating", limits)
    placed = sorted(player.id for group in groups for player in group.players)
    assert placed == sorted(player.id for player in section.tournament.players), (
        "not one group each"
    )


def _addresses(text: str) -> None:
    """Check an address and a destination as texts. Nothing connects to them."""
    address, *others = text.split("\n")
    parts = dict(zip(("server", "user", "base", "folder"), others, strict=False))
    with contextlib.suppress(InputError):
        public = parse_public_url(address)
        assert parse_public_url(public.link) == public, "our own address is misread"
    place = destination.checked(destination.Destination(address=address, **parts))
    assert (place.path + place.site_address + place.endpoint[0]).encode()


def _engine_arguments(text: str) -> None:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):  # the help
        grammar.parse(text.split(" "))


def _players(text: str) -> None:
    event, words = event_in("entry").section(1).tournament, text.split("\n")
    with contextlib.suppress(InputError):
        event.player(one_player.find(event, words[0]))
    steering.read(event, Namespace(pin=[words], apart=[words], apart_until=None))


def _match_points(text: str) -> None:
    team_rules.applied(TeamRules(), Namespace(match_points=text))


@cache
def _rating_lists() -> tuple[RatingListStore, object]:
    """Return a store with a list in it, and the folder, which lasts as long as it is kept."""
    folder = tempfile.TemporaryDirectory()
    path, store = Path(folder.name, "list.txt"), RatingListStore(Path(folder.name))
    path.write_bytes(RATING_LISTS[0].encode())
    store.load(path, lambda *_progress: None)
    return store, folder


def _search(text: str) -> None:
    manual.search(text[:100])
    with _rating_lists()[0].open() as lists:
        for index in lists.values():
            index.search(text, 5)
            index.named(text, text)
            index.by_fide_id(text)
            index.by_national_id(text)


def _language(text: str) -> None:
    hall_reader({"headers": [(name, text.encode()) for name in (b"cookie", b"accept-language")]})


_READERS: dict[str, tuple[Callable[[str], None], tuple[str, ...]]] = {
    "date": (
        _date,
        ("2026/10/03", "04/05/25", "3-5 Oct 2026", "May 30th to June 2, 2026", "1. März 2026"),
    ),
    "clock": (
        _time_control,
        ("90+30", "40/90, SD/30; d5", "Rapid: 15 min + 10 s", "40/5400+30:1800+30", "W300-B240"),
    ),
    "options": (
        _options,
        (
            "keizer\ntop=60\nbye_share=2/3\nown_value=no\ngap=4",
            'keizer\nreasons=[{"name": "club", "share": "2/3", "cap": 2}]',
            "us-chess\nus_chess.alternation_limit=100\nteammates=may-meet",
            "club\nperiod=5\nshows_games=yes\nleast_games=3",
        ),
    ),
    "names": (_names, ("Novak, Ana\nAna Novak\nAna van Nes", "St. Mary's\nSt Marys School\nK\n5b")),
    "limits": (_limits, ("rating 1200, 1800", "grade K-1, 2-3, 4-5", "age 8, 10, 12")),
    "addresses": (_addresses, ("https://example.org/chess\nexample.org\nana\n/www\nopen",)),
    "engine": (
        _engine_arguments,
        ("--dutch a.trf -p b.txt -l", "a.trf -c 3 --rounds 5", "-g a.cfg -o b.trf -s 7"),
    ),
    "players": (_players, ("3,7", "Player, A\nplayer b")),
    "points": (_match_points, ("3-1-0", "2,1,0.5")),
    "search": (_search, ("Novak, Ana", "mül bo GER 2001", "1503014")),
    "language": (_language, ("de-AT,de;q=0.9,en_US;q=0.8",)),
}


def examples() -> list[str]:
    """Return some inputs for each reader."""
    return [f"{name} {text}" for name, (_read, texts) in _READERS.items() for text in texts]


def check(data: bytes) -> None:
    """Give the text to the reader that its first word names."""
    name, _space, text = data.decode(errors="replace").partition(" ")
    if name not in _READERS:
        raise InputError("There is no such reader.")
    _READERS[name][0](text)
