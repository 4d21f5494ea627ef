"""The stored keys of every value that the desk keeps beside its tournaments.

Never change a key or the order of the keys: saved events depend on both. A new attribute needs a
default, a key at the end of its list, and a new migration, which raises the file's version.
"""

from typing import Any

from upfloat.desk.event import Dispute, Draft, Event, Published, Section
from upfloat.desk.records.fide import FideMode, Incident
from upfloat.desk.records.hall import Claim, Hall
from upfloat.desk.records.ratings import Period, PlayerRatings, Rating, RatingRules
from upfloat.desk.records.reporting import Reporting, Sent
from upfloat.desk.records.ties import Resumed
from upfloat.formats.codec import (
    Codec,
    Encoder,
    ListCodec,
    MessageCodec,
    RecordCodec,
    StoredKey,
    TupleCodec,
)
from upfloat.formats.model_codecs import (
    BYE,
    COLOUR,
    ENTRANT_ID,
    ENTRANT_IDS,
    FLAG,
    GAME,
    LATE_CORRECTION,
    OWN_ID,
    PLAYER_ID,
    TEXT,
    TEXTS,
)
from upfloat.model import Board, Pairing
from upfloat.model.us_members import UsChessDetails


class FactPerItem(Codec):
    """Marks a mapping whose every value is a fact of its own, under the number that is its key."""

    def __init__(self, value: Codec) -> None:
        self.value, self.parts = value, (value,)


class FactPerRound(FactPerItem):
    """Marks such a mapping whose keys are rounds."""


class _WishCodec(Codec):
    """The codec of a wish to keep players apart: a word such as "club", or a group of ids."""

    def encode(self, value: Any, encoder: Encoder) -> Any:
        return encoder.encode(TEXT if isinstance(value, str) else ENTRANT_IDS, value)

    def decode(self, data: Any) -> Any:
        return data if isinstance(data, str) else ENTRANT_IDS.decode(data)


NUMBER = Codec()
SENTENCE = MessageCodec()

BOARD = RecordCodec(
    Board,
    number=StoredKey("number", NUMBER),
    white=StoredKey("white", ENTRANT_ID),
    black=StoredKey("black", ENTRANT_ID),
)
PAIRING = RecordCodec(
    Pairing,
    system=StoredKey("system", TEXT),
    round=StoredKey("round", NUMBER),
    boards=StoredKey("boards", ListCodec(BOARD)),
    bye=StoredKey("bye", ENTRANT_ID),
    initial_colour=StoredKey("initial_colour", COLOUR),
    notes=StoredKey("notes", ListCodec(SENTENCE)),
    idle=StoredKey("idle", ListCodec(TupleCodec(ENTRANT_ID, SENTENCE))),
    forfeits=StoredKey("forfeits", ListCodec(GAME)),
    byes=StoredKey("byes", ListCodec(BYE)),
)
DRAFT = RecordCodec(
    Draft,
    pairing=StoredKey("pairing", PAIRING),
    basis=StoredKey("basis", TEXT),
    pins=StoredKey("pins", ListCodec(TupleCodec(ENTRANT_ID, ENTRANT_ID))),
    pinned_bye=StoredKey("pinned_bye", ENTRANT_ID),
    resting=StoredKey("resting", ENTRANT_ID),
    by_hand=StoredKey("by_hand", FLAG),
    by_wish=StoredKey("by_wish", FLAG),
)
PUBLISHED = RecordCodec(
    Published,
    tables=StoredKey("tables", ListCodec(NUMBER)),
    by_wish=StoredKey("by_wish", FLAG),
    by_hand=StoredKey("by_hand", FLAG),
    reason=StoredKey("reason", SENTENCE),
    amended=StoredKey("amended", NUMBER),
    leaving=StoredKey("leaving", ENTRANT_IDS),
    members_leaving=StoredKey("members_leaving", ListCodec(PLAYER_ID)),
    first_boards=StoredKey("first_boards", ListCodec(TupleCodec(NUMBER, ENTRANT_ID, ENTRANT_ID))),
    is_spare_absent=StoredKey("is_spare_absent", FLAG),
)
DISPUTE = RecordCodec(
    Dispute,
    round=StoredKey("round", NUMBER),
    white=StoredKey("white", ENTRANT_ID),
    black=StoredKey("black", ENTRANT_ID),
    is_match=StoredKey("is_match", FLAG),
    result=StoredKey("result", TEXT),
    who=StoredKey("who", SENTENCE),
)
CLAIM = RecordCodec(
    Claim,
    round=StoredKey("round", NUMBER),
    white=StoredKey("white", PLAYER_ID),
    black=StoredKey("black", PLAYER_ID),
    result=StoredKey("result", TEXT),
)
HALL = RecordCodec(
    Hall,
    is_open=StoredKey("is_open", FLAG),
    forecasts=StoredKey("forecasts", FLAG),
    short_names=StoredKey("short_names", FLAG),
)

FIDE_MODE = RecordCodec(
    FideMode,
    left_in=StoredKey("left_in", NUMBER),
)
INCIDENT = RecordCodec(
    Incident,
    rule=StoredKey("rule", TEXT),
    item=StoredKey("item", NUMBER),
    round=StoredKey("round", NUMBER),
    text=StoredKey("text", SENTENCE),
    who=StoredKey("who", SENTENCE),
    is_comment=StoredKey("is_comment", FLAG),
)
RESUMED = RecordCodec(
    Resumed,
    round=StoredKey("round", NUMBER),
    players=StoredKey("players", TupleCodec(PLAYER_ID, PLAYER_ID)),
    entered_in=StoredKey("entered_in", NUMBER),
)

