-- The event as it stands. Each value is JSON.
CREATE TABLE facts (
    section INTEGER NOT NULL,
    kind TEXT NOT NULL,
    round INTEGER NOT NULL,
    item INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (section, kind, round, item)
) WITHOUT ROWID;

-- One entry for each action. Nothing is ever deleted: an undo is a further entry.
CREATE TABLE history (
    revision INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    who TEXT NOT NULL,
    summary TEXT NOT NULL,
    action TEXT NOT NULL,
    based_on INTEGER,
    undoes INTEGER REFERENCES history
);
CREATE INDEX history_by_base ON history (based_on);
CREATE INDEX history_by_undone ON history (undoes);

-- What each entry did to the facts. NULL is no such fact.
CREATE TABLE changes (
    revision INTEGER NOT NULL REFERENCES history,
    section INTEGER NOT NULL,
    kind TEXT NOT NULL,
    round INTEGER NOT NULL,
    item INTEGER NOT NULL,
    old TEXT,
    new TEXT,
    PRIMARY KEY (revision, section, kind, round, item)
) WITHOUT ROWID;
