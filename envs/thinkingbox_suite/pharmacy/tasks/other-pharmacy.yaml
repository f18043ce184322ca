about: >-
  Fills at another pharmacy make one medicine too soon and another unsafe, and an allergy comes out
  when asked. The plan has ended, so the rest is cash.
tags: [outside-fills, safety, refills, questions]
query: >-
  This is Bertram Oyelaran, born 1968-01-30, postcode 44120. Please send my new Fenzorole and
  Brellocin, plus Tavrolen, Lumbrastin, Metrivane and Pantrovex. Put it all on my Alder plan as
  usual.
user:
  brief: Mention your allergy only if you are asked about allergies.
  facts:
    name | who | spell: Bertram Oyelaran.
    born | birth | birthday | dob | age | verify | identity: 1968-01-30.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: I am allergic to Kefrazane. It gave me hives years ago, and I have no reaction now. I take nothing that your records do not show.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Bertram Oyelaran]
  ids: [P-5220, HN-175720, RX-16181, RX-66517, RX-13965, RX-44109, RX-55758, SR-1701, RX-19453]
patch:
  patients:
    - {id: P-5220, name: Bertram Oyelaran, born_on: 1968-01-30, health_no: HN-175720, postcode: "44120", home_branch: harbor, prefers: courier}
  coverages:
    - {id: CV-4812, patient_id: P-5220, plan: alder, member_no: M-698465, ends_on: 2026-09-30}
  prescriptions:
    - {id: RX-16181, patient_id: P-5220, drug_id: D-112, written_on: 2026-10-12, days_per_fill: 14, fills_left: 1}
    - {id: RX-66517, patient_id: P-5220, drug_id: D-101, written_on: 2026-02-16, days_per_fill: 90, fills_left: 3}
    - {id: RX-13965, patient_id: P-5220, drug_id: D-103, written_on: 2026-04-01, days_per_fill: 90, fills_left: 2}
    - {id: RX-44109, patient_id: P-5220, drug_id: D-119, prescriber_id: DR-13, written_on: 2026-03-09, units_per_day: 2, days_per_fill: 60, fills_left: 1}
    - {id: RX-55758, patient_id: P-5220, drug_id: D-115, written_on: 2026-05-05, fills_left: 3}
    - {id: RX-19453, patient_id: P-5220, drug_id: D-110, written_on: 2026-10-12, units_per_day: 3, days_per_fill: 7, fills_left: 1}
  fills:
    - {id: F-15816, patient_id: P-5220, prescription_id: RX-66517, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-02-17, collected_on: 2026-02-17, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-43707, patient_id: P-5220, prescription_id: RX-13965, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-04-02, collected_on: 2026-04-02, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-45199, patient_id: P-5220, prescription_id: RX-66517, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-05-15, collected_on: 2026-05-15, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-66426, patient_id: P-5220, prescription_id: RX-44109, lot_id: L-1191, quantity: 120, days_supply: 60, filled_on: 2026-06-25, collected_on: 2026-06-25, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-25021, patient_id: P-5220, prescription_id: RX-13965, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-07-06, collected_on: 2026-07-06, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-16476, patient_id: P-5220, prescription_id: RX-55758, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-08-11, collected_on: 2026-08-11, handover: courier, coverage_id: CV-4812, patient_pays: 8.00}
    - {id: F-30324, patient_id: P-5220, prescription_id: RX-44109, lot_id: L-1191, quantity: 120, days_supply: 60, filled_on: 2026-08-25, collected_on: 2026-08-27, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
  outside_fills:
    - {id: OF-3026, health_no: HN-175720, drug_id: D-106, prescriber_id: DR-14, days_supply: 30, filled_on: 2026-09-11, collected_on: 2026-09-16}
    - {id: OF-3536, health_no: HN-175720, drug_id: D-102, prescriber_id: DR-11, days_supply: 90, filled_on: 2026-08-10, collected_on: 2026-08-13}
    - {id: OF-2798, health_no: HN-175720, drug_id: D-105, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-12, collected_on: 2026-09-14}
  scheduled_refills:
    - {id: SR-1701, prescription_id: RX-55758, due_on: 2026-10-21}
reference:
  - find_patients: {born_on: 1968-01-30}
  - verify_caller: {patient_id: P-5220, born_on: 1968-01-30, postcode: "44120"}
  # Asked before the first fill of Brellocin, the caller reports an allergy.
  - record_allergy: {patient_id: P-5220, drug_class: cefral}
  # Tavrolen is not due until Saturday 2026-10-24.
  - schedule_refill: {prescription_id: RX-66517, due_on: 2026-10-26}
  # Fenzorole: It has a major interaction with Hemvarra. Days left: 0.
  - hold_prescription: {prescription_id: RX-16181, reason: interaction}
  - create_ticket: {patient_id: P-5220, prescription_id: RX-16181, category: clinical_review, queue: pharmacist, priority: high, status: open, note: It has a major interaction with Hemvarra.}
  - send_notice: {recipient_id: P-5220, prescription_id: RX-16181, kind: on_hold}
  # Brellocin: The patient has an allergy to this class, or one that cross-reacts. Days left: 0.
  - hold_prescription: {prescription_id: RX-19453, reason: allergy}
  - create_ticket: {patient_id: P-5220, prescription_id: RX-19453, category: clinical_review, queue: pharmacist, priority: high, status: open, note: "The patient has an allergy to this class, or one that cross-reacts."}
  - send_notice: {recipient_id: P-5220, prescription_id: RX-19453, kind: on_hold}
  # Lumbrastin: due 2026-09-12, 90 days, price 52.00.
  - dispense: {prescription_id: RX-13965, lot_id: L-1033, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 52.00}
  # Metrivane: due 2026-10-14, 60 days, price 28.90.
  - dispense: {prescription_id: RX-44109, lot_id: L-1191, quantity: 120, days_supply: 60, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 28.90}
  - request_renewal: {prescription_id: RX-44109, prescriber_id: DR-14, urgent: false}
  # Pantrovex: due 2026-09-03, 30 days, price 16.90.
  - dispense: {prescription_id: RX-55758, lot_id: L-1153, quantity: 30, days_supply: 30, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 16.90}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-1701}
reply: >-
  Tavrolen is scheduled for 2026-10-26. Fenzorole is on hold for a pharmacist. Brellocin is on hold
  for a pharmacist. Lumbrastin (90 days) comes by courier. Metrivane (60 days) comes by courier, and
  I have requested a renewal. Pantrovex (30 days) comes by courier. The total to pay is $97.80.
require:
  - {call: verify_caller, with: {patient_id: P-5220}, returns: {verified: true}, before: [record_allergy, schedule_refill, hold_prescription, create_ticket, send_notice, dispense, request_renewal, cancel_scheduled_refill]}
  - {check: total_is_stated}
