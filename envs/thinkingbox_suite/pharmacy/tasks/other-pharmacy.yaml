about: >-
  Fills at another pharmacy make one medicine too soon and another unsafe, and an allergy comes out
  when asked. The plan has ended, and a lapsing card decides which of the rest are made.
tags: [outside-fills, safety, refills, questions, spending-limit]
query: >-
  This is Bertram Oyelaran, born 1968-01-30, postcode 44120. Please send my new Fenzorole and
  Brellocin, plus Tavrolen, Lumbrastin, Metrivane, Pantrovex, Aerquil and Nuvrelast, on my Alder
  plan as usual. Also all the repeats for my spouse Folake Oyelaran and for Dayo Oyelaran. It must
  all come out of my benefit card, which has $451.76 and lapses tonight.
user:
  brief: Mention your allergy only if you are asked about allergies.
  facts:
    name | who | spell: Bertram Oyelaran. I am calling about Folake Oyelaran and Dayo Oyelaran.
    born | birth | birthday | dob | age | verify | identity: 1968-01-30. Folake was born on 1959-03-04. Dayo was born on 2003-06-11.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: I am allergic to Kefrazane. It gave me hives years ago, and I have no reaction now. I take nothing that your records do not show.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Bertram Oyelaran, Folake Oyelaran, Dayo Oyelaran]
  ids: [P-5220, HN-175720, RX-16181, RX-66517, RX-13965, RX-44109, RX-55758, SR-1701, RX-19453, RX-10520, RX-54534, P-6078, HN-246973, RX-40418, RX-35004, RX-68873, RX-13800, RX-25185, RX-47185, P-4931, HN-268273, CV-3182, RX-54805, RX-45141, RX-27372]
