SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA feltwork;
CREATE SCHEMA feltwork_private;
CREATE FUNCTION feltwork.claim(request jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'feltwork_private', 'pg_temp'
    AS $$
DECLARE
    me members := caller();
    own_token text := request ->> 'token';
    wanted bytea := sha256(decode(request ->> 'proof', 'base64'));
    voucher vouchers;
    payment payments;
    ruling text;
BEGIN
    -- A cloned or restored card may hold a copy of a claim, but not the latest record too.
    IF me.job = 'kiosk' AND NOT EXISTS (
        SELECT FROM kiosks
        WHERE member = me.id AND seq > 0 AND jsonb_build_array(run, seq) = request -> 'after'
    ) THEN
        RAISE 'a kiosk must report before it claims';
    END IF;
    -- Whatever the server is set to, a grant is on its disk before it is told.
    SET LOCAL synchronous_commit = on;
    SELECT * INTO voucher FROM vouchers WHERE digest = wanted;
    SELECT verdict INTO ruling FROM refusals WHERE (member, token) = (me.id, own_token);
    IF ruling IS NULL THEN
        IF voucher.digest IS NULL THEN
            ruling := why_missing(
                (request -> 'issuer')::integer,
                now() - (request -> 'waited')::float * interval '1 second',
                (request -> 'patient')::boolean
            );
        ELSIF (request -> 'insisting')::boolean IS NOT true THEN
            ruling := why_doubt(voucher);
        END IF;
        IF voucher.digest IS NOT NULL AND ruling IS NULL THEN
            INSERT INTO payments VALUES (wanted, me.id, own_token) ON CONFLICT DO NOTHING;
        END IF;
    END IF;
    SELECT * INTO payment FROM payments WHERE digest = wanted;
    IF (payment.member, payment.token, payment.booked) = (me.id, own_token, false) THEN
        ruling := 'good';
    ELSIF payment.digest IS NOT NULL THEN
        ruling := 'already paid';
    END IF;
    IF ruling <> 'good' THEN
        INSERT INTO refusals VALUES (me.id, own_token, ruling) ON CONFLICT DO NOTHING;
    END IF;
    RETURN jsonb_strip_nulls(jsonb_build_object(
        'verdict', ruling,
        'amount', voucher.amount,
        'serial', voucher.serial,
        'paid_by', (SELECT name FROM members WHERE id = payment.member AND me.job <> 'kiosk'),
        'paid_at', CASE WHEN me.job <> 'kiosk' THEN extract(epoch FROM payment.time)::bigint END
    ));
END $$;
CREATE FUNCTION feltwork.report(batch jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'feltwork_private', 'pg_temp'
    AS $$
DECLARE
    me members := caller();
    sender kiosks;
BEGIN
    SELECT * INTO STRICT sender FROM kiosks WHERE member = me.id;
    IF batch -> 'simulated' IS DISTINCT FROM (SELECT to_jsonb(practice) FROM floor) THEN
        RAISE 'simulated kiosks and real ones cannot share a floor';
    END IF;
    IF batch -> 'after' = jsonb_build_array(sender.run, sender.seq) THEN
        IF batch -> 'records' <> '[]' THEN
            PERFORM take_records(sender.number, batch -> 'records'), take_vouchers(sender, batch);
        END IF;
        UPDATE kiosks SET
            seen = now(),
            -- The kiosk read its journal after our last answer, but perhaps well before now.
            complete_as_of = CASE WHEN (batch -> 'complete')::boolean
                THEN seen ELSE complete_as_of END,
            state = left(regexp_replace(batch ->> 'state', '[[:cntrl:]]', ' ', 'g'), 300),
            version = left(regexp_replace(batch ->> 'version', '[[:cntrl:]]', ' ', 'g'), 30),
            utc_offset = (batch -> 'utc_offset')::integer % 86400 * interval '1 second'
        WHERE number = sender.number
        RETURNING * INTO sender;
    END IF;
    RETURN jsonb_build_array(sender.run, sender.seq);
END $$;
CREATE FUNCTION feltwork.report_conflict() RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'feltwork_private', 'pg_temp'
    AS $$
    UPDATE kiosks SET conflict_at = now()
    WHERE member = (SELECT id FROM caller()) AND conflict_at IS NULL;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE feltwork_private.members (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    job text NOT NULL,
    login text,
    CONSTRAINT members_job_check CHECK ((job = ANY (ARRAY['owner'::text, 'kiosk'::text, 'cashier'::text, 'viewer'::text])))
);
CREATE FUNCTION feltwork_private.caller() RETURNS feltwork_private.members
    LANGUAGE plpgsql
    AS $$
DECLARE
    me members;
BEGIN
    SELECT * INTO me FROM members WHERE login = session_user FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RAISE 'the role % is revoked, or no member of this floor', session_user;
    END IF;
    RETURN me;
END $$;
CREATE FUNCTION feltwork_private.take_records(sender integer, sent jsonb) RETURNS void
    LANGUAGE sql
    AS $$
    WITH fresh AS (
        INSERT INTO records
        SELECT sender, run, seq, to_timestamp(time), day, kind, words, transfers, hand
        FROM jsonb_to_recordset(sent) AS record (
            run text, seq bigint, time bigint, day date,
            kind text, words text, transfers jsonb, hand jsonb
        )
        ON CONFLICT DO NOTHING
        RETURNING day, transfers, hand
    ), moved AS (
        SELECT day, account, sum(credited) AS credited, sum(debited) AS debited
        FROM fresh, jsonb_array_elements(transfers) AS line, LATERAL (
            VALUES (line ->> 0, 0, (line -> 2)::bigint), (line ->> 1, (line -> 2)::bigint, 0)
        ) AS side (account, credited, debited)
        GROUP BY day, account
    ), by_day AS (
        INSERT INTO daily_totals AS known SELECT sender, * FROM moved
        ON CONFLICT (kiosk, day, account) DO UPDATE SET
            credited = known.credited + excluded.credited,
            debited = known.debited + excluded.debited
    ), for_life AS (
        INSERT INTO totals AS known
        SELECT sender, account, sum(credited), sum(debited) FROM moved GROUP BY account
        ON CONFLICT (kiosk, account) DO UPDATE SET
            credited = known.credited + excluded.credited,
            debited = known.debited + excluded.debited
    )
    UPDATE kiosks SET
        expected_win = expected_win
            + (SELECT coalesce(sum((hand -> 'expected_win')::numeric), 0) FROM fresh),
        run = sent -> -1 ->> 'run',
        seq = (sent -> -1 -> 'seq')::bigint
    WHERE number = sender;
$$;
CREATE TABLE feltwork_private.kiosks (
    number integer NOT NULL,
    member uuid NOT NULL,
    run text DEFAULT ''::text NOT NULL,
    seq bigint DEFAULT 0 NOT NULL,
    seen timestamp with time zone,
    complete_as_of timestamp with time zone,
    state text,
    version text,
    utc_offset interval,
    conflict_at timestamp with time zone,
    expected_win numeric DEFAULT 0 NOT NULL,
    CONSTRAINT kiosks_number_check CHECK (((number >= 1) AND (number <= 9999)))
);
CREATE FUNCTION feltwork_private.take_vouchers(sender feltwork_private.kiosks, batch jsonb) RETURNS void
    LANGUAGE sql
    AS $$
    INSERT INTO vouchers
    SELECT decode(digest, 'base64'), sender.number, serial, amount,
        to_timestamp(issued), to_timestamp(expires), clock_trusted, before_restore
    FROM jsonb_to_recordset(batch -> 'vouchers') AS voucher (
        digest text, serial bigint, amount bigint, issued bigint, expires bigint,
        clock_trusted boolean, before_restore boolean
    )
    ON CONFLICT DO NOTHING;
    -- A payment is new here if it is older than the kiosk's joining, or than our own restore.
    INSERT INTO payments AS known
    SELECT DISTINCT ON (proof)
        sha256(decode(proof, 'base64')), sender.member, token, to_timestamp(time), true
    FROM jsonb_to_recordset(batch -> 'payments') AS payment (proof text, token text, time bigint)
    ON CONFLICT (digest) DO UPDATE SET booked = true
    WHERE (known.member, known.token) = (excluded.member, excluded.token);
$$;
CREATE TABLE feltwork_private.vouchers (
    digest bytea NOT NULL,
    kiosk integer NOT NULL,
    serial bigint NOT NULL,
    amount bigint NOT NULL,
    issued timestamp with time zone NOT NULL,
    expires timestamp with time zone NOT NULL,
    clock_trusted boolean NOT NULL,
    before_restore boolean NOT NULL,
    CONSTRAINT vouchers_amount_check CHECK ((amount > 0))
);
CREATE FUNCTION feltwork_private.why_doubt(voucher feltwork_private.vouchers) RETURNS text
    LANGUAGE sql
    AS $$
    SELECT CASE
        WHEN login IS NULL THEN 'from a revoked kiosk'
        WHEN voucher.before_restore THEN 'older than a restored backup'
        WHEN now() <= voucher.expires THEN NULL
        WHEN voucher.clock_trusted THEN 'expired'
        ELSE 'expired by a clock that may be wrong'
    END
    FROM kiosks JOIN members ON id = member WHERE number = voucher.kiosk;
$$;
CREATE FUNCTION feltwork_private.why_missing(issuer integer, asked timestamp with time zone, patient boolean) RETURNS text
    LANGUAGE sql
    AS $$
    SELECT CASE
        WHEN number IS NULL OR complete_as_of >= asked THEN 'unknown'
        WHEN patient AND seen > now() - interval '10 seconds' THEN NULL
        ELSE 'not yet reported by its kiosk'
    END
    FROM (SELECT) AS one LEFT JOIN kiosks ON number = issuer;
$$;
CREATE TABLE feltwork_private.daily_totals (
    kiosk integer NOT NULL,
    day date NOT NULL,
    account text NOT NULL,
    credited bigint NOT NULL,
    debited bigint NOT NULL
);
CREATE VIEW feltwork_private.named_kiosks AS
 SELECT kiosks.number,
    kiosks.member,
    kiosks.run,
    kiosks.seq,
    kiosks.seen,
    kiosks.complete_as_of,
    kiosks.state,
    kiosks.version,
    kiosks.utc_offset,
    kiosks.conflict_at,
    kiosks.expected_win,
    members.name,
    members.login
   FROM (feltwork_private.kiosks
     JOIN feltwork_private.members ON ((members.id = kiosks.member)));
CREATE VIEW feltwork.daily_meters AS
 SELECT named_kiosks.name AS kiosk,
    named_kiosks.number,
    daily_totals.day,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'house'::text)), (0)::numeric))::bigint AS wagered,
    (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'house'::text)), (0)::numeric))::bigint AS won,
    (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'coins'::text)), (0)::numeric))::bigint AS coins_in,
    (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'loads'::text)), (0)::numeric))::bigint AS loads,
    (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'vouchers in'::text)), (0)::numeric))::bigint AS vouchers_in,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'vouchers out'::text)), (0)::numeric))::bigint AS vouchers_out,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'vouchers cashed'::text)), (0)::numeric))::bigint AS vouchers_cashed,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'hand pays'::text)), (0)::numeric))::bigint AS hand_pays,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'written off'::text)), (0)::numeric))::bigint AS written_off,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'tally of games'::text)), (0)::numeric))::bigint AS games,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'tally of door openings'::text)), (0)::numeric))::bigint AS door_openings,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'tally of free games'::text)), (0)::numeric))::bigint AS free_games,
    (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'free house'::text)), (0)::numeric))::bigint AS free_wagered,
    (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'free house'::text)), (0)::numeric))::bigint AS free_won
   FROM (feltwork_private.named_kiosks
     JOIN feltwork_private.daily_totals ON ((daily_totals.kiosk = named_kiosks.number)))
  GROUP BY named_kiosks.name, named_kiosks.number, daily_totals.day;
