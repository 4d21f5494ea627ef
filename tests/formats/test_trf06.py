"""A report as programs wrote it under the TRF of 2006."""

import upfloat
from upfloat.formats.trf.rating_file import for_rating

REPORT = """\
012 Harbour Open
042 28. 07. 2005
001    1    g Novak,Ivo                         2558 CRO    14500001 1966.09.02  2.0    1     3 w 1     2 - +
001    2 f wm Horvat,Ana                        2301 CRO    14500002 1970.01.12  1.0    3     4 b 1     1 - -
001    3 f cf Kos,Eva                                SLO                         0.5    4     1 b 0  0000 - =
001    4      Okafor,Cy                                                          0.0    5     2 w 0  0000 - -
001    5    f Petit,Flo                         2310 FRA    14500005 1980.03.04  1.0    2  0000 - +
"""  # noqa: E501


def test_a_trf06_is_read_with_its_adjustments_listed():
    event = upfloat.loads(REPORT)
    assert [(it.title, it.sex) for it in event.players] == [
        *(("GM", ""), ("WIM", "w"), ("WCM", "w"), ("", ""), ("FM", ""))
    ]
    assert [[(it.player, it.kind) for it in held.byes] for held in event.rounds] == [
        [(5, "pairing-allocated")],
        [(3, "half-point"), (4, "zero-point")],
    ]
    [forfeit] = event.round(2).games
    assert (forfeit.result.is_forfeit, forfeit.colours_known) == (True, False)
    assert event.scores() == {1: 2, 2: 1, 3: 0.5, 4: 0, 5: 1}
    assert event.notes == ("Line 7: A win with no opponent was read as a pairing-allocated bye.",)
    written = upfloat.dumps(for_rating(event))
    assert "042 2005/07/28" in written
    assert "1966/09/02" in written
