"""Links, and the phones that hold them."""

from tests.web.client import words
from upfloat.desk.hall.links import Links, Scope
from upfloat.web.hall.phones import link_path


def link_of(file, player=None, tables=None, section=1):
    """The path of a player's link, or of a volunteer's."""
    scope = Scope(section, player) if player else Scope(section, None, "Sam", *tables)
    links = Links(file)
    links.make([scope])
    [code] = links.codes(it for it in links.of_section(section) if it.scope == scope)
    return link_path(file.path.stem, code)


def report(hall, file, path, game, result, **more):
    """As from a page that has just been loaded. Returns the words of the page that follows."""
    event, revision = file.state()
    fields = {"round": event.sections[0].tournament.rounds_paired, "revision": revision}
    fields |= {"white": game.white, "black": game.black, "result": result}
    return words(hall.post(path, data=fields | more))
