"""A harness for each reader. It raises InputError for bad input; anything else is a finding."""

import io
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from fuzz import desk_targets, oracle, seeds, short_texts
from upfloat import (
    InputError,
    NoLegalPairingError,
    TeamRules,
    Tournament,
    award_prizes,
    loads,
    loads_typed,
    pair,
    simulate,
    standings,
)
from upfloat.analysis.simulate import set_up, stages
from upfloat.formats import files, rating_lists
from upfloat.formats.generator_config import PLAIN, read_config
from upfloat.formats.prizes import read_category, read_prizes
from upfloat.model.checks import require, text_problems
from upfloat.ranking.prizes import METHODS
from upfloat.reports.prizes import prizes_report
from upfloat.reports.typed import as_typed

_SMALL = 60
_XLSX = {
    "_rels/.rels": '<Relationships><Relationship Target="xl/workbook.xml" Type="http://schemas.'
    'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
    "xl/workbook.xml": '<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Target="worksheets/s.xml" '
    'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>'
    "</Relationships>",
    "xl/sharedStrings.xml": "<sst><si><t>Name</t></si><si><t>Ben</t></si></sst>",
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    "</styleSheet>",
}
_ODS = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest/>",
}


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: Callable[[], Sequence[str]]
    readers: Sequence[str] = ("formats", "ranking.descriptors", "ranking.prizes.categories")
    """The modules and packages of `upfloat` whose coverage guides the search."""


def tournament_file(data: bytes) -> None:
    oracle.require_usable(loads(data))


def typed_lists(data: bytes) -> None:
    name, players, results = (*data.split(seeds.BETWEEN.encode(), 2), b"", b"")[:3]
    read = partial(loads_typed, players, system=name.decode(errors="replace") or None)
    event = read(results, total_rounds=5)
    oracle.require_usable(event)
    if not event.rounds:
        _require_typed_again(event, partial(read, total_rounds=5))


def _require_typed_again(event: Tournament, read: Callable[[str], Tournament]) -> None:
    """Whatever the names are, the pairings that we write as lines are read as those pairings."""
    try:
        pairing = pair(event)
    except (InputError, NoLegalPairingError):
        return
    try:
        held = read(as_typed(event, pairing)).entrants.round(1)
    except InputError as error:
        raise AssertionError(f"our own lines are refused: {error}") from None
    boards = {(it.white, it.black) for it in pairing.boards}
    assert {game[:2] for game in held.games} == boards, "our own lines are misread"


def workbook_of(sheet: bytes) -> bytes:
    """An ods or xlsx file around a sheet's XML, since no mutation survives a zip's checksum."""
    whole = b"<office:document-content><office:spreadsheet>%s</office:spreadsheet>" % sheet
    ods = _ODS | {"content.xml": whole + b"</office:document-content>"}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        members = ods if sheet.startswith(b"<table") else _XLSX | {"xl/worksheets/s.xml": sheet}
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(data: bytes) -> None:
    oracle.require_usable(loads_typed(workbook_of(data)))


@cache
def _finished() -> list[Tournament]:
    swiss = simulate(9, 4, 1, varied=True)
    swiss = swiss.replace(
        players=[it._replace(club="Elm", federation="IRL") for it in swiss.players]
    )
    return [
        swiss,
        simulate(4, 3, 2, system="round-robin"),
        simulate(5, 3, 3, team_rules=TeamRules(2)),
    ]


def descriptors(data: bytes) -> None:
    text = data.decode(errors="surrogateescape")  # as a command line gives it
    swiss, round_robin, teams = _finished()
    with suppress(InputError):
        oracle.require_ranked(swiss, text)
        oracle.require_ranked(round_robin, text)
        return
    oracle.require_ranked(teams, text)


def prizes(data: bytes) -> None:
    first, *others = data.decode(errors="surrogateescape").split("\n")
    amounts, currency = read_prizes(first, "The prizes")
    event, categories = _finished()[0], [read_category(text)[0] for text in others]
    fund = sum(amounts) + sum(sum(it.prizes) for it in categories)
    for method in METHODS:
        shared = award_prizes(event, amounts, categories, method=method, date="2026-10-03")
        assert sum(it.amount for it in shared.awards) <= fund, "more is paid than there is"
        oracle.require_printable(prizes_report(shared, standings(event), currency))


def generator_config(data: bytes) -> None:
    recipe = read_config(files.decode(data), PLAIN, as_javafo=len(data) % 2 == 0).recipe
    if 0 < (recipe.players or 0) * (recipe.rounds or 0) <= _SMALL:
        with suppress(NoLegalPairingError):
            *_, event = stages(*set_up(recipe))
            oracle.require_usable(event)


def rating_list(data: bytes) -> None:
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        with rating_lists.open_rating_list(file.name, "list", lambda _: None) as found:
            batches = list(found.batches)
    for batch in batches:
        assert len(set(map(len, batch.values()))) == 1, "the columns differ in length"
        assert all(0 <= it <= 9999 for it in batch.get("rating", ())), "a rating is out of range"
        try:
            require(it for name in batch["name"] for it in text_problems(name, "A name"))
        except InputError as error:
            raise AssertionError(f"a player cannot be entered: {error}") from None


TARGETS = {
    "trf": Target(tournament_file, partial(seeds.trfs, False)),
    "team-trf": Target(tournament_file, partial(seeds.trfs, True)),
    "json": Target(tournament_file, seeds.jsons),
    "typed": Target(typed_lists, partial(seeds.typed, False)),
    "typed-teams": Target(typed_lists, partial(seeds.typed, True)),
    "workbook": Target(workbook, lambda: seeds.SHEET),
    "descriptors": Target(descriptors, lambda: seeds.DESCRIPTORS),
    "prizes": Target(prizes, lambda: seeds.PRIZES),
    "generator-config": Target(generator_config, lambda: seeds.CONFIGS),
    "rating-list": Target(rating_list, lambda: seeds.RATING_LISTS),
    "us-members": Target(rating_list, seeds.members),
    "entry-list": Target(
        desk_targets.entry_list,
        lambda: desk_targets.ENTRY_LISTS,
        ("formats.typed.entries", "desk.lists", "desk.club.importing", "desk.setup.from_list"),
    ),
    "prize-list": Target(
        desk_targets.prize_list,
        lambda: desk_targets.PRIZE_LISTS,
        ("formats.prize_list", "formats.prizes", "ranking.prizes", "desk.standings.award_form"),
    ),
    "quick-page": Target(
        desk_targets.quick_page,
        lambda: [*seeds.typed(False), *seeds.typed(True)[::3]],
        ("formats.typed", "desk.setup.quick", "web.quick"),
    ),
    "forms": Target(
        desk_targets.form,
        desk_targets.forms,
        ("web.forms", "desk.actions", "desk.club.actions", "desk.hall.claims", "desk.players"),
    ),
    "event-file": Target(
        desk_targets.event_file,
        desk_targets.stored_facts,
        ("desk.storage.facts", "desk.storage.desk_codecs", "formats.codec", "model.checks"),
    ),
    "short-texts": Target(short_texts.check, short_texts.examples, short_texts.MODULES),
}


def is_accepted(target: Target, data: bytes) -> bool:
    try:
        target.check(data)
    except InputError:
        return False
    return True
