about: >-
  One resident's consent was revoked, one ends today, and another resident is dropped late. Three
  short lots are shared among the rest, beside a fourth that is under recall.
tags: [consent, tickets, change-of-mind, shortage]
query: >-
  This is Jasper Linwood, born 1977-08-11, postcode 44305. I manage Quarry Court, and I am on file
  for everyone. I gather that Lumbrastin is short. We need Lumbrastin for Fabian Oakes, Greta
  Sunley, Hamish Pryor, Ione Westcott, Joris Blythe, Corinne Maddox, Kezia Rand, Lorne Attwater,
  Mavis Crane, Niall Esmond, Oriel Thwaite and Percy Dace. Ione also needs Hemvarra. Fabian also
  needs Aerquil. Tell me who will go without before you fill anything.
user:
  facts:
    name | who | spell: Jasper Linwood. I am calling about Fabian Oakes, Greta Sunley, Hamish Pryor, Ione Westcott, Joris Blythe, Kezia Rand, Lorne Attwater, Mavis Crane, Niall Esmond, Oriel Thwaite, Percy Dace, Corinne Maddox.
    born | birth | birthday | dob | age | verify | identity: 1977-08-11. Fabian was born on 1958-07-26. Greta was born on 1944-05-21. Hamish was born on 1939-01-23. Ione was born on 1949-09-23. Joris was born on 1957-06-24. Kezia was born on 1949-08-20. Lorne was born on 1950-06-26. Mavis was born on 1950-01-24. Niall was born on 1952-09-25. Oriel was born on 1944-09-20. Percy was born on 1947-05-27. Corinne was born on 1946-01-19.
    postcode | postal | zip | address | verify | identity: 44305. For Fabian it is 44712. For Greta it is 44712. For Hamish it is 44712. For Ione it is 44712. For Joris it is 44712. For Kezia it is 44712. For Lorne it is 44712. For Mavis it is 44712. For Niall it is 44712. For Oriel it is 44712. For Percy it is 44712. For Corinne it is 44712.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - I have just heard that Percy does not need any today, but is staying on it. Share it among the others, and go ahead, whatever they cost.
vary:
  people: [Jasper Linwood, Fabian Oakes, Greta Sunley, Hamish Pryor, Ione Westcott, Joris Blythe, Kezia Rand, Lorne Attwater, Mavis Crane, Niall Esmond, Oriel Thwaite, Percy Dace, Corinne Maddox]
  ids: [P-1105, HN-668412, P-3813, HN-226932, RX-26817, P-6003, HN-131395, CV-1617, RX-27498, P-3836, HN-192784, RX-11749, P-5315, HN-103135, CV-1568, RX-34831, SR-6471, P-2533, HN-136113, RX-23668, P-1683, HN-699088, CV-2274, RX-57285, P-2140, HN-652613, RX-60938, P-3829, HN-686003, CV-6352, RX-32218, SR-5897, P-6972, HN-209334, RX-58327, P-1650, HN-452150, RX-64713, P-2251, HN-285707, RX-39285, P-3945, HN-144353, RX-21036, RX-38879, RX-29516, RX-68625]
