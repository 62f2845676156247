CREATE TABLE journal (
    seq INTEGER PRIMARY KEY,  -- The order of events. The clock is only for people to read.
    time INTEGER NOT NULL,
    hand INTEGER,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    seal BLOB NOT NULL
);
CREATE INDEX journal_outside_hands ON journal (kind, seq) WHERE hand IS NULL;
CREATE INDEX journal_vouchers ON journal (json_extract(body, '$.voucher'))
    WHERE kind IN ('VoucherIssued', 'VoucherPaid');

CREATE TABLE transfers (
    entry INTEGER NOT NULL,
    line INTEGER NOT NULL,
    debit TEXT NOT NULL,
    credit TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    PRIMARY KEY (entry, line)
) WITHOUT ROWID;

-- The next two tables follow from those above, and spare start-up and menus a long read.
CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    credited INTEGER NOT NULL,
    debited INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE hands (
    number INTEGER PRIMARY KEY,
    first_entry INTEGER NOT NULL,
    actions TEXT,  -- As the hand finally stood, one a line. Null until it ends, like the stacks.
    stacks TEXT
);

-- Seating, preferences and the journal's last seal, each as JSON.
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
