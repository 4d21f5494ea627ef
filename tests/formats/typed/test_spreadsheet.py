import datetime
import io
import os
import struct
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from upfloat import Game, InputError, LimitError, Player, Result, loads_typed


def xlsx(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "d mmm yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    return data.getvalue()


def archive(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        }
    )


def ods_row(text, rows=1, columns=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )


def test_a_sheet_as_people_keep_it():
    rows = [
        ["Spring evening"],
        [],
        ["#", "Given name", "Surname", "Elo", "FIDE ID", "Born"],
        [1, "Ana ", "Novak", 1850.0, 14600001.0, datetime.date(2001, 3, 14)],
        [],
        [2, "Ben", "Lee", None, None, 2010],
        [3],
    ]
    assert loads_typed(xlsx(Sheet1=rows)).players == (
        Player(1, "Novak, Ana", 1850, fide_id="14600001", birth="2001-03-14"),
        Player(2, "Lee, Ben", birth="2010"),
    )


def test_no_header():
    event = loads_typed(xlsx(Sheet1=[[1, "Ana", 1850], [2, "Ben"]]))
    assert event.players == (Player(1, "Ana", 1850), Player(2, "Ben"))


def test_ods():
    event = loads_typed(ods(ods_row("Ana") + ods_row("Ben")))
    assert event.players == (Player(1, "Ana"), Player(2, "Ben"))


def test_one_workbook_may_hold_both_lists():
    book = xlsx(Results=[["Ana", "Ben", 0.5, 0.5]], Players=[["Ana"], ["Ben"]])
    assert loads_typed(book, book).round(1).games == (Game(1, 2, Result.DRAW),)


def test_the_sheet_with_a_header_is_chosen_and_named():
    event = loads_typed(xlsx(Cover=[["Hello"]], Entries=[["Name"], ["Ana"]]))
    assert event.players == (Player(1, "Ana"),)
    assert 'Only the sheet "Entries"' in event.notes[-1]


@pytest.mark.parametrize("cell", [datetime.date(2000, 1, 1), datetime.time(1, 0), 36526])
def test_a_result_that_became_a_date(cell):
    with pytest.raises(InputError, match=r"row 2: .* turned it into a date or a time"):
        loads_typed("Ana\nBen", xlsx(Sheet1=[[], ["Ana", "Ben", cell]]))


@pytest.mark.parametrize(
    "data",
    [xlsx(Sheet1=[["Ana"]])[:900], archive({"word/document.xml": "Ana"}), b"\xd0\xcf\x11\xe0" * 99],
    ids=["cut short", "a letter", "not xls"],
)
def test_not_a_workbook(data):
    with pytest.raises(InputError, match="not a workbook"):
        loads_typed(data)


def test_a_workbook_that_unpacks_too_far():
    with pytest.raises(LimitError, match="unpacks"):
        loads_typed(archive({"xl/sharedStrings.xml": bytes(101 * 2**20)}))


def test_a_cell_in_the_far_corner():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Ana")
        sheet.write("XFD1048576", "Ben")
    with pytest.raises(LimitError, match="row 1,048,576 and column 16,384"):
        loads_typed(data.getvalue())


@pytest.mark.parametrize(
    "rows", [ods_row("Ana", 5_000, 16_000), ods_row("A" * 10_000, 1_000, 1_000)], ids=len
)
def test_cells_repeated_past_the_limits(rows):
    with pytest.raises(LimitError):
        loads_typed(ods(rows))


def test_one_long_text_in_many_cells():
    with pytest.raises(LimitError, match="unpacks"):
        loads_typed(xlsx(Sheet1=[["A" * 30_000] * 100] * 40))


def test_the_empty_rows_that_end_an_ods_sheet_do_not_count():
    empty = (
        '<table:table-row table:number-rows-repeated="1048575">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    assert loads_typed(ods(ods_row("Ana") + empty)).players == (Player(1, "Ana"),)


def record(kind, content=b""):
    return struct.pack("<HH", kind, len(content)) + content


def label(row, column, text):
    return record(0x204, struct.pack("<HHHHB", row, column, 0, len(text), 0) + text.encode())


def xls(*records, fat_sectors=1):
    """Return a BIFF8 workbook with these records on its one sheet, in a compound file."""

    def start(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, first, size):
        letters = f"{name}\0".encode("utf-16-le")
        fields = letters, len(letters), kind, -1, -1, child, first, size
        return struct.pack("<64sHBxiii36xiQ", *fields)

    end, sheet_at = record(0x0A), 20 + 13 + 4
    book = start(5) + record(0x85, struct.pack("<IHBB", sheet_at, 0, 1, 0) + b"S") + end
    stream = b"".join([book, start(0x10), *records, end]).ljust(4096, b"\0")
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H10x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<Ii4xIiIiIi", fat_sectors, 1, 4096, -2, 0, -2, 0, 0)
    chains = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, len(stream))
    parts = header.ljust(512, b"\xff"), chains.ljust(512, b"\xff"), directory.ljust(512, b"\0")
    return b"".join([*parts, stream])


NAMES = label(0, 0, "Ana"), label(1, 0, "Ben")


def test_xls():
    assert loads_typed(xls(*NAMES)).players == (Player(1, "Ana"), Player(2, "Ben"))


@pytest.mark.skipif(sys.platform == "win32", reason="it reads the peak memory as POSIX gives it")
@pytest.mark.parametrize(
    "data",
    [
        xls(*NAMES, label(65_535, 255, "x")),
        xls(*NAMES, label(65_535, 65_535, "x")),
        xls(record(0x200, struct.pack("<IIHH2x", 0, 2**31, 0, 255)), *NAMES),
        xls(*NAMES, fat_sectors=2**32 - 1),
    ],
    ids=["the last cell", "beyond the last column", "false dimensions", "a false header"],
)
def test_a_small_xls_takes_neither_the_process_nor_its_memory(data):
    """It is read in a process that stands for the desk, so that an abort fails only this test."""
    program = """if True:
        import resource, sys, upfloat
        try:
            print(len(upfloat.loads_typed(sys.stdin.buffer.read()).players), "players")
        except upfloat.InputError:
            print("refused")
        whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
        print(max(resource.getrusage(each).ru_maxrss for each in whose))
    """
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, input=data, capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    outcome, peak = done.stdout.decode().splitlines()
    assert outcome in ("refused", "2 players")
    assert int(peak) * (1 if sys.platform == "darwin" else 1024) < 2**30


def test_a_stray_value_in_an_xls_is_named_as_the_likely_cause():
    with pytest.raises(LimitError, match="Copy the list into a new workbook"):
        loads_typed(xls(*NAMES, label(65_535, 255, "x")))