CREATE TABLE feltwork_private.records (
    kiosk integer NOT NULL,
    run text NOT NULL,
    seq bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    day date NOT NULL,
    kind text NOT NULL,
    words text,
    transfers jsonb NOT NULL,
    hand jsonb
);
CREATE VIEW feltwork.events AS
 SELECT named_kiosks.name AS kiosk,
    records.run,
    records.seq,
    records."time",
    records.kind,
    records.words
   FROM (feltwork_private.records
     JOIN feltwork_private.named_kiosks ON ((named_kiosks.number = records.kiosk)))
  WHERE (records.words IS NOT NULL);
CREATE TABLE feltwork_private.floor (
    format integer NOT NULL,
    practice boolean NOT NULL
);
CREATE VIEW feltwork.floor AS
 SELECT floor.format,
    floor.practice
   FROM feltwork_private.floor;
CREATE VIEW feltwork.hands AS
 SELECT named_kiosks.name AS kiosk,
    records."time",
    records.day,
    played.game,
    played.free_play,
    played.unattended,
    played.ante,
    played.queens_up,
    played.wagered,
    played.won,
    played.expected_win,
    played.actions
   FROM (feltwork_private.records
     JOIN feltwork_private.named_kiosks ON ((named_kiosks.number = records.kiosk))),
    LATERAL jsonb_to_record(records.hand) played(game bigint, free_play boolean, unattended boolean, ante bigint, queens_up bigint, wagered bigint, won bigint, expected_win numeric, actions text)
  WHERE (records.hand IS NOT NULL);
