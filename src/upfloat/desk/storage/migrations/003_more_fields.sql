-- Facts may now have keys that version 2 did not know, and the history's revisions may have gaps.

-- An entry's summary as JSON: its code and parameters. NULL if it has only its English sentence.
ALTER TABLE history ADD COLUMN message TEXT;

-- Version 2 recorded a round as altered by hand when only the organiser's wishes had changed it,
-- and gave it a set reason. The history's values change too, so that its entries can be undone.
CREATE TEMP TABLE reworded AS
WITH stored (kind, value) AS (
    SELECT kind, value FROM facts WHERE kind IN ('published', 'draft')
    UNION SELECT kind, old FROM changes WHERE kind IN ('published', 'draft')
    UNION SELECT kind, new FROM changes WHERE kind IN ('published', 'draft')
), marks (wished) AS (
    SELECT '"by_hand": true, "reason": "To keep players apart, as the organiser wished.'
)
SELECT value AS was, replace(replace(replace(value,
    wished || '", "amended"', '"by_wish": true, "by_hand": true, "amended"'),
    wished || '"', '"by_wish": true'),
    wished || ' ', '"by_wish": true, "by_hand": true, "reason": "') AS becomes
FROM stored, marks WHERE kind = 'published' AND instr(value, wished)
UNION ALL
SELECT value, replace(value, '"by_hand": true}', '"by_wish": true}')
FROM stored WHERE kind = 'draft' AND instr(value, '"This is not a pure ')
    AND NOT instr(value, '"pins": ') AND NOT instr(value, '"pinned_bye": ');

UPDATE facts SET value = (SELECT becomes FROM reworded WHERE was = value)
WHERE kind IN ('published', 'draft') AND value IN (SELECT was FROM reworded);
UPDATE changes SET old = (SELECT becomes FROM reworded WHERE was = changes.old)
WHERE kind IN ('published', 'draft') AND old IN (SELECT was FROM reworded);
UPDATE changes SET new = (SELECT becomes FROM reworded WHERE was = changes.new)
WHERE kind IN ('published', 'draft') AND new IN (SELECT was FROM reworded);
DROP TABLE reworded;
