"""An earlier Upfloat kept a TRF's team records among the other records, and so in its JSON."""

import re

from upfloat.errors import InputError
from upfloat.formats.trf.reader import read_trf
from upfloat.formats.trf.sheet import team_code
from upfloat.formats.trf.writer import write_trf
from upfloat.model import Tournament


def with_kept_teams(event: Tournament) -> Tournament:
    """The event that those records describe. If they are at fault, they stay as they were."""
    others, code = event.details.other_records, event.system or ""
    lines = [it for it in others if team_code(it) or it[:3] in ("240", "250", "260", "299")]
    taken = set(lines)
    rest = tuple(line for line in others if line not in taken)
    bare = event.replace(details=event.details._replace(other_records=rest))
    if "TEAM" in code:
        lines.append(f"192 {code}{'_BAKU' if event.acceleration == 'baku' else ''}")
        bare = bare.replace(system=None, acceleration=None)
    as_trf16 = any(line.startswith(("192", "310")) for line in lines)  # it has no 240 of players
    try:
        read = read_trf(write_trf(bare, as_trf16) + "\n".join(lines))
    except InputError as error:
        fault = re.sub(r"^Line \d+: ", "", error.problems[0])
        note = f"Each team record was kept, but has no effect: {fault}"
        return event.replace(notes=(*event.notes, note))
    notes = [re.sub(r" \(lines? [^()]*\)\.$", ".", note) for note in read.notes]
    return read.replace(notes=(*event.notes, "The teams were read from the other records.", *notes))
