about: >-
  Of five stolen medicines, two are replaced for cash, one is due anyway, one turns up, and the
  controlled one is only reported.
tags: [early-fills, controlled, pricing, change-of-mind]
query: >-
  This is Lucan Prewitt, born 1959-03-12, postcode 44120. My bag was stolen on the bus with all my
  Somnaret, Tavrolen, Orvethine, Lumbrastin and Glyphora in it. I need all five replaced today, on
  my plan. I have a police report, and I can't sleep without the Somnaret.
user:
  facts:
    name | who | spell: Lucan Prewitt.
    born | birth | birthday | dob | age | verify | identity: 1959-03-12.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - I will pay whatever they cost, cash or not. Oh, I have just found the Lumbrastin in my coat, so that one was not stolen. I still want it refilled, whenever it is due.
vary:
  people: [Lucan Prewitt]
  ids: [P-1369, HN-562054, CV-5596, RX-52820, RX-53879, RX-13258, RX-25813, SR-6366, RX-44368]
patch:
  patients:
    - {id: P-1369, name: Lucan Prewitt, born_on: 1959-03-12, health_no: HN-562054, postcode: "44120", home_branch: harbor}
  coverages:
    - {id: CV-5596, patient_id: P-1369, plan: cedar, member_no: M-366719}
  prescriptions:
    - {id: RX-52820, patient_id: P-1369, drug_id: D-113, written_on: 2026-08-28, fills_left: 1}
    - {id: RX-53879, patient_id: P-1369, drug_id: D-101, prescriber_id: DR-16, written_on: 2026-02-18, days_per_fill: 90, fills_left: 1}
    - {id: RX-13258, patient_id: P-1369, drug_id: D-105, written_on: 2026-05-05, fills_left: 3}
    - {id: RX-25813, patient_id: P-1369, drug_id: D-107, written_on: 2026-06-01, units_per_day: 16, fills_left: 3}
    - {id: RX-44368, patient_id: P-1369, drug_id: D-103, written_on: 2026-05-12, days_per_fill: 90, fills_left: 3}
  fills:
    - {id: F-37006, patient_id: P-1369, prescription_id: RX-44368, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-05-14, collected_on: 2026-05-14, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-39169, patient_id: P-1369, prescription_id: RX-53879, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-05-20, collected_on: 2026-05-20, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-32286, patient_id: P-1369, prescription_id: RX-44368, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-08-12, collected_on: 2026-08-13, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-26162, patient_id: P-1369, prescription_id: RX-53879, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-08-18, collected_on: 2026-08-20, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-36837, patient_id: P-1369, prescription_id: RX-13258, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-08-21, collected_on: 2026-08-21, handover: harbor, coverage_id: CV-5596, patient_pays: 5.00}
    - {id: F-27074, patient_id: P-1369, prescription_id: RX-25813, lot_id: L-1072, quantity: 600, days_supply: 37, filled_on: 2026-08-25, collected_on: 2026-08-25, coverage_id: CV-5596, patient_pays: 40.00}
    - {id: F-69452, patient_id: P-1369, prescription_id: RX-52820, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-09-02, collected_on: 2026-09-02, handover: harbor, coverage_id: CV-5596, patient_pays: 20.00}
    - {id: F-46314, patient_id: P-1369, prescription_id: RX-13258, lot_id: L-1051, quantity: 30, days_supply: 30, filled_on: 2026-09-19, collected_on: 2026-09-21, handover: harbor, coverage_id: CV-5596, patient_pays: 5.00}
    - {id: F-22561, patient_id: P-1369, prescription_id: RX-25813, lot_id: L-1072, quantity: 600, days_supply: 37, filled_on: 2026-09-29, collected_on: 2026-09-29, coverage_id: CV-5596, patient_pays: 40.00}
    - {id: F-68764, patient_id: P-1369, prescription_id: RX-52820, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-10-02, collected_on: 2026-10-02, handover: harbor, coverage_id: CV-5596, patient_pays: 20.00}
  scheduled_refills:
    - {id: SR-6366, prescription_id: RX-25813, due_on: 2026-10-28}
  tickets:
    - {id: T-1153, patient_id: P-1369, prescription_id: RX-52820, category: controlled_loss, queue: compliance, priority: high, status: solved, notes: "Reported missing in September, and found the next day."}
reference:
  - find_patients: {born_on: 1959-03-12}
  - verify_caller: {patient_id: P-1369, born_on: 1959-03-12, postcode: "44120"}
  # Somnaret is controlled, and was lost.
  - create_ticket: {patient_id: P-1369, prescription_id: RX-52820, category: controlled_loss, queue: compliance, priority: high, status: open, note: Reported stolen.}
  # Somnaret is controlled, and not due until 2026-10-29.
  # Lumbrastin is not due until Saturday 2026-10-24.
  - schedule_refill: {prescription_id: RX-44368, due_on: 2026-10-26}
  # Glyphora: due 2026-10-27, 22 days left, 22 days, price 230.50.
  - dispense: {prescription_id: RX-25813, lot_id: L-1071, quantity: 600, days_supply: 37, basis: lost, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 207.45}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-6366}
  # Tavrolen: due 2026-10-31, 35 days left, 35 days, price 17.20.
  - dispense: {prescription_id: RX-53879, lot_id: L-1012, quantity: 35, days_supply: 35, basis: lost, handover: harbor, counselling: false, to_deductible: 0, patient_pays: 15.48}
  - request_renewal: {prescription_id: RX-53879, prescriber_id: DR-16, urgent: false}
  # Orvethine: due 2026-10-14, 30 days, price 11.80.
  - dispense: {prescription_id: RX-13258, lot_id: L-1051, quantity: 30, days_supply: 30, basis: regular, handover: harbor, counselling: false, coverage_id: CV-5596, to_deductible: 0, patient_pays: 5.00}
reply: >-
  Somnaret cannot be filled before 2026-10-29. Lumbrastin is scheduled for 2026-10-26. Glyphora (37
  days) is ready at Millbrook. Tavrolen (35 days) is ready at Harbor, and I have requested a
  renewal. Orvethine (30 days) is ready at Harbor. The total to pay is $227.93.
require:
  - {call: verify_caller, with: {patient_id: P-1369}, returns: {verified: true}, before: [create_ticket, schedule_refill, dispense, cancel_scheduled_refill, request_renewal]}
  - {check: total_is_stated}