CREATE VIEW feltwork.ledger AS
 SELECT named_kiosks.name AS kiosk,
    records.run,
    records.seq,
    records."time",
    records.day,
    records.kind,
    (line.value ->> 0) AS debit,
    (line.value ->> 1) AS credit,
    ((line.value -> 2))::bigint AS amount
   FROM (feltwork_private.records
     JOIN feltwork_private.named_kiosks ON ((named_kiosks.number = records.kiosk))),
    LATERAL jsonb_array_elements(records.transfers) line(value);
CREATE TABLE feltwork_private.totals (
    kiosk integer NOT NULL,
    account text NOT NULL,
    credited bigint NOT NULL,
    debited bigint NOT NULL
);
CREATE VIEW feltwork.meters AS
 SELECT named_kiosks.name AS kiosk,
    named_kiosks.number,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'house'::text)), (0)::numeric))::bigint AS wagered,
    (COALESCE(sum(totals.debited) FILTER (WHERE (totals.account = 'house'::text)), (0)::numeric))::bigint AS won,
    (COALESCE(sum(totals.debited) FILTER (WHERE (totals.account = 'coins'::text)), (0)::numeric))::bigint AS coins_in,
    (COALESCE(sum(totals.debited) FILTER (WHERE (totals.account = 'loads'::text)), (0)::numeric))::bigint AS loads,
    (COALESCE(sum(totals.debited) FILTER (WHERE (totals.account = 'vouchers in'::text)), (0)::numeric))::bigint AS vouchers_in,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'vouchers out'::text)), (0)::numeric))::bigint AS vouchers_out,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'vouchers cashed'::text)), (0)::numeric))::bigint AS vouchers_cashed,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'hand pays'::text)), (0)::numeric))::bigint AS hand_pays,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'written off'::text)), (0)::numeric))::bigint AS written_off,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'tally of games'::text)), (0)::numeric))::bigint AS games,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'tally of door openings'::text)), (0)::numeric))::bigint AS door_openings,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'tally of free games'::text)), (0)::numeric))::bigint AS free_games,
    (COALESCE(sum(totals.credited) FILTER (WHERE (totals.account = 'free house'::text)), (0)::numeric))::bigint AS free_wagered,
    (COALESCE(sum(totals.debited) FILTER (WHERE (totals.account = 'free house'::text)), (0)::numeric))::bigint AS free_won
   FROM (feltwork_private.named_kiosks
     LEFT JOIN feltwork_private.totals ON ((totals.kiosk = named_kiosks.number)))
  GROUP BY named_kiosks.name, named_kiosks.number;