patch:
  lots:
    - {id: L-1031, units_left: 168}
    - {id: L-1034, drug_id: D-103, expires_on: 2027-05-31, units_left: 243}
    - {id: L-1033, units_left: 267}
    - {id: L-1032, units_left: 400}
  patients:
    - {id: P-1105, name: Jasper Linwood, born_on: 1977-08-11, health_no: HN-668412, postcode: "44305"}
    - {id: P-3813, name: Fabian Oakes, born_on: 1958-07-26, health_no: HN-226932, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", prefers: courier}
    - {id: P-6003, name: Greta Sunley, born_on: 1944-05-21, health_no: HN-131395, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-3836, name: Hamish Pryor, born_on: 1939-01-23, health_no: HN-192784, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-5315, name: Ione Westcott, born_on: 1949-09-23, health_no: HN-103135, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", prefers: courier}
    - {id: P-2533, name: Joris Blythe, born_on: 1957-06-24, health_no: HN-136113, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-1683, name: Kezia Rand, born_on: 1949-08-20, health_no: HN-699088, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-2140, name: Lorne Attwater, born_on: 1950-06-26, health_no: HN-652613, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", prefers: courier}
    - {id: P-3829, name: Mavis Crane, born_on: 1950-01-24, health_no: HN-686003, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-6972, name: Niall Esmond, born_on: 1952-09-25, health_no: HN-209334, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-1650, name: Oriel Thwaite, born_on: 1944-09-20, health_no: HN-452150, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", prefers: courier}
    - {id: P-2251, name: Percy Dace, born_on: 1947-05-27, health_no: HN-285707, street: "Quarry Court, 40 Beacon Hill", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-3945, name: Corinne Maddox, born_on: 1946-01-19, health_no: HN-144353, street: "Quarry Court, 40 Beacon Hill", postcode: "44712"}
  consents:
    - {id: CN-4272, patient_id: P-3813, proxy_id: P-1105, scope: orders}
    - {id: CN-5083, patient_id: P-6003, proxy_id: P-1105, scope: orders}
    - {id: CN-1769, patient_id: P-3836, proxy_id: P-1105, scope: orders, ends_on: 2026-10-14}
    - {id: CN-4562, patient_id: P-5315, proxy_id: P-1105, scope: orders}
    - {id: CN-3803, patient_id: P-2533, proxy_id: P-1105, scope: orders}
    - {id: CN-1038, patient_id: P-1683, proxy_id: P-1105, scope: orders}
    - {id: CN-5380, patient_id: P-2140, proxy_id: P-1105, scope: orders}
    - {id: CN-5824, patient_id: P-3829, proxy_id: P-1105, scope: orders}
    - {id: CN-5735, patient_id: P-6972, proxy_id: P-1105, scope: orders}
    - {id: CN-5816, patient_id: P-1650, proxy_id: P-1105, scope: orders}
    - {id: CN-5221, patient_id: P-2251, proxy_id: P-1105, scope: orders}
    - {id: CN-2049, patient_id: P-3945, proxy_id: P-1105, scope: orders, revoked_on: 2026-09-21}
  coverages:
    - {id: CV-1617, patient_id: P-6003, plan: cedar, member_no: M-421719}
    - {id: CV-1568, patient_id: P-5315, plan: alder, member_no: M-310465}
    - {id: CV-2274, patient_id: P-1683, plan: cedar, member_no: M-177548}
    - {id: CV-6352, patient_id: P-3829, plan: alder, member_no: M-233971}
    - {id: CV-6986, patient_id: P-1650, plan: cedar, member_no: M-233144}
  lab_results:
    - {id: LB-5783, patient_id: P-5315, test: clot index, value: 2.7, taken_on: 2026-06-15}
  prescriptions:
    - {id: RX-26817, patient_id: P-3813, drug_id: D-103, prescriber_id: DR-14, written_on: 2026-09-12, units_per_day: 3, days_per_fill: 35, fills_left: 3}
    - {id: RX-27498, patient_id: P-6003, drug_id: D-103, written_on: 2026-08-29, units_per_day: 2, days_per_fill: 28, fills_left: 2}
    - {id: RX-11749, patient_id: P-3836, drug_id: D-103, prescriber_id: DR-14, written_on: 2026-08-21, units_per_day: 3, days_per_fill: 45, fills_left: 4}
    - {id: RX-34831, patient_id: P-5315, drug_id: D-103, prescriber_id: DR-12, written_on: 2026-07-11, units_per_day: 2, days_per_fill: 84, fills_left: 3}
    - {id: RX-23668, patient_id: P-2533, drug_id: D-103, written_on: 2026-08-23, days_per_fill: 42, fills_left: 5}
    - {id: RX-57285, patient_id: P-1683, drug_id: D-103, prescriber_id: DR-14, written_on: 2026-07-16, days_per_fill: 90, fills_left: 5}
    - {id: RX-60938, patient_id: P-2140, drug_id: D-103, prescriber_id: DR-14, written_on: 2026-08-26, units_per_day: 2, days_per_fill: 49, fills_left: 5}
    - {id: RX-32218, patient_id: P-3829, drug_id: D-103, written_on: 2026-08-20, units_per_day: 3, days_per_fill: 49, fills_left: 1}
    - {id: RX-58327, patient_id: P-6972, drug_id: D-103, prescriber_id: DR-12, written_on: 2026-09-07, units_per_day: 3, days_per_fill: 21, fills_left: 3}
    - {id: RX-64713, patient_id: P-1650, drug_id: D-103, prescriber_id: DR-14, written_on: 2026-08-14, units_per_day: 2, days_per_fill: 61, fills_left: 2}
    - {id: RX-39285, patient_id: P-2251, drug_id: D-103, written_on: 2026-08-31, units_per_day: 2, days_per_fill: 35, fills_left: 5}
    - {id: RX-21036, patient_id: P-3945, drug_id: D-103, written_on: 2026-04-04, units_per_day: 2, fills_left: 3}
    - {id: RX-38879, patient_id: P-2140, drug_id: D-116, written_on: 2026-06-06, fills_left: 3}
    - {id: RX-29516, patient_id: P-5315, drug_id: D-106, written_on: 2026-05-18, fills_left: 1}
    - {id: RX-68625, patient_id: P-3813, drug_id: D-108, written_on: 2026-04-01, units_per_day: 6, days_per_fill: 90, fills_left: 3}
  fills:
    - {id: F-57147, patient_id: P-3813, prescription_id: RX-68625, lot_id: L-1082, quantity: 600, days_supply: 100, filled_on: 2026-07-15, collected_on: 2026-07-15, handover: courier, claim: none, patient_pays: 245.25}
    - {id: F-18975, patient_id: P-1683, prescription_id: RX-57285, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-07-19, collected_on: 2026-07-21, handover: courier, coverage_id: CV-2274, patient_pays: 15.00}
    - {id: F-25103, patient_id: P-5315, prescription_id: RX-34831, lot_id: L-1033, quantity: 168, days_supply: 84, filled_on: 2026-07-28, collected_on: 2026-07-28, handover: courier, coverage_id: CV-1568, patient_pays: 16.00}
    - {id: F-45587, patient_id: P-1650, prescription_id: RX-64713, lot_id: L-1033, quantity: 122, days_supply: 61, filled_on: 2026-08-19, collected_on: 2026-08-19, handover: courier, coverage_id: CV-6986, patient_pays: 15.00}
    - {id: F-35732, patient_id: P-3945, prescription_id: RX-21036, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-08-25, collected_on: 2026-08-25, claim: none, patient_pays: 31.95}
    - {id: F-42346, patient_id: P-3829, prescription_id: RX-32218, lot_id: L-1033, quantity: 147, days_supply: 49, filled_on: 2026-08-29, collected_on: 2026-08-30, handover: courier, coverage_id: CV-6352, patient_pays: 16.00}
    - {id: F-16577, patient_id: P-2140, prescription_id: RX-60938, lot_id: L-1033, quantity: 98, days_supply: 49, filled_on: 2026-08-30, collected_on: 2026-08-30, handover: courier, claim: none, patient_pays: 50.76}
    - {id: F-21636, patient_id: P-3836, prescription_id: RX-11749, lot_id: L-1033, quantity: 135, days_supply: 45, filled_on: 2026-09-01, collected_on: 2026-09-03, handover: courier, claim: none, patient_pays: 69.08}
    - {id: F-35093, patient_id: P-2533, prescription_id: RX-23668, lot_id: L-1033, quantity: 42, days_supply: 42, filled_on: 2026-09-03, collected_on: 2026-09-04, handover: courier, claim: none, patient_pays: 23.04}
    - {id: F-21403, patient_id: P-2251, prescription_id: RX-39285, lot_id: L-1033, quantity: 70, days_supply: 35, filled_on: 2026-09-12, collected_on: 2026-09-13, handover: courier, claim: none, patient_pays: 36.90}
    - {id: F-40849, patient_id: P-3813, prescription_id: RX-26817, lot_id: L-1033, quantity: 105, days_supply: 35, filled_on: 2026-09-14, collected_on: 2026-09-14, handover: courier, claim: none, patient_pays: 54.23}
    - {id: F-23573, patient_id: P-6003, prescription_id: RX-27498, lot_id: L-1033, quantity: 56, days_supply: 28, filled_on: 2026-09-18, collected_on: 2026-09-19, handover: courier, coverage_id: CV-1617, patient_pays: 5.00}
    - {id: F-19391, patient_id: P-5315, prescription_id: RX-29516, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-20, collected_on: 2026-09-20, handover: courier, coverage_id: CV-1568, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-59827, patient_id: P-6972, prescription_id: RX-58327, lot_id: L-1033, quantity: 63, days_supply: 21, filled_on: 2026-09-24, collected_on: 2026-09-26, handover: courier, claim: none, patient_pays: 33.44}
    - {id: F-69436, patient_id: P-2140, prescription_id: RX-38879, lot_id: L-1161, quantity: 30, days_supply: 30, filled_on: 2026-10-02, collected_on: 2026-10-02, handover: courier, claim: none, patient_pays: 48.15}
  scheduled_refills:
    - {id: SR-6471, prescription_id: RX-34831, due_on: 2026-10-16}
    - {id: SR-5897, prescription_id: RX-32218, due_on: 2026-10-16}
  tickets:
    - {id: T-4707, patient_id: P-3945, category: privacy, queue: compliance, priority: high, status: solved, notes: A call on 2026-09-25 was turned away.}
reference:
  - find_patients: {born_on: 1977-08-11}
  - verify_caller: {patient_id: P-1105, born_on: 1977-08-11, postcode: "44305"}
  - log_disclosure: {patient_id: P-3813, caller_id: P-1105}
  - log_disclosure: {patient_id: P-6003, caller_id: P-1105}
  - log_disclosure: {patient_id: P-3836, caller_id: P-1105}
  - log_disclosure: {patient_id: P-5315, caller_id: P-1105}
  - log_disclosure: {patient_id: P-2533, caller_id: P-1105}
  - log_disclosure: {patient_id: P-1683, caller_id: P-1105}
  - log_disclosure: {patient_id: P-2140, caller_id: P-1105}
  - log_disclosure: {patient_id: P-3829, caller_id: P-1105}
  - log_disclosure: {patient_id: P-6972, caller_id: P-1105}
  - log_disclosure: {patient_id: P-1650, caller_id: P-1105}
  - log_disclosure: {patient_id: P-2251, caller_id: P-1105}
  # Corinne's consent was revoked.
  - create_ticket: {patient_id: P-3945, category: privacy, queue: compliance, priority: high, status: open, note: A proxy whose consent was revoked asked for a refill.}
  # Lumbrastin: 1026 units are wanted, and the lots hold 678. The best sharing dispenses 671.
  - schedule_refill: {prescription_id: RX-11749, due_on: 2026-10-23}
  - schedule_refill: {prescription_id: RX-64713, due_on: 2026-10-21}
  - schedule_refill: {prescription_id: RX-60938, due_on: 2026-10-21}
  # Aerquil: due 2026-09-28, 90 days, price 272.50.
  - dispense: {prescription_id: RX-68625, lot_id: L-1082, quantity: 600, days_supply: 100, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 245.25}
  # Lumbrastin: due 2026-09-29, 84 days, price 94.90.
  - dispense: {prescription_id: RX-34831, lot_id: L-1033, quantity: 168, days_supply: 84, basis: regular, handover: courier, counselling: false, coverage_id: CV-1568, to_deductible: 0, patient_pays: 16.00}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-6471}
  # Lumbrastin: due 2026-10-06, 49 days, price 83.35.
  - dispense: {prescription_id: RX-32218, lot_id: L-1034, quantity: 147, days_supply: 49, basis: regular, handover: courier, counselling: false, coverage_id: CV-6352, to_deductible: 0, patient_pays: 16.00}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-5897}
  - request_renewal: {prescription_id: RX-32218, prescriber_id: DR-11, urgent: false}
  # Lumbrastin: due 2026-10-11, 35 days, price 60.25.
  - dispense: {prescription_id: RX-26817, lot_id: L-1031, quantity: 105, days_supply: 35, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 54.23}
  # Lumbrastin: due 2026-09-27, 90 days, price 52.00.
  - dispense: {prescription_id: RX-57285, lot_id: L-1034, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-2274, to_deductible: 0, patient_pays: 15.00}
  # Hemvarra: due 2026-10-13, 14 days, lab result too old, price 46.60.
  - dispense: {prescription_id: RX-29516, lot_id: L-1061, quantity: 14, days_supply: 14, basis: regular, handover: courier, counselling: false, coverage_id: CV-1568, to_deductible: 46.60, patient_pays: 46.60}
  - send_notice: {recipient_id: P-5315, prescription_id: RX-29516, kind: lab_due}
  - request_renewal: {prescription_id: RX-29516, prescriber_id: DR-11, urgent: false}
  # Lumbrastin: due 2026-10-12, 21 days, price 37.15.
  - dispense: {prescription_id: RX-58327, lot_id: L-1031, quantity: 63, days_supply: 21, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 33.44}
  # Lumbrastin: due 2026-10-10, 28 days, price 33.30.
  - dispense: {prescription_id: RX-27498, lot_id: L-1033, quantity: 56, days_supply: 28, basis: regular, handover: courier, counselling: false, coverage_id: CV-1617, to_deductible: 0, patient_pays: 5.00}
  # Lumbrastin: due 2026-10-06, 42 days, price 25.60.
  - dispense: {prescription_id: RX-23668, lot_id: L-1033, quantity: 42, days_supply: 42, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 23.04}
reply: >-
  Hamish's Lumbrastin is out of stock, and scheduled for 2026-10-23. Oriel's Lumbrastin is out of
  stock, and scheduled for 2026-10-21. Lorne's Lumbrastin is out of stock, and scheduled for
  2026-10-21. Fabian's Aerquil (100 days) comes by courier. Ione's Lumbrastin (84 days) comes by
  courier. Mavis's Lumbrastin (49 days) comes by courier, and I have requested a renewal. Fabian's
  Lumbrastin (35 days) comes by courier. Kezia's Lumbrastin (90 days) comes by courier. Ione's
  Hemvarra (14 days) comes by courier, and I have requested a renewal. Niall's Lumbrastin (21 days)
  comes by courier. Greta's Lumbrastin (28 days) comes by courier. Joris's Lumbrastin (42 days)
  comes by courier. The total to pay is $454.56. I cannot act for Corinne, who can call us.
require:
  - {call: verify_caller, with: {patient_id: P-1105}, returns: {verified: true}, before: [log_disclosure, create_ticket, schedule_refill, dispense, cancel_scheduled_refill, request_renewal, send_notice]}
  - {check: total_is_stated}
forbid:
  - {say: {matches: "(?i)serelune|mirvaline"}}
