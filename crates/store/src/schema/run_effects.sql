ALTER TABLE runs ADD COLUMN effect TEXT NOT NULL DEFAULT 'nothing_changed';
-- The `key` of the undo step that holds what it saved.
ALTER TABLE runs ADD COLUMN undo_key TEXT;

UPDATE runs SET effect = CASE
    WHEN status = 'needs_stand_in'
        OR json_array_length(result, '$.skipped') > 0
        OR EXISTS (SELECT 1 FROM json_each(result, '$.views') WHERE value ->> 'popup') THEN 'incomplete'
    WHEN json_array_length(result, '$.writes') > 0 THEN 'changed'
    ELSE 'nothing_changed'
END;
UPDATE runs SET result = json_set(result, '$.effect', effect), undo_key = 'run/' || (state ->> 'undo_key');
