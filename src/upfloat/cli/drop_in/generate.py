"""-g: a random tournament, from a configuration file or like a model."""

from typing import cast

from upfloat import formats
from upfloat.analysis.replay import replay_round
from upfloat.analysis.simulate import stages, with_final_ranks
from upfloat.analysis.simulate.recipe import Recipe, set_up
from upfloat.cli import console, steps
from upfloat.cli.commands.simulate import fresh_seed, require_room
from upfloat.cli.drop_in.call import (
    NO_PAIRING,
    Call,
    chosen_system,
    encoding,
    read,
    with_baku,
    worded,
)
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.formats import files
from upfloat.formats.generator_config import PLAIN, as_test_event, read_config, trf_dialect
from upfloat.model import Tournament
from upfloat.model.choices import FileFormat
from upfloat.pairing.original_baku import with_original_baku
from upfloat.reports.checklist import checklist


def generate(call: Call) -> None:
    """Play a random tournament and save it, as far as it could be paired."""
    output = call.options["-o"]
    if steps.is_same_file(call.file or call.options["-g"], output):
        raise InputError(f"{output} is the input, and would be lost. Give -o another name.")
    recipe = _recipe(call)
    require_room(recipe.players, output)
    event, chances, rng = set_up(recipe)
    event = as_test_event(event, recipe)
    prepare = with_original_baku if "-b" in call.options else None
    if prepare:
        with_baku(event)  # for its note
    try:
        with console.progress() as show:
            played = stages(event, chances, rng, lambda n, _: show(f"Played round {n}..."), prepare)
            for stage in played:
                event = stage
    except NoLegalPairingError as error:
        number = event.rounds_paired + 1
        error.add_note(
            f"Error generating {output}: No valid pairing exists for round {number} "
            f"of the generated tournament: {NO_PAIRING}"
        )
        _save(call, event, number)  # as far as it went
        raise
    _save(call, event, event.rounds_paired)


def _recipe(call: Call) -> Recipe:
    config, seed = call.options["-g"], call.options.get("-s")
    if config.isdecimal() and len(config) <= 20:  # as in JaVaFo
        config, seed = "", seed or config
    start = PLAIN._replace(seed=int(seed) if seed else fresh_seed())
    if call.file:
        model = read(call, with_names=True)  # its players are written to the new file
        return Recipe(seed=start.seed, system=model.system, like=model)
    start = start._replace(system=chosen_system(call.system, None))
    if not config:
        return start
    with (
        worded(OSError, f"Error while reading configuration file {config}:"),
        worded(InputError, f"Error parsing configuration file {config}:"),
    ):
        text = files.decode(files.read_bytes(config), encoding(call))
        recipe, notes = read_config(text, start, as_javafo=not call.system, keep_seed=bool(seed))
    console.note(notes)
    return recipe


def _save(call: Call, event: Tournament, last_listed: int) -> None:
    output = call.options["-o"]
    played = with_final_ranks(event.replace(rounds=event.rounds[: event.rounds_paired]))
    form = "json" if formats.format_of(output) == "json" else trf_dialect(event, not call.system)
    with worded(OSError, f"The output file ({output}) could not be opened."):
        console.answer(formats.dumps(played, cast(FileFormat, form)), output)
    if "-l" in call.options:
        call.tables = []
        for number in range(1, last_listed + 1):
            position, pairing = replay_round(event, number)
            call.tables.append(f"Round #{number}.\n{checklist(position, number, pairing)}")
