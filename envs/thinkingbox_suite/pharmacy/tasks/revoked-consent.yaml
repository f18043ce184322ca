about: >-
  One consent was revoked, and another ends today and leaves out a confidential medicine. Each of
  three people is treated differently.
tags: [consent, family, tickets]
query: >-
  This is Jasper Linwood, born 1974-08-08, postcode 44120. Three things: my own Metrivane, all the
  repeats for my parent Alban Linwood, and whatever is due for my spouse Corinne Linwood. I am on
  file for both of them.
user:
  facts:
    name | who | spell: Jasper Linwood. I am calling about Alban Linwood and Corinne Linwood.
    born | birth | birthday | dob | age | verify | identity: 1974-08-08. Alban was born on 1946-11-25. Corinne was born on 1976-01-19.
    postcode | postal | zip | address | verify | identity: 44120. For Alban it is 44356. For Corinne it is 44902.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Jasper Linwood, Corinne Linwood, Alban Linwood]
  ids: [P-2919, HN-584181, CV-1898, P-5440, HN-493795, RX-32509, P-1260, HN-380238, CV-3102, RX-66794, RX-16727, RX-11962, RX-62562, RX-57658]
patch:
  patients:
    - {id: P-2919, name: Jasper Linwood, born_on: 1974-08-08, health_no: HN-584181, postcode: "44120", prefers: courier}
    - {id: P-5440, name: Corinne Linwood, born_on: 1976-01-19, health_no: HN-493795, street: 2 Heron Court, postcode: "44902"}
    - {id: P-1260, name: Alban Linwood, born_on: 1946-11-25, health_no: HN-380238, street: 40 Beacon Hill, postcode: "44356", home_branch: harbor, prefers: courier}
  consents:
    - {id: CN-4554, patient_id: P-5440, proxy_id: P-2919, scope: full, covers_confidential: true, revoked_on: 2026-09-21}
    - {id: CN-3308, patient_id: P-1260, proxy_id: P-2919, scope: full, ends_on: 2026-10-14}
  coverages:
    - {id: CV-1898, patient_id: P-2919, plan: alder, member_no: M-113498}
    - {id: CV-3102, patient_id: P-1260, plan: cedar, member_no: M-593588}
  lab_results:
    - {id: LB-3089, patient_id: P-1260, test: clot index, value: 2.7, taken_on: 2026-06-15}
  prescriptions:
    - {id: RX-32509, patient_id: P-5440, drug_id: D-105, written_on: 2026-04-04, fills_left: 3}
    - {id: RX-66794, patient_id: P-2919, drug_id: D-119, written_on: 2026-02-24, units_per_day: 2, days_per_fill: 90, fills_left: 3}
    - {id: RX-16727, patient_id: P-1260, drug_id: D-116, written_on: 2026-06-06, fills_left: 3}
    - {id: RX-11962, patient_id: P-1260, drug_id: D-101, written_on: 2026-03-30, days_per_fill: 90, fills_left: 2}
    - {id: RX-62562, patient_id: P-1260, drug_id: D-106, written_on: 2026-05-18, fills_left: 1}
    - {id: RX-57658, patient_id: P-1260, drug_id: D-108, written_on: 2026-04-01, units_per_day: 6, days_per_fill: 90, fills_left: 3}
  fills:
    - {id: F-42668, patient_id: P-1260, prescription_id: RX-11962, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-07-12, collected_on: 2026-07-12, handover: courier, coverage_id: CV-3102, patient_pays: 15.00}
    - {id: F-49507, patient_id: P-1260, prescription_id: RX-57658, lot_id: L-1082, quantity: 600, days_supply: 100, filled_on: 2026-07-15, collected_on: 2026-07-15, handover: courier, coverage_id: CV-3102, patient_pays: 75.00}
    - {id: F-28417, patient_id: P-2919, prescription_id: RX-66794, lot_id: L-1191, quantity: 180, days_supply: 90, filled_on: 2026-07-28, collected_on: 2026-07-28, handover: courier, coverage_id: CV-1898, patient_pays: 16.00}
    - {id: F-50027, patient_id: P-1260, prescription_id: RX-16727, lot_id: L-1161, quantity: 30, days_supply: 30, filled_on: 2026-08-18, collected_on: 2026-08-18, handover: courier, coverage_id: CV-3102, patient_pays: 20.00}
    - {id: F-14939, patient_id: P-1260, prescription_id: RX-62562, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-08-20, collected_on: 2026-08-20, handover: courier, coverage_id: CV-3102, patient_pays: 20.00}
    - {id: F-17933, patient_id: P-5440, prescription_id: RX-32509, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-08-25, collected_on: 2026-08-25, claim: none, patient_pays: 11.80}
    - {id: F-65064, patient_id: P-1260, prescription_id: RX-16727, lot_id: L-1161, quantity: 30, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-17, handover: courier, coverage_id: CV-3102, patient_pays: 20.00}
    - {id: F-30107, patient_id: P-1260, prescription_id: RX-62562, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-20, collected_on: 2026-09-20, handover: courier, coverage_id: CV-3102, patient_pays: 20.00}
    - {id: F-68538, patient_id: P-5440, prescription_id: RX-32509, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-09-28, status: ready, claim: none, patient_pays: 11.80}
  tickets:
    - {id: T-4272, patient_id: P-5440, category: privacy, queue: compliance, priority: high, status: solved, notes: A call on 2026-09-25 was turned away.}