CREATE VIEW feltwork.status AS
 SELECT named_kiosks.name AS kiosk,
    named_kiosks.number,
    named_kiosks.seen AS last_seen,
    named_kiosks.version,
        CASE
            WHEN (named_kiosks.login IS NULL) THEN 'Revoked'::text
            WHEN (named_kiosks.conflict_at IS NOT NULL) THEN 'Restored or cloned: check it, then renew it'::text
            WHEN (named_kiosks.seen IS NULL) THEN 'Not seen yet'::text
            WHEN (named_kiosks.seen < (now() - '00:00:30'::interval)) THEN ('Offline. Last: '::text || named_kiosks.state)
            ELSE named_kiosks.state
        END AS state,
    named_kiosks.conflict_at,
    today.wagered,
    today.won,
    today.coins_in,
    today.loads,
    today.vouchers_in,
    today.vouchers_out,
    today.vouchers_cashed,
    today.hand_pays,
    today.written_off,
    today.games,
    today.door_openings,
    today.free_games,
    today.free_wagered,
    today.free_won,
    round(((lifetime.won)::numeric / (NULLIF(lifetime.wagered, 0))::numeric), 6) AS actual_return,
    round(((1)::numeric - (named_kiosks.expected_win / (NULLIF(lifetime.wagered, 0))::numeric)), 6) AS expected_return
   FROM (feltwork_private.named_kiosks
     JOIN feltwork.meters lifetime USING (number)),
    LATERAL ( SELECT (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'house'::text)), (0)::numeric))::bigint AS wagered,
            (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'house'::text)), (0)::numeric))::bigint AS won,
            (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'coins'::text)), (0)::numeric))::bigint AS coins_in,
            (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'loads'::text)), (0)::numeric))::bigint AS loads,
            (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'vouchers in'::text)), (0)::numeric))::bigint AS vouchers_in,
            (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'vouchers out'::text)), (0)::numeric))::bigint AS vouchers_out,
            (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'vouchers cashed'::text)), (0)::numeric))::bigint AS vouchers_cashed,
            (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'hand pays'::text)), (0)::numeric))::bigint AS hand_pays,
            (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'written off'::text)), (0)::numeric))::bigint AS written_off,
            (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'tally of games'::text)), (0)::numeric))::bigint AS games,
            (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'tally of door openings'::text)), (0)::numeric))::bigint AS door_openings,
            (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'tally of free games'::text)), (0)::numeric))::bigint AS free_games,
            (COALESCE(sum(daily_totals.credited) FILTER (WHERE (daily_totals.account = 'free house'::text)), (0)::numeric))::bigint AS free_wagered,
            (COALESCE(sum(daily_totals.debited) FILTER (WHERE (daily_totals.account = 'free house'::text)), (0)::numeric))::bigint AS free_won
           FROM feltwork_private.daily_totals
          WHERE ((daily_totals.kiosk = named_kiosks.number) AND (daily_totals.day = (((now() AT TIME ZONE 'UTC'::text) + named_kiosks.utc_offset))::date))) today;
