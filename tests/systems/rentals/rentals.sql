CREATE TABLE rentals (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    item text NOT NULL,
    made timestamptz NOT NULL DEFAULT now()
);
CREATE TABLE deposits (
    id serial PRIMARY KEY,
    rental_id uuid NOT NULL REFERENCES rentals,
    amount int NOT NULL,
    card_hold text
);
INSERT INTO rentals (id, item) VALUES ('0b8e2f6a-41c7-4d0e-9a55-7c3d1e9f2b64', 'mixer');
