products:
  - {id: P-1010, name: Brookvale dishwasher, size: large, list_price: 949.00}
  - {id: P-1020, name: Brookvale washing machine, size: large, list_price: 979.00}
  - {id: P-1030, name: Brookvale tumble dryer, size: large, list_price: 929.00}
  - {id: P-1040, name: Polarcrest fridge, size: large, list_price: 2499.00}
  - {id: P-1050, name: Polarcrest chest freezer, size: large, list_price: 919.00}
  - {id: P-1060, name: Emberly gas range, size: large, list_price: 1899.00}
  - {id: P-2010, name: Emberly microwave, size: small, list_price: 329.00}
  - {id: P-2020, name: Cortado espresso machine, size: small, list_price: 649.00}
  - {id: P-2030, name: Whirlo stand mixer, size: small, list_price: 429.00}
  - {id: P-2040, name: Whirlo vacuum cleaner, size: small, list_price: 449.00}
slots:
  - {id: SL-0311A, day: 2026-03-11, period: morning}
  - {id: SL-0311P, day: 2026-03-11, period: afternoon}
  - {id: SL-0312A, day: 2026-03-12, period: morning}
  - {id: SL-0313A, day: 2026-03-13, period: morning}
  - {id: SL-0313P, day: 2026-03-13, period: afternoon}
  - {id: SL-0316A, day: 2026-03-16, period: morning}
  - {id: SL-0316P, day: 2026-03-16, period: afternoon}
  - {id: SL-0317A, day: 2026-03-17, period: morning}
  - {id: SL-0317P, day: 2026-03-17, period: afternoon}
customers:
  - {id: C-1001, name: Greta Lindholm, email: greta.lindholm@example.com, tier: plus}
  - {id: C-1002, name: Samir Boulos, email: samir.boulos@example.com}
orders:
  - {id: O-1001, customer_id: C-1001, product_id: P-1020, placed_on: 2026-02-02, due_on: 2026-02-09, price: 979.00}
  - {id: O-1002, customer_id: C-1002, product_id: P-1010, placed_on: 2026-02-26, due_on: 2026-03-05, price: 949.00, status: shipped}
shipments:
  - {id: S-1001, order_id: O-1001, delivered_on: 2026-02-09, signed_for: true}
  - {id: S-1002, order_id: O-1002, status: exception, carrier_note: Held at the depot.}
payments:
  - {id: PAY-1001, order_id: O-1001, amount: 979.00, paid_on: 2026-02-02}
  - {id: PAY-1002, order_id: O-1002, amount: 949.00, paid_on: 2026-02-26}
visits:
  - {id: V-1001, order_id: O-1001, slot_id: SL-0311P, kind: repair}
tickets:
  - {id: T-1001, customer_id: C-1002, order_id: O-1002, category: delivery, queue: logistics, status: hold, subject: Dishwasher held at the depot}