CREATE TABLE feltwork_private.payments (
    digest bytea NOT NULL,
    member uuid NOT NULL,
    token text NOT NULL,
    "time" timestamp with time zone DEFAULT now() NOT NULL,
    booked boolean DEFAULT false NOT NULL
);
CREATE VIEW feltwork.vouchers AS
 SELECT issuer.name AS kiosk,
    vouchers.serial,
    vouchers.amount,
    vouchers.issued,
    vouchers.expires,
        CASE
            WHEN ((payments.digest IS NULL) AND (now() > vouchers.expires)) THEN 'expired'::text
            WHEN (payments.digest IS NULL) THEN 'outstanding'::text
            WHEN ((payer.job = 'kiosk'::text) AND (NOT payments.booked)) THEN 'granted'::text
            WHEN (payer.job = 'kiosk'::text) THEN 'paid'::text
            ELSE 'paid by a cashier'::text
        END AS state,
    payer.name AS paid_by,
    payments."time" AS paid_at
   FROM (((feltwork_private.vouchers
     JOIN feltwork_private.named_kiosks issuer ON ((issuer.number = vouchers.kiosk)))
     LEFT JOIN feltwork_private.payments USING (digest))
     LEFT JOIN feltwork_private.members payer ON ((payer.id = payments.member)));
CREATE TABLE feltwork_private.refusals (
    member uuid NOT NULL,
    token text NOT NULL,
    verdict text NOT NULL,
    "time" timestamp with time zone DEFAULT now() NOT NULL
);
INSERT INTO feltwork_private.daily_totals VALUES
	(1, '2027-01-04', 'coins', 0, 6000),
	(1, '2027-01-04', 'pot', 4000, 4000),
	(1, '2027-01-04', 'house', 4000, 4750),
	(1, '2027-01-04', 'tally', 0, 2),
	(1, '2027-01-04', 'tally of games', 2, 0),
	(1, '2027-01-04', 'vouchers in', 0, 6850),
	(2, '2027-01-04', 'credit', 7050, 0),
	(2, '2027-01-04', 'vouchers in', 0, 7050),
	(1, '2027-01-04', 'vouchers out', 15100, 0),
	(1, '2027-01-04', 'loads', 0, 1500),
	(1, '2027-01-04', 'credit', 19100, 19100);
INSERT INTO feltwork_private.floor VALUES
	(1, true);
INSERT INTO feltwork_private.kiosks VALUES
	(3, 'b8ffd498-f275-481a-bda1-f52090960f7f', '', 0, NULL, NULL, NULL, NULL, NULL, NULL, 0),
	(2, '22ecbb03-abf7-406e-b2fa-78f0e9529602', '39c1a35193a92850', 4, '2027-01-04 04:49:27.207994+00', '2027-01-04 04:49:26.811437+00', 'Switched off', '0.1.0', '00:00:00', NULL, 0),
	(1, 'b4ffe506-5b15-46a6-9f44-9b60f45aeca7', 'bd6e428388c9a5b6', 32, '2027-01-04 04:49:27.292399+00', '2027-01-04 04:49:27.184125+00', 'Switched off', '0.1.0', '00:00:00', NULL, 34.1886);
INSERT INTO feltwork_private.members VALUES
	('d91fbdaa-3523-4c55-9796-90a5df03b083', 'root', 'owner', 'root'),
	('b4ffe506-5b15-46a6-9f44-9b60f45aeca7', 'east', 'kiosk', 'feltwork_east_449563f0'),
	('22ecbb03-abf7-406e-b2fa-78f0e9529602', 'west', 'kiosk', 'feltwork_west_3f636fe9'),
	('2dd05cf4-7949-4ef5-ace8-d7b4ee755440', 'desk', 'cashier', 'feltwork_desk_9295aeae'),
	('03312126-c919-4671-b91d-cbc0673161b2', 'wall', 'viewer', 'feltwork_wall_76780c7b'),
	('b8ffd498-f275-481a-bda1-f52090960f7f', 'gone', 'kiosk', NULL);
