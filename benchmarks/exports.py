"""Give Gacrux's checkers the TRFs of seeded Dutch events that were run at the desk.

Each event is written in four ways. Exits 1 if a checker refuses any file.
"""

import contextlib
import io
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from benchmarks import engines, report
from benchmarks.options import Parser
from upfloat import Details, NoLegalPairingError, Player, Scoring, Tournament, cli
from upfloat.desk.actions import ACTIONS
from upfloat.desk.errors import FideModeError
from upfloat.desk.event import Section
from upfloat.desk.output.exports import tournament_file
from upfloat.desk.rating.reporting import report_text
from upfloat.desk.setup import new_event
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.folder import Folder
from upfloat.model.tournament import present_in

EXPORT, REPORT = "The desk's export", "The desk's rating report"
FROM_EVENT_FILE, FROM_JSON = "`convert` of the event file", "`convert` of its JSON"
CHECKERS = {"pairings": "gacrux.pairingchecker", "ranks": "gacrux.tiebreakchecker"}
_BY_RESULTS = (
    *("BH", "BH/C1", "BH/C2", "BH/M1", "FB", "FB/C1", "AOB", "SB", "SB/C1", "DE", "KS"),
    *("WIN", "WON", "BPG", "BWG", "REP", "STD", "PS", "PS/C1", "TPN"),
)
_BY_RATING = ("ARO", "ARO/C1", "TPR", "PTP", "APRO", "APPO", "RTNG")
_RESULTS = {"1-0": 36, "0-1": 30, "1/2-1/2": 27, "+-": 3, "-+": 3, "--": 1}
_SURNAMES = ("Novak", "Okafor", "Müller", "Østby", "Dvořák", "Иванов", "Petit", "Rao")
_BIRTHS = ("1987", "12.03.1987", "2012-05-31", "")
_FIRST_DAYS = ("2026-06-27", "27 June 2026, Marseille", "27.06.2026", "")