RATING_RULES = RecordCodec(
    RatingRules,
    method=StoredKey("method", TEXT),
    rate=StoredKey("rate", TEXT),
    lists=StoredKey("lists", TEXTS),
    equals=StoredKey("equals", TEXT),
    draw=StoredKey("draw", NUMBER),
    is_long=StoredKey("is_long", FLAG),
    is_checked=StoredKey("is_checked", FLAG),
)
SOURCED_RATING = RecordCodec(
    Rating,
    value=StoredKey("value", NUMBER),
    source=StoredKey("source", TEXT),
    date=StoredKey("date", TEXT),
    k=StoredKey("k", NUMBER),
    games=StoredKey("games", NUMBER),
    floor=StoredKey("floor", NUMBER),
)
PERIOD = RecordCodec(
    Period,
    round=StoredKey("round", NUMBER),
    fide=StoredKey("fide", SOURCED_RATING),
    titles=StoredKey("titles", TupleCodec(TEXT, TEXT)),
)
RATINGS = RecordCodec(
    PlayerRatings,
    fide=StoredKey("fide", SOURCED_RATING),
    national=StoredKey("national", SOURCED_RATING),
    national_id=StoredKey("national_id", TEXT),
    other=StoredKey("other", SOURCED_RATING),
    estimate=StoredKey("estimate", NUMBER),
    later=StoredKey("later", ListCodec(PERIOD)),
    national_rapid=StoredKey("national_rapid", SOURCED_RATING),
    national_blitz=StoredKey("national_blitz", SOURCED_RATING),
    club_member=StoredKey("club_member", NUMBER),
    club_rating=StoredKey("club_rating", NUMBER),
)
US_CHESS_DETAILS = RecordCodec(
    UsChessDetails,
    affiliate=StoredKey("affiliate", TEXT),
    state=StoredKey("state", TEXT),
    zip_code=StoredKey("zip_code", TEXT),
    director_id=StoredKey("director_id", TEXT),
    assistant_id=StoredKey("assistant_id", TEXT),
)
REPORTING = RecordCodec(
    Reporting,
    is_chess960=StoredKey("is_chess960", FLAG),
    start_positions=StoredKey("start_positions", ListCodec(TupleCodec(NUMBER, NUMBER))),
    us_chess=StoredKey("us_chess", US_CHESS_DETAILS),
)
SENT = RecordCodec(
    Sent,
    day=StoredKey("day", TEXT),
    who=StoredKey("who", TEXT),
    first_round=StoredKey("first_round", NUMBER),
    last_round=StoredKey("last_round", NUMBER),
    is_final=StoredKey("is_final", FLAG),
    text=StoredKey("text", TEXT),
)

# The keys of these two are kinds of fact, as are those of a tournament's settings. A section's id
# is a column of the file, and `facts` takes its tournament apart.
SECTION = RecordCodec(
    Section,
    name=StoredKey("section_name", TEXT),
    first_table=StoredKey("first_table", NUMBER),
    spare=StoredKey("spare", ENTRANT_ID),
    apart=StoredKey("apart", ListCodec(_WishCodec())),
    apart_until=StoredKey("apart_until", NUMBER),
    prizes=StoredKey("prizes", TEXT),
    draft=StoredKey("draft", DRAFT),
    disputes=StoredKey("disputes", ListCodec(DISPUTE)),
    is_finished=StoredKey("is_finished", FLAG),
    checked_in=StoredKey("checked_in", FactPerItem(NUMBER)),
    fixed_tables=StoredKey("fixed_tables", FactPerItem(NUMBER)),
    published=StoredKey("published", FactPerRound(PUBLISHED)),
    claims=StoredKey("claims", FactPerItem(CLAIM)),
    fide_mode=StoredKey("fide_mode", FIDE_MODE),
    incidents=StoredKey("incidents", FactPerItem(INCIDENT)),
    no_half_byes=StoredKey("no_half_byes", ENTRANT_IDS),
    rating_rules=StoredKey("rating_rules", RATING_RULES),
    ratings=StoredKey("ratings", FactPerItem(RATINGS)),
    late_corrections=StoredKey("late_corrections", ListCodec(LATE_CORRECTION)),
    resumed=StoredKey("resumed", FactPerItem(RESUMED)),
    reporting=StoredKey("reporting", REPORTING),
    sent=StoredKey("sent", FactPerItem(SENT)),
    is_first_table_chosen=StoredKey("is_first_table_chosen", FLAG),
    highest_player_id=StoredKey("highest_player_id", NUMBER),
    highest_team_id=StoredKey("highest_team_id", NUMBER),
    caller_ids=StoredKey("caller_ids", FactPerItem(OWN_ID)),
    prize_numbers=StoredKey("prize_numbers", ListCodec(TupleCodec(NUMBER, ENTRANT_ID))),
    is_extra=StoredKey("is_extra", FLAG),
    entered_from=StoredKey("entered_from", FactPerItem(TupleCodec(NUMBER, NUMBER))),
    former_ids=StoredKey("former_ids", FactPerItem(ListCodec(TupleCodec(NUMBER, NUMBER)))),
)
EVENT = RecordCodec(
    Event,
    name=StoredKey("event_name", TEXT),
    preset=StoredKey("preset", TEXT),
    hall=StoredKey("hall", HALL),
    lots=StoredKey("lots", NUMBER),
    highest_section_id=StoredKey("highest_section_id", NUMBER),
    section_order=StoredKey("section_order", ListCodec(NUMBER)),
    language=StoredKey("language", TEXT),
    paper=StoredKey("paper", TEXT),
)
