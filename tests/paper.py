"""Printouts read back, by readers that share nothing with their writers."""

import io

import pypdfium2
from python_calamine import CalamineWorkbook


def pages(pdf):
    """The text of each, with single spaces."""
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    return [" ".join(text.replace("\u200b", "").split()) for text in texts]


def places(pdf, text):
    """The left, bottom, right and top of where this is, on the first page that has it."""
    for page in pypdfium2.PdfDocument(pdf):
        words = page.get_textpage()
        if found := words.search(text, match_case=True).get_next():
            words.count_rects(*found)
            return words.get_rect(0)
    raise AssertionError(f"{text} is not printed")


def cells(xlsx):
    return CalamineWorkbook.from_filelike(io.BytesIO(xlsx)).get_sheet_by_index(0).to_python()