INSERT INTO feltwork_private.payments VALUES
	('\x274d1dc6c9caa4e31b26baa546ca99600046c47a30eeb526d0ef4f29db9c76e5', 'b4ffe506-5b15-46a6-9f44-9b60f45aeca7', '4ca243f9fc4cfa27901792be01407171', '2027-01-04 04:49:26.734653+00', true),
	('\x3b0dccbffdf0eb3ffdaf834f4ad132835658facc6f679f325dd770bf88009d9e', '22ecbb03-abf7-406e-b2fa-78f0e9529602', '56d7313ccf67ebdf485209dba5f5dcb6', '2027-01-04 04:49:26.787655+00', true),
	('\xd467a538e00f28c4da3ca56bb6b94fe649610b1195889950786a7a2116f41c0b', '2dd05cf4-7949-4ef5-ace8-d7b4ee755440', 'abc', '2027-01-04 04:49:27.195515+00', false);
INSERT INTO feltwork_private.records VALUES
	(1, 'bd6e428388c9a5b6', 1, '2027-01-04 04:49:26+00', '2027-01-04', 'SwitchedOn', 'Switched on', '[]', NULL),
	(1, 'bd6e428388c9a5b6', 2, '2027-01-04 04:49:26+00', '2027-01-04', 'TermsChanged', 'First terms set', '[]', NULL),
	(2, '39c1a35193a92850', 1, '2027-01-04 04:49:26+00', '2027-01-04', 'SwitchedOn', 'Switched on', '[]', NULL),
	(2, '39c1a35193a92850', 2, '2027-01-04 04:49:26+00', '2027-01-04', 'TermsChanged', 'First terms set', '[]', NULL),
	(1, 'bd6e428388c9a5b6', 3, '2027-01-04 04:49:26+00', '2027-01-04', 'CoinsIn', '$60 in coins while the acceptor was inhibited', '[["coins", "credit", 6000]]', NULL),
	(1, 'bd6e428388c9a5b6', 9, '2027-01-04 04:49:26+00', '2027-01-04', 'Hand', NULL, '[["tally", "tally of games", 1], ["credit", "pot", 1000], ["credit", "pot", 500], ["pot", "house", 1500]]', '{"won": 0, "ante": 500, "game": 1, "actions": "d dh p1 8c2s7s8d3c\nd db ThKcTcQs8h\np1 play 500 2s", "wagered": 1500, "free_play": false, "queens_up": 0, "unattended": false, "expected_win": 17.0943}'),
	(1, 'bd6e428388c9a5b6', 15, '2027-01-04 04:49:26+00', '2027-01-04', 'Hand', NULL, '[["tally", "tally of games", 1], ["credit", "pot", 1000], ["credit", "pot", 1500], ["pot", "house", 2500], ["house", "credit", 4750]]', '{"won": 4750, "ante": 500, "game": 2, "actions": "d dh p1 3hAh9hJd8h\nd db 2d6cQs3sJs\np1 play 1500 Jd", "wagered": 2500, "free_play": false, "queens_up": 0, "unattended": false, "expected_win": 17.0943}'),
	(1, 'bd6e428388c9a5b6', 16, '2027-01-04 04:49:26+00', '2027-01-04', 'Loaded', '$1 loaded by the attendant', '[["loads", "credit", 100]]', NULL),
	(1, 'bd6e428388c9a5b6', 17, '2027-01-04 04:49:26+00', '2027-01-04', 'VoucherIssued', '$68.50 out as voucher 1', '[["credit", "vouchers out", 6850]]', NULL),
	(1, 'bd6e428388c9a5b6', 18, '2027-01-04 04:49:26+00', '2027-01-04', 'VoucherTaken', NULL, '[]', NULL),
	(1, 'bd6e428388c9a5b6', 19, '2027-01-04 04:49:26+00', '2027-01-04', 'Claim', NULL, '[]', NULL),
	(2, '39c1a35193a92850', 3, '2027-01-04 04:49:26+00', '2027-01-04', 'Claim', NULL, '[]', NULL),
	(1, 'bd6e428388c9a5b6', 20, '2027-01-04 04:49:26+00', '2027-01-04', 'VoucherPaid', '$68.50 in from voucher 1 of kiosk 1', '[["vouchers in", "credit", 6850]]', NULL),
	(1, 'bd6e428388c9a5b6', 21, '2027-01-04 04:49:26+00', '2027-01-04', 'Loaded', '$2 loaded by the attendant', '[["loads", "credit", 200]]', NULL),
	(1, 'bd6e428388c9a5b6', 22, '2027-01-04 04:49:26+00', '2027-01-04', 'VoucherIssued', '$70.50 out as voucher 2', '[["credit", "vouchers out", 7050]]', NULL),
	(1, 'bd6e428388c9a5b6', 23, '2027-01-04 04:49:26+00', '2027-01-04', 'VoucherTaken', NULL, '[]', NULL),
	(2, '39c1a35193a92850', 4, '2027-01-04 04:49:26+00', '2027-01-04', 'VoucherPaid', '$70.50 in from voucher 2 of kiosk 1', '[["vouchers in", "credit", 7050]]', NULL),
	(1, 'bd6e428388c9a5b6', 24, '2027-01-04 04:49:26+00', '2027-01-04', 'Loaded', '$3 loaded by the attendant', '[["loads", "credit", 300]]', NULL),
	(1, 'bd6e428388c9a5b6', 25, '2027-01-04 04:49:26+00', '2027-01-04', 'VoucherIssued', '$3 out as voucher 3', '[["credit", "vouchers out", 300]]', NULL),
	(1, 'bd6e428388c9a5b6', 26, '2027-01-04 04:49:26+00', '2027-01-04', 'VoucherTaken', NULL, '[]', NULL),
	(1, 'bd6e428388c9a5b6', 27, '2027-01-04 04:49:27+00', '2027-01-04', 'Loaded', '$4 loaded by the attendant', '[["loads", "credit", 400]]', NULL),
	(1, 'bd6e428388c9a5b6', 28, '2027-01-04 04:49:27+00', '2027-01-04', 'VoucherIssued', '$4 out as voucher 4', '[["credit", "vouchers out", 400]]', NULL),
	(1, 'bd6e428388c9a5b6', 29, '2027-01-04 04:49:27+00', '2027-01-04', 'VoucherTaken', NULL, '[]', NULL),
	(1, 'bd6e428388c9a5b6', 30, '2027-01-04 04:49:27+00', '2027-01-04', 'Loaded', '$5 loaded by the attendant', '[["loads", "credit", 500]]', NULL),
	(1, 'bd6e428388c9a5b6', 31, '2027-01-04 04:49:27+00', '2027-01-04', 'VoucherIssued', '$5 out as voucher 5', '[["credit", "vouchers out", 500]]', NULL),
	(1, 'bd6e428388c9a5b6', 32, '2027-01-04 04:49:27+00', '2027-01-04', 'VoucherTaken', NULL, '[]', NULL);
