-- Brings the tables from format 1 to format 2. The functions and the views are replaced afterwards.

ALTER TABLE floor
    ADD place text,  -- Where the database lives. A restored copy lives somewhere else.
    ADD restored_at timestamptz,
    ADD currency text NOT NULL DEFAULT 'USD',  -- Every amount is in its smallest unit.
    ADD symbol text NOT NULL DEFAULT '$',
    ADD decimals integer NOT NULL DEFAULT 2;

ALTER TABLE kiosks ADD caught_up_at timestamptz;  -- When it last had nothing more to send.
UPDATE kiosks SET caught_up_at = seen;

ALTER TABLE vouchers
    ADD stray boolean NOT NULL DEFAULT false,  -- From a card whose records are refused.
    ADD issuer_knows boolean NOT NULL DEFAULT false;  -- Its kiosk's journal has its payment.
UPDATE vouchers SET issuer_knows = true FROM payments, kiosks
WHERE payments.digest = vouchers.digest AND booked
AND number = vouchers.kiosk AND kiosks.member = payments.member;
CREATE INDEX ON vouchers (kiosk) WHERE NOT issuer_knows;

-- The new meter comes before the last columns of this view, so it cannot simply be replaced.
DROP VIEW IF EXISTS feltwork.status;