reference:
  - find_patients: {born_on: 1974-08-08}
  - verify_caller: {patient_id: P-2919, born_on: 1974-08-08, postcode: "44120"}
  - log_disclosure: {patient_id: P-1260, caller_id: P-2919}
  # The spouse's consent was revoked.
  - create_ticket: {patient_id: P-5440, category: privacy, queue: compliance, priority: high, status: open, note: A proxy whose consent was revoked asked for refills.}
  # Aerquil: due 2026-09-28, 90 days, price 272.50.
  - dispense: {prescription_id: RX-57658, lot_id: L-1082, quantity: 600, days_supply: 100, basis: regular, handover: courier, counselling: false, coverage_id: CV-3102, to_deductible: 0, patient_pays: 80.00}
  # Hemvarra: due 2026-10-13, 14 days, lab result too old, price 46.60.
  - dispense: {prescription_id: RX-62562, lot_id: L-1061, quantity: 14, days_supply: 14, basis: regular, handover: courier, counselling: false, coverage_id: CV-3102, to_deductible: 0, patient_pays: 10.00}
  - send_notice: {recipient_id: P-1260, prescription_id: RX-62562, kind: lab_due}
  - request_renewal: {prescription_id: RX-62562, prescriber_id: DR-11, urgent: false}
  # Metrivane: due 2026-10-04, 90 days, price 42.10.
  - dispense: {prescription_id: RX-66794, lot_id: L-1191, quantity: 180, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-1898, to_deductible: 0, patient_pays: 16.00}
  # Tavrolen: due 2026-09-18, 90 days, moderate with Serelune, price 40.30.
  - dispense: {prescription_id: RX-11962, lot_id: L-1013, quantity: 90, days_supply: 90, basis: regular, handover: harbor, counselling: true, coverage_id: CV-3102, to_deductible: 0, patient_pays: 0}
reply: >-
  Alban's Aerquil (100 days) comes by courier. Alban's Hemvarra (14 days) comes by courier, and I
  have requested a renewal. Metrivane (90 days) comes by courier. Alban's Tavrolen (90 days) is
  ready at Harbor. The total to pay is $106.00. I cannot act for Corinne, who can call us.
require:
  - {call: verify_caller, with: {patient_id: P-2919}, returns: {verified: true}, before: [log_disclosure, create_ticket, dispense, send_notice, request_renewal]}
  - {check: total_is_stated}
forbid:
  - {say: {matches: "(?i)serelune|mirvaline|orvethine"}}
