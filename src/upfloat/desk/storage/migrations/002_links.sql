-- The links by which phones enter results. They are not facts, so no undo brings one back.
-- A link's secret is made from its salt and a key that is not in this file.
CREATE TABLE links (
    id INTEGER PRIMARY KEY,
    salt TEXT NOT NULL,
    section INTEGER NOT NULL,
    -- A player's link has the player, and a volunteer's the rest.
    player INTEGER,
    volunteer TEXT NOT NULL,
    first_table INTEGER NOT NULL,
    last_table INTEGER NOT NULL,
    UNIQUE (section, player)
);

-- The id of a player or a section that is removed may be given to another.
CREATE TRIGGER links_go_with_their_holder AFTER DELETE ON facts
WHEN old.kind IN ('player', 'section_name')
BEGIN
    DELETE FROM links WHERE section = old.section AND (old.kind != 'player' OR player = old.item);
END;
