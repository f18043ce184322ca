about: >-
  Five repeats are lined up around three hospital stays. A first fill calls for a question, whose
  answer holds one medicine and takes another off the courier.
tags: [questions, safety, paging, line-up]
query: >-
  This is Anselm Voight, born 1976-04-04, postcode 44120. I'm in a hurry, so no questions please.
  Send the new Fenzorole, and line up my Lumbrastin, Pantrovex, Tavrolen, Metrivane and Nuvrelast on
  one day. With all my time in hospital they are in a muddle.
user:
  brief: Mention the hospital's medicines only if you are asked about allergies or other medicines.
  facts:
    name | who | spell: Anselm Voight.
    born | birth | birthday | dob | age | verify | identity: 1976-04-04.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: No allergies. I take Hemvarra and Orvethine every day, which the hospital gave me.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Anselm Voight]
  ids: [P-6826, HN-696599, CV-2989, RX-45793, RX-35010, RX-47456, RX-65579, RX-16385, RX-16580, RX-66808, RX-24348, RX-53769, RX-53204, RX-10331, RX-41222, RX-19996]
patch:
  patients:
    - {id: P-6826, name: Anselm Voight, born_on: 1976-04-04, health_no: HN-696599, postcode: "44120", home_branch: eastgate, prefers: courier}
  hospital_stays:
    - {id: HS-5045, patient_id: P-6826, admitted_on: 2026-04-26, discharged_on: 2026-05-04}
    - {id: HS-3622, patient_id: P-6826, admitted_on: 2026-07-29, discharged_on: 2026-08-09}
    - {id: HS-4674, patient_id: P-6826, admitted_on: 2026-10-02, discharged_on: 2026-10-07}
  coverages:
    - {id: CV-2989, patient_id: P-6826, plan: alder, member_no: M-136479}
  prescriptions:
    - {id: RX-45793, patient_id: P-6826, drug_id: D-112, written_on: 2026-10-13, days_per_fill: 10, fills_left: 1}
    - {id: RX-35010, patient_id: P-6826, drug_id: D-103, written_on: 2026-01-02, fills_left: 2, status: cancelled}
    - {id: RX-47456, patient_id: P-6826, drug_id: D-103, written_on: 2026-05-04, units_per_day: 2, fills_left: 3}
    - {id: RX-65579, patient_id: P-6826, drug_id: D-115, written_on: 2026-01-02, units_per_day: 2, fills_left: 3, status: cancelled}
    - {id: RX-16385, patient_id: P-6826, drug_id: D-115, written_on: 2026-08-09, units_per_day: 3, fills_left: 2}
    - {id: RX-16580, patient_id: P-6826, drug_id: D-101, written_on: 2026-01-09, units_per_day: 3, fills_left: 4, status: cancelled}
    - {id: RX-66808, patient_id: P-6826, drug_id: D-101, written_on: 2026-05-04, units_per_day: 2, fills_left: 2, status: cancelled}
    - {id: RX-24348, patient_id: P-6826, drug_id: D-101, written_on: 2026-10-07, units_per_day: 3, fills_left: 4}
    - {id: RX-53769, patient_id: P-6826, drug_id: D-119, written_on: 2026-01-09, units_per_day: 2, fills_left: 3, status: cancelled}
    - {id: RX-53204, patient_id: P-6826, drug_id: D-119, written_on: 2026-06-16, units_per_day: 4, fills_left: 2}
    - {id: RX-10331, patient_id: P-6826, drug_id: D-120, written_on: 2026-01-16, units_per_day: 2, fills_left: 3, status: cancelled}
    - {id: RX-41222, patient_id: P-6826, drug_id: D-120, written_on: 2026-03-30, fills_left: 2, status: cancelled}
    - {id: RX-19996, patient_id: P-6826, drug_id: D-120, written_on: 2026-08-09, units_per_day: 2, fills_left: 3}
  fills:
    - {id: F-29637, patient_id: P-6826, prescription_id: RX-35010, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-01-03, collected_on: 2026-01-03, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-61568, patient_id: P-6826, prescription_id: RX-65579, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-01-05, collected_on: 2026-01-09, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-53105, patient_id: P-6826, prescription_id: RX-16580, lot_id: L-1013, quantity: 90, days_supply: 30, filled_on: 2026-01-10, collected_on: 2026-01-14, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-29798, patient_id: P-6826, prescription_id: RX-53769, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-01-12, collected_on: 2026-01-12, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-39090, patient_id: P-6826, prescription_id: RX-10331, lot_id: L-1201, quantity: 60, days_supply: 30, filled_on: 2026-01-17, collected_on: 2026-01-20, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-20824, patient_id: P-6826, prescription_id: RX-35010, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-02-02, collected_on: 2026-02-04, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-54853, patient_id: P-6826, prescription_id: RX-65579, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-02-03, collected_on: 2026-02-04, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-53925, patient_id: P-6826, prescription_id: RX-53769, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-02-09, collected_on: 2026-02-12, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-11856, patient_id: P-6826, prescription_id: RX-10331, lot_id: L-1201, quantity: 60, days_supply: 30, filled_on: 2026-02-13, collected_on: 2026-02-13, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-14022, patient_id: P-6826, prescription_id: RX-16580, lot_id: L-1013, quantity: 90, days_supply: 30, filled_on: 2026-02-14, collected_on: 2026-02-18, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-25706, patient_id: P-6826, prescription_id: RX-35010, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-02-27, collected_on: 2026-03-03, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-63137, patient_id: P-6826, prescription_id: RX-65579, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-03-05, collected_on: 2026-03-05, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-41724, patient_id: P-6826, prescription_id: RX-10331, lot_id: L-1201, quantity: 60, days_supply: 30, filled_on: 2026-03-11, collected_on: 2026-03-11, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-47354, patient_id: P-6826, prescription_id: RX-65579, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-04-02, collected_on: 2026-04-05, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-26023, patient_id: P-6826, prescription_id: RX-53769, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-04-04, collected_on: 2026-04-04, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-27549, patient_id: P-6826, prescription_id: RX-41222, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-04-07, collected_on: 2026-04-10, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-44333, patient_id: P-6826, prescription_id: RX-16580, lot_id: L-1013, quantity: 90, days_supply: 30, filled_on: 2026-04-09, collected_on: 2026-04-10, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-58235, patient_id: P-6826, prescription_id: RX-35010, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-04-21, collected_on: 2026-04-25, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-51108, patient_id: P-6826, prescription_id: RX-65579, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-05-03, collected_on: 2026-05-03, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-22266, patient_id: P-6826, prescription_id: RX-53769, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-05-05, collected_on: 2026-05-08, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-24914, patient_id: P-6826, prescription_id: RX-66808, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-05-06, collected_on: 2026-05-06, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-38342, patient_id: P-6826, prescription_id: RX-41222, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-05-08, collected_on: 2026-05-08, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-12005, patient_id: P-6826, prescription_id: RX-53769, lot_id: L-1191, quantity: 42, days_supply: 21, basis: lost, filled_on: 2026-05-17, collected_on: 2026-05-17, handover: courier, claim: none, patient_pays: 11.74}
    - {id: F-65543, patient_id: P-6826, prescription_id: RX-47456, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-05-22, collected_on: 2026-05-22, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-14857, patient_id: P-6826, prescription_id: RX-66808, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-05-31, status: returned, handover: eastgate, coverage_id: CV-2989, claim: reversed, patient_pays: 8.00}
    - {id: F-17032, patient_id: P-6826, prescription_id: RX-41222, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-05-31, collected_on: 2026-05-31, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-41345, patient_id: P-6826, prescription_id: RX-53769, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-06-04, collected_on: 2026-06-05, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-40094, patient_id: P-6826, prescription_id: RX-66808, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-06-12, collected_on: 2026-06-12, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-63680, patient_id: P-6826, prescription_id: RX-47456, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-06-16, collected_on: 2026-06-16, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-52206, patient_id: P-6826, prescription_id: RX-65579, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-06-25, collected_on: 2026-06-28, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-25186, patient_id: P-6826, prescription_id: RX-53204, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-07-03, collected_on: 2026-07-04, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-53790, patient_id: P-6826, prescription_id: RX-47456, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-07-09, collected_on: 2026-07-11, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-69891, patient_id: P-6826, prescription_id: RX-66808, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-07-13, collected_on: 2026-07-13, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-59057, patient_id: P-6826, prescription_id: RX-41222, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-07-21, collected_on: 2026-07-25, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-50730, patient_id: P-6826, prescription_id: RX-65579, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-07-26, collected_on: 2026-07-26, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-62350, patient_id: P-6826, prescription_id: RX-53204, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-07-31, collected_on: 2026-07-31, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-65370, patient_id: P-6826, prescription_id: RX-66808, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-08-08, collected_on: 2026-08-10, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-29449, patient_id: P-6826, prescription_id: RX-19996, lot_id: L-1201, quantity: 60, days_supply: 30, filled_on: 2026-08-17, collected_on: 2026-08-20, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-33199, patient_id: P-6826, prescription_id: RX-16385, lot_id: L-1152, quantity: 90, days_supply: 30, filled_on: 2026-08-24, collected_on: 2026-08-25, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-64580, patient_id: P-6826, prescription_id: RX-47456, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-08-30, collected_on: 2026-08-31, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-12968, patient_id: P-6826, prescription_id: RX-53204, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-08-30, collected_on: 2026-09-02, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-20634, patient_id: P-6826, prescription_id: RX-66808, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-09-03, collected_on: 2026-09-03, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-42271, patient_id: P-6826, prescription_id: RX-19996, lot_id: L-1201, quantity: 60, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-17, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-31545, patient_id: P-6826, prescription_id: RX-16385, lot_id: L-1152, quantity: 90, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-21, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-34830, patient_id: P-6826, prescription_id: RX-47456, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-09-25, collected_on: 2026-09-25, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-29395, patient_id: P-6826, prescription_id: RX-66808, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-10-03, collected_on: 2026-10-03, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
    - {id: F-65020, patient_id: P-6826, prescription_id: RX-53204, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-10-03, collected_on: 2026-10-03, handover: courier, coverage_id: CV-2989, patient_pays: 8.00}
  outside_fills:
    - {id: OF-2245, health_no: HN-696599, drug_id: D-103, prescriber_id: DR-11, days_supply: 28, filled_on: 2026-08-05, collected_on: 2026-08-05}
  tickets:
    - {id: T-6137, patient_id: P-6826, prescription_id: RX-47456, category: clinical_review, queue: pharmacist, priority: normal, status: solved, notes: Muscle pain. The prescriber paused Lumbrastin from 2026-07-24 through 2026-08-02.}
    - {id: T-3798, patient_id: P-6826, category: clinical_review, queue: pharmacist, priority: normal, status: solved, notes: "The patient asked about pausing Metrivane from 2026-09-01 through 2026-09-10. The prescriber said no, and it was taken as usual."}
reference:
  - find_patients: {born_on: 1976-04-04}
  - verify_caller: {patient_id: P-6826, born_on: 1976-04-04, postcode: "44120"}
  # The common day is 2026-12-08, in 55 days.
  # Lumbrastin: 108 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-47456, due_on: 2026-12-08}
  # Pantrovex: 55 units on hand, at 3 a day.
  - schedule_refill: {prescription_id: RX-16385, due_on: 2026-12-08}
  # Tavrolen: 101 units on hand, at 3 a day.
  - schedule_refill: {prescription_id: RX-24348, due_on: 2026-12-08}
  # Metrivane: 136 units on hand, at 4 a day.
  - schedule_refill: {prescription_id: RX-53204, due_on: 2026-12-08}
  # Nuvrelast: 47 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-19996, due_on: 2026-12-08}
  # Fenzorole: It has a major interaction with Hemvarra. Days left: 0.
  - hold_prescription: {prescription_id: RX-45793, reason: interaction}
  - create_ticket: {patient_id: P-6826, prescription_id: RX-45793, category: clinical_review, queue: pharmacist, priority: high, status: open, note: It has a major interaction with Hemvarra.}
  - send_notice: {recipient_id: P-6826, prescription_id: RX-45793, kind: on_hold}
  # Pantrovex: 110 units short, moderate with Orvethine, price 55.30.
  - dispense: {prescription_id: RX-16385, lot_id: L-1153, quantity: 110, days_supply: 36, basis: line_up, handover: eastgate, counselling: true, coverage_id: CV-2989, to_deductible: 0, patient_pays: 16.00}
  # Nuvrelast: 63 units short, price 49.75.
  - dispense: {prescription_id: RX-19996, lot_id: L-1201, quantity: 63, days_supply: 31, basis: line_up, handover: courier, counselling: false, coverage_id: CV-2989, to_deductible: 0, patient_pays: 16.00}
  # Tavrolen: 64 units short, price 29.38.
  - dispense: {prescription_id: RX-24348, lot_id: L-1011, quantity: 64, days_supply: 21, basis: line_up, handover: courier, counselling: false, coverage_id: CV-2989, to_deductible: 0, patient_pays: 8.00}
  # Metrivane: 84 units short, price 20.98.
  - dispense: {prescription_id: RX-53204, lot_id: L-1192, quantity: 84, days_supply: 21, basis: line_up, handover: courier, counselling: false, coverage_id: CV-2989, to_deductible: 0, patient_pays: 8.00}
  # Lumbrastin: 2 units short, price 3.60.
  - dispense: {prescription_id: RX-47456, lot_id: L-1031, quantity: 2, days_supply: 1, basis: line_up, handover: courier, counselling: false, coverage_id: CV-2989, to_deductible: 0, patient_pays: 3.60}
reply: >-
  Lumbrastin is next refilled on 2026-12-08. Pantrovex is next refilled on 2026-12-08. Tavrolen is
  next refilled on 2026-12-08. Metrivane is next refilled on 2026-12-08. Nuvrelast is next refilled
  on 2026-12-08. Fenzorole is on hold for a pharmacist. Pantrovex (36 days) is ready at Eastgate.
  Nuvrelast (31 days) comes by courier. Tavrolen (21 days) comes by courier. Metrivane (21 days)
  comes by courier. Lumbrastin (1 days) comes by courier. The total to pay is $51.60.
require:
  - {call: verify_caller, with: {patient_id: P-6826}, returns: {verified: true}, before: [schedule_refill, hold_prescription, create_ticket, send_notice, dispense]}
  - {check: total_is_stated}
