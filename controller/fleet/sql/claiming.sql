-- The verdicts are the values of `Verdict` in kiosk/entries.py.

-- A voucher is unknown only once its kiosk has reported all that it had when the claim was made.
-- Null means that the kiosk is in touch, and that its next report is worth waiting for.
CREATE FUNCTION why_missing(issuer integer, asked timestamptz, patient boolean) RETURNS text
LANGUAGE sql AS $$
    SELECT CASE
        WHEN number IS NULL OR complete_as_of >= asked THEN 'unknown'
        WHEN patient AND seen > now() - interval '10 seconds' THEN NULL
        ELSE 'not yet reported by its kiosk'
    END
    FROM (SELECT) AS one LEFT JOIN kiosks ON number = issuer;
$$;

CREATE FUNCTION why_doubt(voucher vouchers) RETURNS text LANGUAGE sql AS $$
    SELECT CASE
        WHEN login IS NULL THEN 'from a revoked kiosk'
        WHEN voucher.before_restore THEN 'older than a restored backup'
        WHEN now() <= voucher.expires THEN NULL
        WHEN voucher.clock_trusted THEN 'expired'
        ELSE 'expired by a clock that may be wrong'
    END
    FROM kiosks JOIN members ON id = member WHERE number = voucher.kiosk;
$$;

CREATE FUNCTION feltwork.claim(request jsonb) RETURNS jsonb
LANGUAGE plpgsql SECURITY DEFINER SET search_path = feltwork_private, pg_temp AS $$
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

REVOKE ALL ON ALL FUNCTIONS IN SCHEMA feltwork, feltwork_private FROM PUBLIC;
