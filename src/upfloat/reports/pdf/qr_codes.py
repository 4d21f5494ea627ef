"""The QR codes of printed addresses."""

import re
from functools import cache
from typing import SupportsBytes, cast

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy

_LONGEST_ADDRESS = 500
_MARGIN = 4  # squares, which scanners need empty
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">'  # not prose
    '<path stroke="#000" fill="none" d="{strokes}"/></svg>'
)
_LIGHT_THEN_DARK = re.compile(b"[^\0]*\0+")


def qr_code(address: str) -> str:
    """Return the QR code of an address as SVG, with its margin."""
    if len(address.encode()) > _LONGEST_ADDRESS:
        raise InputError(
            Message(
                "qr-address-too-long",
                "The address is longer than {most} characters.",
                most=_LONGEST_ADDRESS,
                remedy=Remedy("Shorten it."),
            )
        )
    rows = _rows(address)
    strokes = "".join(
        f"M0 {top}" + "".join(map(_stroke, _LIGHT_THEN_DARK.findall(row)))
        for top, row in enumerate(rows)
    )
    side = len(rows) + 2 * _MARGIN
    box = f"{-_MARGIN} {-_MARGIN - 0.5} {side} {side}"  # a stroke runs along the middle of its row
    return _SVG.format(box=box, strokes=strokes)


@cache
def _stroke(squares: bytes) -> str:
    """Return the steps of a path that pass over some light squares and draw the dark ones."""
    dark = squares.count(0)
    return f"m{len(squares) - dark} 0h{dark}"  # not prose


def _rows(address: str) -> list[bytes]:
    """Return the rows of a code, with a byte for each square. A dark one is 0."""
    try:
        import zxingcpp
    except ImportError:
        # The browser app lacks it. segno is too slow for link slips, but the app prints none.
        import segno

        matrix = segno.make_qr(address, error="m").matrix
        return [bytes(not is_dark for is_dark in row) for row in matrix]
    code = zxingcpp.create_barcode(address, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    picture = code.to_image(add_quiet_zones=False)
    squares, side = bytes(cast(SupportsBytes, picture)), picture.shape[0]
    return [squares[start : start + side] for start in range(0, len(squares), side)]