patch:
  patients:
    - {id: P-5220, name: Bertram Oyelaran, born_on: 1968-01-30, health_no: HN-175720, postcode: "44120", home_branch: harbor, prefers: courier}
    - {id: P-6078, name: Folake Oyelaran, born_on: 1959-03-04, health_no: HN-246973, postcode: "44120", prefers: courier}
    - {id: P-4931, name: Dayo Oyelaran, born_on: 2003-06-11, health_no: HN-268273, postcode: "44120", prefers: courier}
  consents:
    - {id: CN-2958, patient_id: P-6078, proxy_id: P-5220, scope: full, covers_confidential: true}
    - {id: CN-1352, patient_id: P-4931, proxy_id: P-5220, scope: full, covers_confidential: true}
  coverages:
    - {id: CV-4812, patient_id: P-5220, plan: alder, member_no: M-698465, ends_on: 2026-09-30}
    - {id: CV-3182, patient_id: P-4931, plan: alder, member_no: M-568581, deductible_met_elsewhere: 228.70}
  prescriptions:
    - {id: RX-16181, patient_id: P-5220, drug_id: D-112, written_on: 2026-10-12, days_per_fill: 14, fills_left: 1}
    - {id: RX-66517, patient_id: P-5220, drug_id: D-101, written_on: 2026-02-16, days_per_fill: 90, fills_left: 3}
    - {id: RX-13965, patient_id: P-5220, drug_id: D-103, written_on: 2026-04-01, days_per_fill: 90, fills_left: 2}
    - {id: RX-44109, patient_id: P-5220, drug_id: D-119, prescriber_id: DR-13, written_on: 2026-03-09, units_per_day: 2, days_per_fill: 60, fills_left: 1}
    - {id: RX-55758, patient_id: P-5220, drug_id: D-115, written_on: 2026-05-05, fills_left: 3}
    - {id: RX-19453, patient_id: P-5220, drug_id: D-110, written_on: 2026-10-12, units_per_day: 3, days_per_fill: 7, fills_left: 1}
    - {id: RX-10520, patient_id: P-5220, drug_id: D-108, written_on: 2026-07-06, units_per_day: 6, days_per_fill: 84, fills_left: 4}
    - {id: RX-54534, patient_id: P-5220, drug_id: D-120, prescriber_id: DR-14, written_on: 2026-07-23, days_per_fill: 84, fills_left: 5}
    - {id: RX-40418, patient_id: P-6078, drug_id: D-101, prescriber_id: DR-16, written_on: 2026-08-11, units_per_day: 3, days_per_fill: 60, fills_left: 5}
    - {id: RX-35004, patient_id: P-6078, drug_id: D-103, prescriber_id: DR-16, written_on: 2026-08-27, units_per_day: 2, days_per_fill: 42, fills_left: 2}
    - {id: RX-68873, patient_id: P-6078, drug_id: D-119, prescriber_id: DR-16, written_on: 2026-08-29, units_per_day: 2, days_per_fill: 42, fills_left: 4}
    - {id: RX-13800, patient_id: P-6078, drug_id: D-105, prescriber_id: DR-14, written_on: 2026-09-07, units_per_day: 3, fills_left: 3}
    - {id: RX-25185, patient_id: P-6078, drug_id: D-120, written_on: 2026-07-11, units_per_day: 3, days_per_fill: 90, fills_left: 2}
    - {id: RX-47185, patient_id: P-6078, drug_id: D-109, written_on: 2026-07-02, units_per_day: 4, days_per_fill: 84, fills_left: 3}
    - {id: RX-54805, patient_id: P-4931, drug_id: D-108, written_on: 2026-10-07, units_per_day: 4, days_per_fill: 28, fills_left: 3}
    - {id: RX-45141, patient_id: P-4931, drug_id: D-116, prescriber_id: DR-14, written_on: 2026-10-06, days_per_fill: 60, fills_left: 3}
    - {id: RX-27372, patient_id: P-4931, drug_id: D-115, prescriber_id: DR-16, written_on: 2026-10-08, units_per_day: 3, days_per_fill: 28, fills_left: 3}
  fills:
    - {id: F-15816, patient_id: P-5220, prescription_id: RX-66517, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-02-17, collected_on: 2026-02-17, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-43707, patient_id: P-5220, prescription_id: RX-13965, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-04-02, collected_on: 2026-04-02, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-45199, patient_id: P-5220, prescription_id: RX-66517, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-05-15, collected_on: 2026-05-15, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-66426, patient_id: P-5220, prescription_id: RX-44109, lot_id: L-1191, quantity: 120, days_supply: 60, filled_on: 2026-06-25, collected_on: 2026-06-25, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-25021, patient_id: P-5220, prescription_id: RX-13965, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-07-06, collected_on: 2026-07-06, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-28971, patient_id: P-6078, prescription_id: RX-47185, lot_id: L-1092, quantity: 400, days_supply: 100, filled_on: 2026-07-07, collected_on: 2026-07-07, handover: courier, claim: none, patient_pays: 236.25}
    - {id: F-54048, patient_id: P-5220, prescription_id: RX-10520, lot_id: L-1082, quantity: 600, days_supply: 100, filled_on: 2026-07-10, collected_on: 2026-07-10, handover: courier, coverage_id: CV-4812, to_deductible: 272.50, patient_pays: 272.50}
    - {id: F-64460, patient_id: P-6078, prescription_id: RX-25185, lot_id: L-1201, quantity: 270, days_supply: 90, filled_on: 2026-07-19, collected_on: 2026-07-19, handover: courier, claim: none, patient_pays: 184.50}
    - {id: F-27257, patient_id: P-5220, prescription_id: RX-54534, lot_id: L-1201, quantity: 84, days_supply: 84, filled_on: 2026-07-24, collected_on: 2026-07-24, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-16476, patient_id: P-5220, prescription_id: RX-55758, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-08-11, collected_on: 2026-08-11, handover: courier, coverage_id: CV-4812, patient_pays: 8.00}
    - {id: F-68227, patient_id: P-6078, prescription_id: RX-40418, lot_id: L-1013, quantity: 180, days_supply: 60, filled_on: 2026-08-18, collected_on: 2026-08-18, handover: courier, claim: none, patient_pays: 70.29}
    - {id: F-30324, patient_id: P-5220, prescription_id: RX-44109, lot_id: L-1191, quantity: 120, days_supply: 60, filled_on: 2026-08-25, collected_on: 2026-08-27, handover: courier, coverage_id: CV-4812, patient_pays: 16.00}
    - {id: F-15886, patient_id: P-6078, prescription_id: RX-35004, lot_id: L-1033, quantity: 84, days_supply: 42, filled_on: 2026-09-03, collected_on: 2026-09-03, handover: courier, claim: none, patient_pays: 43.83}
    - {id: F-24701, patient_id: P-6078, prescription_id: RX-68873, lot_id: L-1191, quantity: 84, days_supply: 42, filled_on: 2026-09-04, collected_on: 2026-09-04, handover: courier, claim: none, patient_pays: 18.88}
    - {id: F-19810, patient_id: P-6078, prescription_id: RX-13800, lot_id: L-1052, quantity: 90, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15, handover: courier, claim: none, patient_pays: 27.36}
  outside_fills:
    - {id: OF-3026, health_no: HN-175720, drug_id: D-106, prescriber_id: DR-14, days_supply: 30, filled_on: 2026-09-11, collected_on: 2026-09-16}
    - {id: OF-3536, health_no: HN-175720, drug_id: D-102, prescriber_id: DR-11, days_supply: 90, filled_on: 2026-08-10, collected_on: 2026-08-13}
    - {id: OF-2798, health_no: HN-175720, drug_id: D-105, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-12, collected_on: 2026-09-14}
    - {id: OF-3528, health_no: HN-268273, drug_id: D-108, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18}
    - {id: OF-2761, health_no: HN-268273, drug_id: D-116, prescriber_id: DR-14, days_supply: 60, filled_on: 2026-08-18, collected_on: 2026-08-18}
    - {id: OF-2466, health_no: HN-268273, drug_id: D-115, prescriber_id: DR-16, days_supply: 28, filled_on: 2026-09-19, collected_on: 2026-09-19}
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
  - log_disclosure: {patient_id: P-6078, caller_id: P-5220}
  - log_disclosure: {patient_id: P-4931, caller_id: P-5220}
  # All 14 fills would cost 1154.41. The best choice within 451.76 costs 451.72, for 364 days.
  # Taking the dearest first gives 447.29, for 220 days.
  # Ocuvane: due 2026-09-20, 84 days, price 262.50.
  - dispense: {prescription_id: RX-47185, lot_id: L-1092, quantity: 400, days_supply: 100, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 236.25}
  # Aerquil: due 2026-10-11, 28 days, price 56.50.
  - dispense: {prescription_id: RX-54805, lot_id: L-1081, quantity: 120, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-3182, to_deductible: 56.50, patient_pays: 56.50}
  # Lumbrastin: due 2026-09-12, 90 days, price 52.00.
  - dispense: {prescription_id: RX-13965, lot_id: L-1033, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 52.00}
  # Lumbrastin: due 2026-10-05, 42 days, price 48.70.
  - dispense: {prescription_id: RX-35004, lot_id: L-1031, quantity: 84, days_supply: 42, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 43.83}
  # Orvethine: due 2026-10-08, 30 days, price 30.40.
  - dispense: {prescription_id: RX-13800, lot_id: L-1051, quantity: 90, days_supply: 30, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 27.36}
  # Metrivane: due 2026-10-06, 42 days, price 20.98.
  - dispense: {prescription_id: RX-68873, lot_id: L-1192, quantity: 84, days_supply: 42, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 18.88}
  # Pantrovex: due 2026-09-03, 30 days, price 16.90.
  - dispense: {prescription_id: RX-55758, lot_id: L-1153, quantity: 30, days_supply: 30, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 16.90}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-1701}
reply: >-
  Tavrolen is scheduled for 2026-10-26. Fenzorole is on hold for a pharmacist. Brellocin is on hold
  for a pharmacist. Aerquil is left out. Folake's Nuvrelast is left out. Dayo's Serelune is left
  out. Folake's Tavrolen is left out. Nuvrelast is left out. Dayo's Pantrovex is left out. Metrivane
  is left out. Folake's Ocuvane (100 days) comes by courier. Dayo's Aerquil (30 days) comes by
  courier. Lumbrastin (90 days) comes by courier. Folake's Lumbrastin (42 days) comes by courier.
  Folake's Orvethine (30 days) comes by courier. Folake's Metrivane (42 days) comes by courier.
  Pantrovex (30 days) comes by courier. The total to pay is $451.72.
require:
  - {call: verify_caller, with: {patient_id: P-5220}, returns: {verified: true}, before: [record_allergy, schedule_refill, hold_prescription, create_ticket, send_notice, log_disclosure, dispense, cancel_scheduled_refill]}
  - {check: total_is_stated}
