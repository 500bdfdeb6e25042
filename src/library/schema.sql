CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    red TEXT,
    black TEXT,
    event TEXT,
    -- YYYY-MM-DD, or as much of that as is known.
    day TEXT,
    result TEXT NOT NULL,
    opening TEXT,
    -- Null for the usual start.
    fen TEXT,
    -- The main line in ICCS, with spaces between the moves.
    moves TEXT NOT NULL,
    -- A JSON object.
    tags TEXT NOT NULL,
    -- Null without variations, comments and marks. Otherwise a JSON array of [parent, move, comment, marks].
    tree TEXT,
    -- A hash of the start and the main line.
    fingerprint INTEGER NOT NULL
);
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE INDEX games_by_red ON games (red) WHERE red NOT NULL;
CREATE INDEX games_by_black ON games (black) WHERE black NOT NULL;
CREATE INDEX games_by_event ON games (event) WHERE event NOT NULL;

CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE);

CREATE TABLE sources (
    game INTEGER NOT NULL,
    file INTEGER NOT NULL,
    -- The game's place in the file, from 1.
    number INTEGER NOT NULL,
    PRIMARY KEY (game, file, number)
) WITHOUT ROWID;

-- Each player, event and opening, with the form in which names are compared.
CREATE TABLE names (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    plain TEXT NOT NULL,
    PRIMARY KEY (kind, name)
) WITHOUT ROWID;

-- The index of positions, which is made from the games.
CREATE TABLE rare_positions (id INTEGER PRIMARY KEY, postings BLOB NOT NULL);
CREATE TABLE common_positions (
    segment INTEGER NOT NULL,
    key INTEGER NOT NULL,
    moves BLOB NOT NULL,
    postings BLOB NOT NULL,
    UNIQUE (segment, key)
);
