-- The lock takes one member's calls in turn, and makes a revocation wait for the one under way.
CREATE FUNCTION caller() RETURNS members LANGUAGE plpgsql AS $$
DECLARE
    me members;
BEGIN
    SELECT * INTO me FROM members WHERE login = session_user FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RAISE 'the role % is revoked, or no member of this floor', session_user;
    END IF;
    RETURN me;
END $$;

CREATE FUNCTION take_records(sender integer, sent jsonb) RETURNS void LANGUAGE sql AS $$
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

CREATE FUNCTION take_vouchers(sender kiosks, batch jsonb) RETURNS void LANGUAGE sql AS $$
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

-- Takes a batch only if it goes on from the last record taken. Either way, says which that now is.
CREATE FUNCTION feltwork.report(batch jsonb) RETURNS jsonb
LANGUAGE plpgsql SECURITY DEFINER SET search_path = feltwork_private, pg_temp AS $$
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
LANGUAGE sql SECURITY DEFINER SET search_path = feltwork_private, pg_temp AS $$
    UPDATE kiosks SET conflict_at = now()
    WHERE member = (SELECT id FROM caller()) AND conflict_at IS NULL;
$$;
