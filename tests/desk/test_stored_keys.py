"""Every field is stored under a key of its own, and a new key needs a new version of the format.

The files in `samples/keys` list the keys that each version added, with any default that is not
empty. Once a version is released, its file must never change.
"""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.stored_keys import keys_in, records_in
from upfloat import InputError, NationalId, NationalRating
from upfloat.desk.rating.official import with_official_data
from upfloat.desk.storage import database, event_file, facts, history
from upfloat.desk.storage.desk_codecs import EVENT, SECTION
from upfloat.desk.storage.event_file import EventFile
from upfloat.formats import json as json_format
from upfloat.formats import model_codecs
from upfloat.formats.codec import RecordCodec, StoredKey, decode, encode
from upfloat.messages import Message, Named

SAMPLES = Path(__file__).with_name("samples")
STORED_ELSEWHERE = {EVENT: {"sections"}, SECTION: {"id", "tournament"}}
RECORDS = {
    record for codec in (EVENT, SECTION, model_codecs.TOURNAMENT) for record in records_in(codec)
}
RAISE_THE_VERSION = (
    "A stored key was added, removed or given another default. Never remove or change one. "
    "To add one, raise the format's version (a new migration; `VERSION` and the key's "
    "`json_version` for JSON), and list the key in a new file in samples/keys."
)


def listed_keys(format):
    """Return the version that added each key of a format."""
    return {
        line: int(path.stem.rpartition("-")[2])
        for path in (SAMPLES / "keys").glob(f"{format}-*.txt")
        for line in path.read_text("utf-8").splitlines()
    }


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def test_every_field_has_a_key_of_its_own():
    assert len(RECORDS) > 35
    for record in RECORDS:
        stored = {*record.keys, *STORED_ELSEWHERE.get(record, ())}
        assert stored == set(record.kind._fields), f"Give each field of {record.kind} a key."
        assert len(record.attributes) == len(record.keys)


def test_no_two_kinds_of_fact_share_a_name():
    """Only `lots` is both an event's and a tournament's, and in both it is a number."""
    holders = EVENT, SECTION, model_codecs.TOURNAMENT
    names = Counter(name for holder in holders for name in holder.attributes)
    assert [name for name, count in names.items() if count > 1] == ["lots"]


def test_the_keys_of_the_event_file_are_those_of_its_version():
    keys = set(facts.KINDS)
    for kind, codec in facts.KINDS.items():
        keys.update(line for line, _version in keys_in(codec, kind))
    listed = listed_keys("event-file")
    assert keys == listed.keys(), RAISE_THE_VERSION
    assert max(listed.values()) <= len(database.MIGRATIONS), RAISE_THE_VERSION


def test_the_keys_of_json_are_those_of_its_version():
    listed = listed_keys("json")
    assert dict(keys_in(model_codecs.TOURNAMENT, "tournament")) == listed, RAISE_THE_VERSION
    assert max(listed.values()) <= json_format.VERSION, RAISE_THE_VERSION


def test_a_field_can_be_renamed_and_moved_without_changing_what_is_stored():
    class RenamedBye(NamedTuple):
        reason: str
        who: int

    codec = RecordCodec(
        RenamedBye,
        who=StoredKey("player", model_codecs.PLAYER_ID),
        reason=StoredKey("kind", model_codecs.BYE_KIND),
    )
    stored = '{"player": 4, "kind": "half-point"}'
    bye = decode(codec, json.loads(stored))
    assert bye == RenamedBye("half-point", 4)
    assert json.dumps(encode(codec, bye)) == stored
    assert codec.to_row(bye) == [4, "half-point"]
    assert codec.by_attribute({"player": 4}) == {"who": 4}


