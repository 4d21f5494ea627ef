"""The pages' own advice, in place of the command line's."""

from collections.abc import Mapping

from upfloat.language import _, render
from upfloat.model import remedies


def reworded(text: str, own: Mapping[str, str] | None = None) -> str:
    """Return the text with each of the engine's `remedies` replaced by what the desk can do.

    `own` is the advice, by setting, of a front end that is not the desk. A remedy for which there
    is no other advice is left out. All else stays as it is, whatever a name in it looks like.
    """
    text = render(text)
    if "--" not in text:
        return text
    advice = {"list of systems": _("Choose one of these:")}
    advice |= _at_the_desk() if own is None else own
    for remedy, setting in remedies.SETTINGS.items():
        if remedy in text:
            instead = advice.get(setting, "")
            text = text.replace(f" {remedy}", f" {instead}".rstrip()).replace(remedy, instead)
    return text.strip()


def _at_the_desk() -> dict[str, str]:
    return {
        "rounds": _("Change the number of rounds in Settings."),
        "cycles": _("Change the number of rounds in Settings."),
        "system": _("Another pairing system can be chosen in Settings."),
        "acceleration": _("Change the acceleration in Settings."),
        "boards": _("Check the number of boards in a match."),
        "tiebreaks": _("Change the tie-breaks in Settings."),
        "date": _("Give the event’s dates in Settings."),
        "encoding": _("If it cannot be read as it is, save the file as UTF-8."),
        "adjourn": _("Enter the missing results, or mark those games as postponed."),
        "finish": _("Finish the event first."),
    }