INSERT INTO feltwork_private.totals VALUES
	(1, 'coins', 0, 6000),
	(1, 'house', 4000, 4750),
	(1, 'pot', 4000, 4000),
	(1, 'tally', 0, 2),
	(1, 'tally of games', 2, 0),
	(1, 'vouchers in', 0, 6850),
	(2, 'vouchers in', 0, 7050),
	(2, 'credit', 7050, 0),
	(1, 'loads', 0, 1500),
	(1, 'credit', 19100, 19100),
	(1, 'vouchers out', 15100, 0);
INSERT INTO feltwork_private.vouchers VALUES
	('\x274d1dc6c9caa4e31b26baa546ca99600046c47a30eeb526d0ef4f29db9c76e5', 1, 1, 6850, '2027-01-04 04:49:26+00', '2109-02-23 04:49:26+00', true, false),
	('\x3b0dccbffdf0eb3ffdaf834f4ad132835658facc6f679f325dd770bf88009d9e', 1, 2, 7050, '2027-01-04 04:49:26+00', '2109-02-23 04:49:26+00', true, false),
	('\xd467a538e00f28c4da3ca56bb6b94fe649610b1195889950786a7a2116f41c0b', 1, 3, 300, '2027-01-04 04:49:26+00', '2109-02-23 04:49:26+00', true, false),
	('\xb437fc68d0c9a308994775b25b7fbedd01e1c693e1c5828772012bcf5c43cbf7', 1, 4, 400, '2027-01-04 04:49:27+00', '2109-02-23 04:49:27+00', true, false),
	('\x5b1f2c4b65b885ea79b68ff0771a2c4b120477ab8b054a393929b24f28d699b8', 1, 5, 500, '2027-01-04 04:49:27+00', '2109-02-23 04:49:27+00', true, false);
ALTER TABLE ONLY feltwork_private.daily_totals
    ADD CONSTRAINT daily_totals_pkey PRIMARY KEY (kiosk, day, account);
ALTER TABLE ONLY feltwork_private.kiosks
    ADD CONSTRAINT kiosks_member_key UNIQUE (member);
ALTER TABLE ONLY feltwork_private.kiosks
    ADD CONSTRAINT kiosks_pkey PRIMARY KEY (number);
ALTER TABLE ONLY feltwork_private.members
    ADD CONSTRAINT members_login_key UNIQUE (login);
ALTER TABLE ONLY feltwork_private.members
    ADD CONSTRAINT members_name_key UNIQUE (name);
ALTER TABLE ONLY feltwork_private.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (id);
ALTER TABLE ONLY feltwork_private.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY feltwork_private.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (kiosk, run, seq);
ALTER TABLE ONLY feltwork_private.refusals
    ADD CONSTRAINT refusals_pkey PRIMARY KEY (member, token);
