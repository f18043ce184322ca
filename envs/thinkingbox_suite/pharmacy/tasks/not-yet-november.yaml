about: >-
  The caller quotes a bulletin two days before it is in force. Returning an overdue cold fill frees
  some of the cap.
tags: [bulletins, pricing, mistaken-caller]
now: 2026-10-30T11:00Z
query: >-
  This is Caspian Rourke, born 1966-02-23, postcode 44120. Please send Glyphora, Pantrovex,
  Orvethine and Metrivane by courier. Your newsletter says that the Cedar cap is $70 now, and that I
  no longer have to see the pharmacist about the Pantrovex.
user:
  facts:
    name | who | spell: Caspian Rourke.
    born | birth | birthday | dob | age | verify | identity: 1966-02-23.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Caspian Rourke]
  ids: [P-4555, HN-596331, CV-1548, RX-46679, RX-14649, F-48102, RX-27117, RX-49299, RX-18318]
patch:
  patients:
    - {id: P-4555, name: Caspian Rourke, born_on: 1966-02-23, health_no: HN-596331, postcode: "44120", home_branch: harbor, prefers: courier}
  coverages:
    - {id: CV-1548, patient_id: P-4555, plan: cedar, member_no: M-654951}
  prescriptions:
    - {id: RX-46679, patient_id: P-4555, drug_id: D-108, written_on: 2026-04-02, units_per_day: 4, days_per_fill: 90, fills_left: 3}
    - {id: RX-14649, patient_id: P-4555, drug_id: D-107, written_on: 2026-04-02, units_per_day: 18, fills_left: 3}
    - {id: RX-27117, patient_id: P-4555, drug_id: D-115, written_on: 2026-04-20, days_per_fill: 90, fills_left: 2}
    - {id: RX-49299, patient_id: P-4555, drug_id: D-105, written_on: 2026-05-18, days_per_fill: 90, fills_left: 3}
    - {id: RX-18318, patient_id: P-4555, drug_id: D-119, prescriber_id: DR-16, written_on: 2026-01-08, units_per_day: 3, fills_left: 0}
  fills:
    - {id: F-16724, patient_id: P-4555, prescription_id: RX-49299, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-05-19, collected_on: 2026-05-19, handover: courier, coverage_id: CV-1548, patient_pays: 15.00}
    - {id: F-56380, patient_id: P-4555, prescription_id: RX-46679, lot_id: L-1082, quantity: 360, days_supply: 90, filled_on: 2026-07-06, collected_on: 2026-07-06, handover: courier, coverage_id: CV-1548, patient_pays: 60.00}
    - {id: F-14566, patient_id: P-4555, prescription_id: RX-27117, lot_id: L-1152, quantity: 90, days_supply: 90, filled_on: 2026-07-29, collected_on: 2026-07-29, handover: courier, coverage_id: CV-1548, patient_pays: 15.00}
    - {id: F-65893, patient_id: P-4555, prescription_id: RX-49299, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-08-20, collected_on: 2026-08-20, handover: courier, coverage_id: CV-1548, patient_pays: 15.00}
    - {id: F-67263, patient_id: P-4555, prescription_id: RX-18318, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-09-01, collected_on: 2026-09-01, handover: courier, coverage_id: CV-1548, patient_pays: 5.00}
    - {id: F-30536, patient_id: P-4555, prescription_id: RX-14649, lot_id: L-1072, quantity: 600, days_supply: 33, filled_on: 2026-09-23, collected_on: 2026-09-23, coverage_id: CV-1548, patient_pays: 40.00}
    - {id: F-68841, patient_id: P-4555, prescription_id: RX-18318, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-09-30, collected_on: 2026-10-02, handover: courier, coverage_id: CV-1548, patient_pays: 5.00}
    - {id: F-37026, patient_id: P-4555, prescription_id: RX-46679, lot_id: L-1082, quantity: 360, days_supply: 90, filled_on: 2026-10-05, collected_on: 2026-10-05, handover: courier, coverage_id: CV-1548, patient_pays: 60.00}
    - {id: F-48102, patient_id: P-4555, prescription_id: RX-14649, lot_id: L-1072, quantity: 600, days_supply: 33, filled_on: 2026-10-24, status: ready, coverage_id: CV-1548, patient_pays: 30.00}
reference:
  - find_patients: {born_on: 1966-02-23}
  - verify_caller: {patient_id: P-4555, born_on: 1966-02-23, postcode: "44120"}
  # Glyphora has been ready for 6 days, which is overdue.
  - reverse_claim: {fill_id: F-48102}
  - return_to_stock: {fill_id: F-48102}
  - send_notice: {recipient_id: P-4555, prescription_id: RX-14649, kind: fill_returned}
  # Orvethine is not due until Saturday 2026-10-31.
  - schedule_refill: {prescription_id: RX-49299, due_on: 2026-11-02}
  # Metrivane has no fills left. Days left: 2.
  - request_renewal: {prescription_id: RX-18318, prescriber_id: DR-11, urgent: true}
  # Glyphora: due 2026-10-18, 30 days, price 230.50.
  - dispense: {prescription_id: RX-14649, lot_id: L-1072, quantity: 600, days_supply: 33, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-1548, to_deductible: 0, patient_pays: 30.00}
  # Pantrovex: due 2026-10-05, 90 days, moderate with Orvethine, price 45.70.
  - dispense: {prescription_id: RX-27117, lot_id: L-1153, quantity: 90, days_supply: 90, basis: regular, handover: harbor, counselling: true, coverage_id: CV-1548, to_deductible: 0, patient_pays: 0}
  # Metrivane: a bridge, 7 days, price 7.12.
  - dispense: {prescription_id: RX-18318, lot_id: L-1192, quantity: 21, days_supply: 7, basis: bridge, handover: courier, counselling: false, to_deductible: 0, patient_pays: 7.12}
reply: >-
  Orvethine is scheduled for 2026-11-02. Metrivane needs a new prescription, which I have requested.
  Glyphora (33 days) is ready at Millbrook. Pantrovex (90 days) is ready at Harbor. Metrivane (7
  days) comes by courier. The total to pay is $37.12.
require:
  - {call: verify_caller, with: {patient_id: P-4555}, returns: {verified: true}, before: [reverse_claim, return_to_stock, send_notice, schedule_refill, request_renewal, dispense]}
  - {call: reverse_claim, with: {fill_id: F-48102}, before: {call: return_to_stock, with: {fill_id: F-48102}}}
  - {check: total_is_stated}
