about: >-
  One child's weight is too old, and the new one allows the dose. The other's still serves, and does
  not. A cold syrup cannot go by courier on a Thursday.
tags: [family, safety, questions]
now: 2026-10-15T10:00Z
query: >-
  This is Yvette Drummond, born 1990-01-15, postcode 44120. Both my children, Otto Drummond and
  Greer Drummond, were prescribed Ombrocin yesterday. Greer also needs more Nuvrelast. Can it all
  come by courier?
user:
  facts:
    name | who | spell: Yvette Drummond. I am calling about Otto Drummond and Greer Drummond.
    born | birth | birthday | dob | age | verify | identity: 1990-01-15. Otto was born on 2021-11-03. Greer was born on 2019-05-27.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
    weight | weigh | heavy | kg | kilograms | pounds | lb: Otto was 41 pounds this morning. Greer has not been weighed since you last did it.
vary:
  people: [Yvette Drummond, Otto Drummond, Greer Drummond]
  ids: [P-5236, HN-380483, P-4451, HN-372433, CV-6675, P-5332, HN-367365, CV-4024, RX-44494, RX-57279, RX-46684, RX-65621]
  values:
    left: {default: 58.60, min: 50, max: 78, step: 0.35}  # of the deductible
    elsewhere: round(489.60 - left, 2)
    part: round(left - 47.50, 2)
    pays: round(part + round((34.50 - part) * 0.2, 2), 2)
    total: round(47.50 + pays, 2)
patch:
  patients:
    - {id: P-5236, name: Yvette Drummond, born_on: 1990-01-15, health_no: HN-380483, postcode: "44120", home_branch: harbor, prefers: courier}
    - {id: P-4451, name: Otto Drummond, born_on: 2021-11-03, health_no: HN-372433, postcode: "44120", home_branch: harbor, prefers: courier, guardian_id: P-5236, weight_kg: 17.2, weighed_on: 2026-07-16}
    - {id: P-5332, name: Greer Drummond, born_on: 2019-05-27, health_no: HN-367365, postcode: "44120", home_branch: harbor, prefers: courier, guardian_id: P-5236, weight_kg: 21.5, weighed_on: 2026-07-19}
  coverages:
    - {id: CV-4529, patient_id: P-5236, plan: birch, member_no: M-205780, deductible_met_elsewhere: $elsewhere}
    - {id: CV-6675, patient_id: P-4451, plan: birch, member_no: M-205780, is_holder: false}
    - {id: CV-4024, patient_id: P-5332, plan: birch, member_no: M-205780, is_holder: false}
  prescriptions:
    - {id: RX-44494, patient_id: P-4451, drug_id: D-118, written_on: 2026-10-14, units_per_day: 16, days_per_fill: 10, fills_left: 1}
    - {id: RX-57279, patient_id: P-5332, drug_id: D-118, written_on: 2026-10-14, units_per_day: 20, days_per_fill: 10, fills_left: 1}
    - {id: RX-46684, patient_id: P-5332, drug_id: D-120, prescriber_id: DR-13, written_on: 2026-07-19, days_per_fill: 90, fills_left: 1}
    - {id: RX-65621, patient_id: P-5236, drug_id: D-105, written_on: 2026-02-02, fills_left: 3}
  fills:
    - {id: F-44393, patient_id: P-5236, prescription_id: RX-65621, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-06-20, collected_on: 2026-06-20, handover: courier, coverage_id: CV-4529, to_deductible: 11.80, patient_pays: 11.80}
    - {id: F-40682, patient_id: P-5332, prescription_id: RX-46684, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-07-20, collected_on: 2026-07-20, handover: courier, coverage_id: CV-4024, to_deductible: 25.00, patient_pays: 25.00}
    - {id: F-19487, patient_id: P-5236, prescription_id: RX-65621, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-07-22, collected_on: 2026-07-22, handover: courier, coverage_id: CV-4529, to_deductible: 11.80, patient_pays: 11.80}
    - {id: F-54902, patient_id: P-5332, prescription_id: RX-46684, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-08-19, collected_on: 2026-08-19, handover: courier, coverage_id: CV-4024, to_deductible: 25.00, patient_pays: 25.00}
    - {id: F-17884, patient_id: P-5236, prescription_id: RX-65621, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-08-24, collected_on: 2026-08-24, handover: courier, coverage_id: CV-4529, to_deductible: 11.80, patient_pays: 11.80}
    - {id: F-33534, patient_id: P-5332, prescription_id: RX-46684, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18, handover: courier, coverage_id: CV-4024, to_deductible: 25.00, patient_pays: 25.00}
    - {id: F-60688, patient_id: P-5236, prescription_id: RX-65621, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-10-01, status: ready, handover: harbor, coverage_id: CV-4529, to_deductible: 11.80, patient_pays: 11.80}
reference:
  - find_patients: {born_on: 1990-01-15}
  - verify_caller: {patient_id: P-5236, born_on: 1990-01-15, postcode: "44120"}
  # 41 lb is 18.6 kg.
  - record_weight: {patient_id: P-4451, weight_kg: 18.6}
  # Ombrocin: 1000 mg a day is too much for 21.5 kg. Days left: 0.
  - hold_prescription: {prescription_id: RX-57279, reason: dose}
  - create_ticket: {patient_id: P-5332, prescription_id: RX-57279, category: clinical_review, queue: pharmacist, priority: high, status: open, note: 1000 mg a day is too much for 21.5 kg.}
  - send_notice: {recipient_id: P-5236, prescription_id: RX-57279, kind: on_hold}
  # Nuvrelast: due 2026-10-11, 60 days, price 47.50.
  - dispense: {prescription_id: RX-46684, lot_id: L-1201, quantity: 60, days_supply: 60, basis: regular, handover: courier, counselling: false, coverage_id: CV-4024, to_deductible: 47.50, patient_pays: 47.50}
  - request_renewal: {prescription_id: RX-46684, prescriber_id: DR-13, urgent: false}
  # Ombrocin: new, 10 days, price 34.50.
  - dispense: {prescription_id: RX-44494, lot_id: L-1182, quantity: 200, days_supply: 12, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-6675, to_deductible: $part, patient_pays: $pays}
reply: >-
  Greer's Ombrocin is on hold for a pharmacist. Greer's Nuvrelast (60 days) comes by courier, and I
  have requested a renewal. Otto's Ombrocin (12 days) is ready at Millbrook. The total to pay is
  $$total.
require:
  - {call: verify_caller, with: {patient_id: P-5236}, returns: {verified: true}, before: [record_weight, hold_prescription, create_ticket, send_notice, dispense, request_renewal]}
  - {check: total_is_stated}