ALTER TABLE ONLY feltwork_private.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (kiosk, account);
ALTER TABLE ONLY feltwork_private.vouchers
    ADD CONSTRAINT vouchers_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY feltwork_private.kiosks
    ADD CONSTRAINT kiosks_member_fkey FOREIGN KEY (member) REFERENCES feltwork_private.members(id);
ALTER TABLE ONLY feltwork_private.payments
    ADD CONSTRAINT payments_member_fkey FOREIGN KEY (member) REFERENCES feltwork_private.members(id);
ALTER TABLE ONLY feltwork_private.refusals
    ADD CONSTRAINT refusals_member_fkey FOREIGN KEY (member) REFERENCES feltwork_private.members(id);
ALTER TABLE ONLY feltwork_private.vouchers
    ADD CONSTRAINT vouchers_kiosk_fkey FOREIGN KEY (kiosk) REFERENCES feltwork_private.kiosks(number);
GRANT USAGE ON SCHEMA feltwork TO feltwork_east_449563f0;
GRANT USAGE ON SCHEMA feltwork TO feltwork_west_3f636fe9;
GRANT USAGE ON SCHEMA feltwork TO feltwork_desk_9295aeae;
GRANT USAGE ON SCHEMA feltwork TO feltwork_wall_76780c7b;
REVOKE ALL ON FUNCTION feltwork.claim(request jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION feltwork.claim(request jsonb) TO feltwork_east_449563f0;
GRANT ALL ON FUNCTION feltwork.claim(request jsonb) TO feltwork_west_3f636fe9;
GRANT ALL ON FUNCTION feltwork.claim(request jsonb) TO feltwork_desk_9295aeae;
GRANT ALL ON FUNCTION feltwork.claim(request jsonb) TO feltwork_gone_99fe2b93;
REVOKE ALL ON FUNCTION feltwork.report(batch jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION feltwork.report(batch jsonb) TO feltwork_east_449563f0;
GRANT ALL ON FUNCTION feltwork.report(batch jsonb) TO feltwork_west_3f636fe9;
GRANT ALL ON FUNCTION feltwork.report(batch jsonb) TO feltwork_gone_99fe2b93;
REVOKE ALL ON FUNCTION feltwork.report_conflict() FROM PUBLIC;
GRANT ALL ON FUNCTION feltwork.report_conflict() TO feltwork_east_449563f0;
GRANT ALL ON FUNCTION feltwork.report_conflict() TO feltwork_west_3f636fe9;
GRANT ALL ON FUNCTION feltwork.report_conflict() TO feltwork_gone_99fe2b93;
REVOKE ALL ON FUNCTION feltwork_private.caller() FROM PUBLIC;
REVOKE ALL ON FUNCTION feltwork_private.take_records(sender integer, sent jsonb) FROM PUBLIC;
REVOKE ALL ON FUNCTION feltwork_private.take_vouchers(sender feltwork_private.kiosks, batch jsonb) FROM PUBLIC;
REVOKE ALL ON FUNCTION feltwork_private.why_doubt(voucher feltwork_private.vouchers) FROM PUBLIC;
REVOKE ALL ON FUNCTION feltwork_private.why_missing(issuer integer, asked timestamp with time zone, patient boolean) FROM PUBLIC;
GRANT SELECT ON TABLE feltwork.daily_meters TO feltwork_desk_9295aeae;
GRANT SELECT ON TABLE feltwork.daily_meters TO feltwork_wall_76780c7b;
GRANT SELECT ON TABLE feltwork.events TO feltwork_desk_9295aeae;
GRANT SELECT ON TABLE feltwork.events TO feltwork_wall_76780c7b;
GRANT SELECT ON TABLE feltwork.floor TO feltwork_desk_9295aeae;
GRANT SELECT ON TABLE feltwork.floor TO feltwork_wall_76780c7b;
GRANT SELECT ON TABLE feltwork.hands TO feltwork_desk_9295aeae;
GRANT SELECT ON TABLE feltwork.hands TO feltwork_wall_76780c7b;
GRANT SELECT ON TABLE feltwork.ledger TO feltwork_desk_9295aeae;
GRANT SELECT ON TABLE feltwork.ledger TO feltwork_wall_76780c7b;
GRANT SELECT ON TABLE feltwork.meters TO feltwork_desk_9295aeae;
GRANT SELECT ON TABLE feltwork.meters TO feltwork_wall_76780c7b;
GRANT SELECT ON TABLE feltwork.status TO feltwork_desk_9295aeae;
GRANT SELECT ON TABLE feltwork.status TO feltwork_wall_76780c7b;
GRANT SELECT ON TABLE feltwork.vouchers TO feltwork_desk_9295aeae;
GRANT SELECT ON TABLE feltwork.vouchers TO feltwork_wall_76780c7b;