@pytest.mark.parametrize("path", sorted(SAMPLES.rglob("*.upfloat")), ids=lambda path: path.stem)
def test_every_value_in_a_sample_is_written_again_as_it_was(path):
    query = "SELECT kind, value FROM facts UNION SELECT kind, new FROM changes WHERE new NOT NULL"
    with database.in_memory(path) as copy:
        rows = copy.execute(query).fetchall()
    assert len(rows) > 10
    for kind, stored in rows:
        again = encode(facts.KINDS[kind], facts.value_of(kind, stored))
        assert json.dumps(again, ensure_ascii=False) == stored


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE facts SET value = json_set(value, '$.shoe_size', 7) WHERE kind = 'player'",
        "INSERT INTO facts VALUES (1, 'season', 0, 0, '2031')",
        "INSERT INTO facts VALUES (0, 'season', 0, 0, '2031')",
    ],
)
def test_an_unknown_key_or_kind_is_called_newer_and_is_left_alone(arbiter, folder, change):
    path = arbiter.file.path
    sql(path, change)
    content = path.read_bytes()
    openings = (
        lambda: EventFile(path).state(),
        lambda: event_file.read(path),
        lambda: folder.take_in(content),
    )
    for opening in openings:
        with pytest.raises(InputError, match="saved by a newer Upfloat"):
            opening()
    assert path.read_bytes() == content


NOTE = Message("rests", "{player} has no game.", player=Named(3, "Novak, Ana", 3))


def test_a_stored_sentence_comes_back_as_the_message_or_the_text_that_it_was(arbiter):
    arbiter("pair-round", round=1)
    draft = arbiter.section.draft
    pairing = draft.pairing._replace(notes=(NOTE, "Plain."), idle=((3, NOTE),))
    stored = json.dumps(encode(facts.KINDS["draft"], draft._replace(pairing=pairing)))
    back = facts.value_of("draft", stored).pairing
    [(_player, reason)] = back.idle
    assert back == pairing
    assert (back.notes[0].code, reason.ids, type(back.notes[1])) == ("rests", (3,), str)


def test_a_message_and_its_plain_sentence_are_the_same_fact_to_an_undo():
    plain = {"rule": "any", "item": 1, "round": 1, "text": str(NOTE), "who": "Arbiter"}
    as_message, other = plain | {"text": NOTE.to_data()}, plain | {"text": "Another."}
    assert facts.is_same("incidents", json.dumps(plain), json.dumps(as_message))
    assert not facts.is_same("incidents", json.dumps(other), json.dumps(as_message))


def test_the_history_keeps_a_summary_as_a_message_or_as_text(arbiter):
    with arbiter.file.disk.writing() as connection:
        for summary in NOTE, "Plain.":
            history.append(connection, (), who="Arbiter", summary=summary, action="")
    plain, message = (entry.summary for entry in EventFile(arbiter.file.path).history(2))
    assert (message, message.code, message.ids) == (NOTE, "rests", (3,))
    assert (plain, type(plain)) == ("Plain.", str)


@pytest.mark.parametrize("stored", ["{", "[]", '{"code": "any", "template": "{missing}"}'])
def test_a_summary_whose_message_cannot_be_read_is_still_shown(arbiter, stored):
    [before] = arbiter.file.history(1)
    sql(arbiter.file.path, "UPDATE history SET message = ?", stored)
    assert EventFile(arbiter.file.path).history(1) == [before]


def test_the_file_of_version_3_opens_whole(tmp_path):
    path = Path(shutil.copy(SAMPLES / "version-3.upfloat", tmp_path))
    assert sql(path, "PRAGMA user_version") == [(3,)]
    file = EventFile(path)
    event = file.state().event
    [section] = event.sections
    ana = with_official_data(section).player(1)
    assert (ana.title, ana.second_title, ana.k, ana.born.year) == ("FM", "WIM", 20, 2004)
    assert [(period.first_round, period.title) for period in ana.periods] == [(3, "IM")]
    assert ana.national_ids == (NationalId("CRO", "A17"), NationalId("USA", "12345678"))
    assert ana.national_ratings == (
        NationalRating("CRO", 2290),
        NationalRating("USA", 2250, "rapid"),
    )
    assert (section.highest_player_id, event.highest_section_id) == (9, 2)
    assert (section.first_table, section.is_first_table_chosen) == (11, True)
    assert section.published[1].by_wish
    assert section.draft.pairing.notes[-1].ids == (1,)
    assert [incident.text.code for incident in section.incidents.values()] == ["sample-incident"]
    assert file.entry(1).summary.params == {"name": "Harbour Open"}
    assert file.as_published(1, 1).rounds_paired == 1
    assert file.undo(file.state().revision, who="Arbiter").state.event.sections[0].draft is None
