-- What docs/fleet.md promises to dashboards. The meters' columns are filled in from kiosk/accounts.py.
CREATE OR REPLACE VIEW named_kiosks AS
SELECT number, member, run, seq, seen, complete_as_of, state, version, utc_offset, conflict_at,
    expected_win, name, login
FROM kiosks JOIN members ON id = member;

CREATE OR REPLACE VIEW feltwork.meters AS
SELECT name AS kiosk, number, {meters}
FROM named_kiosks LEFT JOIN totals ON totals.kiosk = number GROUP BY name, number;

CREATE OR REPLACE VIEW feltwork.daily_meters AS
SELECT name AS kiosk, number, day, {meters}
FROM named_kiosks JOIN daily_totals ON daily_totals.kiosk = number GROUP BY name, number, day;

CREATE OR REPLACE VIEW feltwork.status AS
SELECT name AS kiosk, number, seen AS last_seen, version,
    CASE
        WHEN login IS NULL THEN 'Revoked'
        WHEN conflict_at IS NOT NULL THEN 'Restored or cloned: check it, then renew it'
        WHEN seen IS NULL THEN 'Not seen yet'
        WHEN seen < now() - interval '30 seconds' THEN 'Offline. Last: ' || state
        ELSE state
    END AS state,
    conflict_at,
    today.*,
    round(lifetime.won::numeric / nullif(lifetime.wagered, 0), 6) AS actual_return,
    round(1 - expected_win / nullif(lifetime.wagered, 0), 6) AS expected_return
FROM named_kiosks JOIN feltwork.meters AS lifetime USING (number), LATERAL (
    SELECT {meters} FROM daily_totals
    WHERE daily_totals.kiosk = named_kiosks.number
    AND day = (now() AT TIME ZONE 'UTC' + utc_offset)::date
) AS today;

CREATE OR REPLACE VIEW feltwork.vouchers AS
SELECT issuer.name AS kiosk, serial, amount, issued, expires,
    CASE
        WHEN payments.digest IS NULL AND now() > expires THEN 'expired'
        WHEN payments.digest IS NULL THEN 'outstanding'
        WHEN job = 'kiosk' AND NOT booked THEN 'granted'
        WHEN job = 'kiosk' THEN 'paid'
        ELSE 'paid by a cashier'
    END AS state,
    payer.name AS paid_by, payments.time AS paid_at
FROM vouchers JOIN named_kiosks AS issuer ON number = vouchers.kiosk
LEFT JOIN payments USING (digest) LEFT JOIN members AS payer ON id = payments.member;

CREATE OR REPLACE VIEW feltwork.hands AS
SELECT name AS kiosk, time, day, played.*
FROM records JOIN named_kiosks ON number = records.kiosk, jsonb_to_record(hand) AS played (
    game bigint, free_play boolean, unattended boolean, ante bigint, queens_up bigint,
    wagered bigint, won bigint, expected_win numeric, actions text
)
WHERE hand IS NOT NULL;

CREATE OR REPLACE VIEW feltwork.ledger AS
SELECT name AS kiosk, records.run, records.seq, time, day, kind,
    line ->> 0 AS debit, line ->> 1 AS credit, (line -> 2)::bigint AS amount
FROM records JOIN named_kiosks ON number = records.kiosk, jsonb_array_elements(transfers) AS line;

CREATE OR REPLACE VIEW feltwork.events AS
SELECT name AS kiosk, records.run, records.seq, time, kind, words
FROM records JOIN named_kiosks ON number = records.kiosk WHERE words IS NOT NULL;

CREATE OR REPLACE VIEW feltwork.floor AS SELECT format, practice, currency, symbol, decimals FROM floor;
