import io
import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest

from upfloat.errors import InputError, LimitError
from upfloat.formats import dumps, files, read, write

SAMPLE = Path(__file__).parent / "samples" / "trf-2026.trf"
posix = pytest.mark.skipif(os.name != "posix", reason="modes, links and devices are POSIX's")


def test_a_named_encoding_is_obeyed():
    assert files.decode("Иванов".encode("cp1251"), "cp1251") == "Иванов"
    assert files.decode("é".encode("utf-8-sig"), "utf-8") == "é"
    for encoding in ("utf-8", "klingon", "base64"):
        with pytest.raises(InputError, match=encoding):
            files.decode(b"\xff", encoding)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Müller, Jürgen\nLefèvre, François\nGarçon, Hélène\nMuñoz, José\n"),
        ("cp1250", "Javořák, Jiří\nŠťastná, Růžena\nČermák, Zdeněk\n"),
        ("cp1251", "Клёнов, Пётр\nИванова, Мария\n"),  # noqa: RUF001
        ("cp1253", "Παπαδόπουλος, Νίκος\nΓεωργίου, Ελένη\n"),  # noqa: RUF001
        ("cp1254", "Yılmaz, Ayşe\nÖztürk, Çağrı\nDoğan, İbrahim\n"),  # noqa: RUF001
    ],
)
def test_a_windows_encoding_is_recognised_and_named(encoding, names):
    text, [note] = files.decode_with_notes(names.encode(encoding))
    assert (text, note.params["encoding"]) == (names, encoding)


def test_plain_letters_and_an_accent_on_the_last_line_need_no_note():
    plain = "Smith, John 1500\n" * 30_000
    for text in (plain, plain + "Żak, Åsa\n"):
        assert files.decode_with_notes(text.encode()) == (text, ())


def test_a_picture_is_not_taken_for_text():
    with pytest.raises(InputError, match="not text"):
        files.decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_input_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 10)
    (tmp_path / "big").write_bytes(b"x" * 11)
    assert files.read_bytes(io.BytesIO(b"x" * 10)) == b"x" * 10
    for source in (tmp_path / "big", io.BytesIO(b"x" * 11)):
        with pytest.raises(LimitError):
            files.read_bytes(source)


@pytest.mark.parametrize(
    ("name", "format"), [("a.JSON", "json"), ("a.trfx", "trf16"), ("a.txt", "trf")]
)
def test_the_suffix_chooses_the_format(tmp_path, name, format):
    write(read(SAMPLE), tmp_path / name)
    assert (tmp_path / name).read_bytes() == dumps(read(SAMPLE), format).encode()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "event.trf"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"event\.trf"):
        files.write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@posix
def test_writing_follows_a_link_and_keeps_the_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    files.write_atomically(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o640)


@posix
def test_writing_to_standard_output(capfd):
    files.write_atomically("/dev/stdout", b"pairings")
    assert capfd.readouterr().out == "pairings"


def test_reading_a_trf_imports_nothing_slow():
    """That holds if the encoding is named, so that the detector is not needed."""
    script = (
        "import sys; before = set(sys.modules); from upfloat.formats import read; "
        "read(sys.argv[1], encoding='utf-8'); print(*set(sys.modules) - before)"
    )
    run = subprocess.run([sys.executable, "-c", script, SAMPLE], capture_output=True, check=True)
    slow = {"dataclasses", "pathlib", "inspect", "tempfile", "json", "upfloat.formats.trf.writer"}
    assert slow.isdisjoint(run.stdout.decode().split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_short_lists_in_mixed_scripts_are_never_garbled(encoding):
    names = ["Åsa", "Ana", "Мила", "Éva", "Żak", "Øyvind", "Иван", "王", "Ñ", "Νίκος"]
    for chosen in itertools.permutations(names, 3):
        text = "".join(f"{name},1{len(name)}12\n" for name in chosen)
        assert files.decode(text.encode(encoding)) == text