class Arbiter:
    """Runs one random event through the desk's actions, and counts what it has in `features`."""

    def __init__(self, folder: Folder, seed: int) -> None:
        self._rng = rng = Random(seed)
        self.features: set[str] = set()
        size = rng.randint(12, 40)
        ratings = sorted(rng.sample(range(1400, 2600), size), reverse=True)
        event = Tournament(
            [self._player(number, rating) for number, rating in enumerate(ratings, 1)],
            total_rounds=rng.randint(4, min(9, size // 2 - 1)),
            system=rng.choice(("dutch", "dutch-2026")),
            initial_colour=rng.choice(("white", "black")),
            acceleration="baku" if self._has("Baku", 0.3) else None,
            tiebreaks=self._tiebreaks(),
            details=Details(start_date=rng.choice(_FIRST_DAYS)),
        )
        if not event.acceleration and self._has("3-1-0 scoring", 0.15):
            event = event.replace(scoring=Scoring(3, 1))
        preset = "fide" if self._has("FIDE mode", 0.5) else "club"
        name = _confirmed(new_event.start, folder, event, f"Open {seed}", preset, "Arbiter")
        self.file: EventFile = folder.open(name)

    @property
    def section(self) -> Section:
        return self.file.state().event.sections[0]

    def play(self) -> None:
        """Play every round that can be paired, and make the standings final."""
        self._replace_some_ratings()
        for number in range(1, (self.section.tournament.total_rounds or 0) + 1):
            self._take_requests(number)
            try:
                self._do("pair-round", round=number)
            except NoLegalPairingError:
                self.features.add("an early end")
                break
            self._do("publish-round", round=number)
            for game in self.section.tournament.round(number).games:
                [result] = self._rng.choices(list(_RESULTS), list(_RESULTS.values()))
                if result in ("+-", "-+", "--"):
                    self.features.add("forfeits")
                self._do(
                    "enter-result", round=number, white=game.white, black=game.black, result=result
                )
        self._do("finish-section")

    def _has(self, feature: str, chance: float) -> bool:
        if has_it := self._rng.random() < chance:
            self.features.add(feature)
        return has_it

    def _do(self, action: str, **fields: Any) -> None:
        revision = self.file.state().revision
        _confirmed(self.file.apply, ACTIONS[action](**fields), who="Arbiter", revision=revision)

    def _player(self, number: int, rating: int) -> Player:
        name = f"{self._rng.choice(_SURNAMES)}, {number}"
        return Player(number, name, rating, birth=self._rng.choice(_BIRTHS))

    def _tiebreaks(self) -> list[str]:
        if self._has("the default tie-breaks", 0.15):
            return []
        chosen = self._rng.sample(_BY_RESULTS, self._rng.randint(1, 4))
        if self._has("a tie-break by rating", 0.5):
            chosen.insert(self._rng.randint(0, 1), self._rng.choice(_BY_RATING))
        return chosen

    def _replace_some_ratings(self) -> None:
        players = self._rng.sample(self.section.tournament.players, 5)
        if self._has("estimates", 0.5):
            for player in players[: self._rng.randint(1, 3)]:
                self._do("edit-ratings", player=player.id, fide=None, estimate=player.rating)
        if self._has("a national rating", 0.2):
            self._do("set-details", federation="NOR")
            self._do("edit-ratings", player=players[3].id, fide=None, national=players[3].rating)
        if self._has("an unrated player", 0.15):
            self._do("edit-ratings", player=players[4].id, fide=None)

    def _take_requests(self, number: int) -> None:
        """Enter the withdrawals, byes and late entries that come before a round."""
        present = sorted(present_in(self.section.tournament, number))
        leaver, *absentees = self._rng.sample(present, 3)
        if number > 1 and self._has("withdrawals", 0.25):
            self._do("withdraw", player=leaver)
        for player, kind in zip(absentees, ("half-point", "zero-point"), strict=True):
            if self._has("requested byes", 0.25):
                self._do("book-bye", player=player, round=number, kind=kind)
        if number in (2, 3) and self._has("late entries", 0.3):
            self._do("add-player", name=f"Late, {number}", rating=self._rng.randrange(1400, 2600))


def _confirmed(function: Any, *arguments: Any, **keywords: Any) -> Any:
    """Return the result of a call, made again until FIDE mode's warnings are all confirmed."""
    keys: list[str] = []
    while True:
        try:
            return function(*arguments, confirmed=keys, **keywords)
        except FideModeError as error:
            new = [warning.key for warning in error.warnings if warning.key not in keys]
            if not new:
                raise
            keys += new


def written_files(arbiter: Arbiter, folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield each way of writing the event as a TRF, with the file that it gives."""
    event, section = arbiter.file.state().event, arbiter.section
    as_json = folder / "event.json"
    as_json.write_bytes(tournament_file(event, section, "json").content)
    for way, source in (FROM_EVENT_FILE, arbiter.file.path), (FROM_JSON, as_json):
        trf = folder / f"from-{source.suffix[1:]}.trf"
        with contextlib.redirect_stderr(io.StringIO()) as said:
            if cli.main(["convert", str(source), "-o", str(trf)]):
                raise engines.NoAnswerError(said.getvalue())
        yield way, trf
    (folder / "export.trf").write_bytes(tournament_file(event, section, "trf").content)
    yield EXPORT, folder / "export.trf"
    (folder / "report.trf").write_bytes(report_text(event, section).encode())
    yield REPORT, folder / "report.trf"


def refusal(checker: str, trf: Path, *, is_report: bool) -> str:
    """Return what a checker says against a file, or nothing if it accepts it.

    A rating report is checked with the default options. Other files keep names in UTF-8.
    """
    answer = trf.with_suffix(".answer")
    answer.unlink(missing_ok=True)
    options = ["-i", str(trf), "-o", str(answer), "-c", "-dT"]
    said = engines.run_here(CHECKERS[checker], options if is_report else [*options, "-b", "utf-8"])
    text = answer.read_text("latin-1") if answer.exists() else ""
    return "" if text.split()[-2:] == ["Check:", "True"] else f"{text}{said}" or "No answer"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("exports", __doc__)
    parser.events(200)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save refused files here")
    options = parser.parse_args(arguments)
    accepted: dict[str, Counter[str]] = {}
    features: Counter[str] = Counter()
    refusals = 0
    for seed in range(options.seed, options.seed + options.events):
        with tempfile.TemporaryDirectory() as scratch:
            arbiter = Arbiter(Folder(Path(scratch, "events")), seed)
            arbiter.play()
            features.update(arbiter.features)
            for way, trf in written_files(arbiter, Path(scratch)):
                for checker in CHECKERS:
                    complaint = refusal(checker, trf, is_report=way == REPORT)
                    accepted.setdefault(way, Counter())[checker] += not complaint
                    if not complaint:
                        continue
                    refusals += 1
                    report.progress(f"Seed {seed}: Gacrux refuses the {checker} in {trf.name}")
                    if options.keep:
                        options.keep.mkdir(parents=True, exist_ok=True)
                        (options.keep / f"{seed}-{trf.name}").write_bytes(trf.read_bytes())
                        (options.keep / f"{seed}-{trf.stem}-{checker}.txt").write_text(complaint)
    report.print_table(
        f"Files that Gacrux accepts, of {options.events}",
        ("Written by", "Pairings", "Ranks"),
        [
            (way, *(str(counts[checker]) for checker in CHECKERS))
            for way, counts in accepted.items()
        ],
    )
    rows = [(feature, str(count)) for feature, count in features.most_common()]
    report.print_table("What the events had", ("Feature", "Events"), rows)
    return int(refusals > 0)


if __name__ == "__main__":
    sys.exit(main())
