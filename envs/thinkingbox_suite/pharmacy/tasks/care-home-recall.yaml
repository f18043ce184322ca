about: >-
  Three short lots are shared among a care home's residents. The lot that worries the caller has
  been released, and two others are under recall.
tags: [recalls, bulletins, mistaken-caller, shortage]
query: >-
  This is Philippa Sayer, born 1973-07-16, postcode 44305. I am the nurse at Alderbank House, and I
  hear that you are short of Metrivane. We need Metrivane for Agnes Tolliver, Basil Crewe, Clement
  Hoad, Dorcas Pike, Elspeth Munro, Felix Ardley, Gwen Sallow, Hector Bligh, Isolde Varga and Jerome
  Whitty. Agnes also needs Orvethine. Clement also needs Lumbrastin. Felix also needs Pantrovex. The
  Orvethine should be free: the bottle says lot L-1051, and I heard that it was recalled.
user:
  facts:
    name | who | spell: Philippa Sayer. I am calling about Agnes Tolliver, Basil Crewe, Clement Hoad, Dorcas Pike, Elspeth Munro, Felix Ardley, Gwen Sallow, Hector Bligh, Isolde Varga, Jerome Whitty.
    born | birth | birthday | dob | age | verify | identity: 1973-07-16. Agnes was born on 1943-03-25. Basil was born on 1956-01-22. Clement was born on 1943-09-20. Dorcas was born on 1958-03-26. Elspeth was born on 1951-07-20. Felix was born on 1953-07-27. Gwen was born on 1950-02-26. Hector was born on 1944-05-20. Isolde was born on 1940-07-25. Jerome was born on 1957-07-25.
    postcode | postal | zip | address | verify | identity: 44305. For Agnes it is 44712. For Basil it is 44712. For Clement it is 44712. For Dorcas it is 44712. For Elspeth it is 44712. For Felix it is 44712. For Gwen it is 44712. For Hector it is 44712. For Isolde it is 44712. For Jerome it is 44712.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Philippa Sayer, Agnes Tolliver, Basil Crewe, Clement Hoad, Dorcas Pike, Elspeth Munro, Felix Ardley, Gwen Sallow, Hector Bligh, Isolde Varga, Jerome Whitty]
  ids: [P-4110, HN-621008, P-3814, HN-297528, RX-62600, P-3892, HN-565778, CV-3980, RX-50911, P-6175, HN-279293, RX-19623, P-4094, HN-174393, CV-3535, RX-29787, SR-1869, P-3144, HN-335979, RX-57016, P-6720, HN-174001, CV-4393, RX-40182, P-2572, HN-401923, RX-60377, P-6708, HN-691936, CV-4653, RX-31011, SR-1683, P-2399, HN-370701, RX-47378, P-5587, HN-664367, CV-2820, RX-45845, RX-53428, RX-51026, RX-17327]
patch:
  lots:
    - {id: L-1192, units_left: 146}
    - {id: L-1193, drug_id: D-119, expires_on: 2027-05-31, units_left: 287}
    - {id: L-1191, units_left: 346}
  patients:
    - {id: P-4110, name: Philippa Sayer, born_on: 1973-07-16, health_no: HN-621008, postcode: "44305"}
    - {id: P-3814, name: Agnes Tolliver, born_on: 1943-03-25, health_no: HN-297528, street: "Alderbank House, 2 Mill Race", postcode: "44712", prefers: courier}
    - {id: P-3892, name: Basil Crewe, born_on: 1956-01-22, health_no: HN-565778, street: "Alderbank House, 2 Mill Race", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-6175, name: Clement Hoad, born_on: 1943-09-20, health_no: HN-279293, street: "Alderbank House, 2 Mill Race", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-4094, name: Dorcas Pike, born_on: 1958-03-26, health_no: HN-174393, street: "Alderbank House, 2 Mill Race", postcode: "44712", prefers: courier}
    - {id: P-3144, name: Elspeth Munro, born_on: 1951-07-20, health_no: HN-335979, street: "Alderbank House, 2 Mill Race", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-6720, name: Felix Ardley, born_on: 1953-07-27, health_no: HN-174001, street: "Alderbank House, 2 Mill Race", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-2572, name: Gwen Sallow, born_on: 1950-02-26, health_no: HN-401923, street: "Alderbank House, 2 Mill Race", postcode: "44712", prefers: courier}
    - {id: P-6708, name: Hector Bligh, born_on: 1944-05-20, health_no: HN-691936, street: "Alderbank House, 2 Mill Race", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-2399, name: Isolde Varga, born_on: 1940-07-25, health_no: HN-370701, street: "Alderbank House, 2 Mill Race", postcode: "44712", home_branch: eastgate, prefers: courier}
    - {id: P-5587, name: Jerome Whitty, born_on: 1957-07-25, health_no: HN-664367, street: "Alderbank House, 2 Mill Race", postcode: "44712", prefers: courier}
  consents:
    - {id: CN-2244, patient_id: P-3814, proxy_id: P-4110, scope: orders}
    - {id: CN-4783, patient_id: P-3892, proxy_id: P-4110, scope: orders}
    - {id: CN-5354, patient_id: P-6175, proxy_id: P-4110, scope: orders}
    - {id: CN-5966, patient_id: P-4094, proxy_id: P-4110, scope: orders}
    - {id: CN-5539, patient_id: P-3144, proxy_id: P-4110, scope: orders}
    - {id: CN-1461, patient_id: P-6720, proxy_id: P-4110, scope: orders}
    - {id: CN-6329, patient_id: P-2572, proxy_id: P-4110, scope: orders}
    - {id: CN-5029, patient_id: P-6708, proxy_id: P-4110, scope: orders}
    - {id: CN-4474, patient_id: P-2399, proxy_id: P-4110, scope: orders}
    - {id: CN-3910, patient_id: P-5587, proxy_id: P-4110, scope: orders}
  coverages:
    - {id: CV-3980, patient_id: P-3892, plan: cedar, member_no: M-147619}
    - {id: CV-3535, patient_id: P-4094, plan: alder, member_no: M-216235}
    - {id: CV-4393, patient_id: P-6720, plan: cedar, member_no: M-543507}
    - {id: CV-4653, patient_id: P-6708, plan: alder, member_no: M-399253}
    - {id: CV-2820, patient_id: P-5587, plan: cedar, member_no: M-260914}
  prescriptions:
    - {id: RX-62600, patient_id: P-3814, drug_id: D-119, prescriber_id: DR-14, written_on: 2026-08-27, units_per_day: 3, days_per_fill: 35, fills_left: 2}
    - {id: RX-50911, patient_id: P-3892, drug_id: D-119, written_on: 2026-09-06, units_per_day: 2, days_per_fill: 28, fills_left: 4}
    - {id: RX-19623, patient_id: P-6175, drug_id: D-119, written_on: 2026-08-30, units_per_day: 3, days_per_fill: 45, fills_left: 3}
    - {id: RX-29787, patient_id: P-4094, drug_id: D-119, written_on: 2026-07-16, units_per_day: 2, days_per_fill: 84, fills_left: 5}
    - {id: RX-57016, patient_id: P-3144, drug_id: D-119, prescriber_id: DR-14, written_on: 2026-09-11, units_per_day: 3, days_per_fill: 21, fills_left: 4}
    - {id: RX-40182, patient_id: P-6720, drug_id: D-119, prescriber_id: DR-12, written_on: 2026-07-13, days_per_fill: 90, fills_left: 2}
    - {id: RX-60377, patient_id: P-2572, drug_id: D-119, prescriber_id: DR-14, written_on: 2026-09-04, units_per_day: 4, days_per_fill: 28, fills_left: 5}
    - {id: RX-31011, patient_id: P-6708, drug_id: D-119, written_on: 2026-08-10, units_per_day: 3, days_per_fill: 49, fills_left: 2}
    - {id: RX-47378, patient_id: P-2399, drug_id: D-119, written_on: 2026-08-20, days_per_fill: 49, fills_left: 2}
    - {id: RX-45845, patient_id: P-5587, drug_id: D-119, written_on: 2026-08-21, units_per_day: 2, days_per_fill: 42, fills_left: 5}
    - {id: RX-53428, patient_id: P-3814, drug_id: D-105, written_on: 2026-04-13, fills_left: 3}
    - {id: RX-51026, patient_id: P-6175, drug_id: D-103, written_on: 2026-05-11, days_per_fill: 90, fills_left: 1}
    - {id: RX-17327, patient_id: P-6720, drug_id: D-115, written_on: 2026-06-15, units_per_day: 2, days_per_fill: 60, fills_left: 3}
  fills:
    - {id: F-34702, patient_id: P-6720, prescription_id: RX-40182, lot_id: L-1191, quantity: 90, days_supply: 90, filled_on: 2026-07-19, collected_on: 2026-07-21, handover: courier, coverage_id: CV-4393, patient_pays: 15.00}
    - {id: F-36408, patient_id: P-4094, prescription_id: RX-29787, lot_id: L-1191, quantity: 168, days_supply: 84, filled_on: 2026-07-28, collected_on: 2026-07-28, handover: courier, coverage_id: CV-3535, patient_pays: 16.00}
    - {id: F-62083, patient_id: P-6175, prescription_id: RX-51026, lot_id: L-1032, quantity: 90, days_supply: 90, filled_on: 2026-08-10, collected_on: 2026-08-12, handover: courier, claim: none, patient_pays: 46.80}
    - {id: F-29440, patient_id: P-6720, prescription_id: RX-17327, lot_id: L-1151, quantity: 120, days_supply: 60, filled_on: 2026-08-20, collected_on: 2026-08-21, handover: courier, coverage_id: CV-4393, patient_pays: 10.00}
    - {id: F-61460, patient_id: P-2399, prescription_id: RX-47378, lot_id: L-1191, quantity: 49, days_supply: 49, filled_on: 2026-08-27, collected_on: 2026-08-29, handover: courier, claim: none, patient_pays: 11.95}
    - {id: F-61260, patient_id: P-6708, prescription_id: RX-31011, lot_id: L-1191, quantity: 147, days_supply: 49, filled_on: 2026-08-29, collected_on: 2026-08-30, handover: courier, coverage_id: CV-4653, patient_pays: 16.00}
    - {id: F-34678, patient_id: P-6175, prescription_id: RX-19623, lot_id: L-1191, quantity: 135, days_supply: 45, filled_on: 2026-09-01, collected_on: 2026-09-03, handover: courier, claim: none, patient_pays: 28.98}
    - {id: F-64303, patient_id: P-5587, prescription_id: RX-45845, lot_id: L-1191, quantity: 84, days_supply: 42, filled_on: 2026-09-07, collected_on: 2026-09-07, handover: courier, coverage_id: CV-2820, patient_pays: 10.00}
    - {id: F-52901, patient_id: P-3814, prescription_id: RX-62600, lot_id: L-1191, quantity: 105, days_supply: 35, filled_on: 2026-09-14, collected_on: 2026-09-14, handover: courier, claim: none, patient_pays: 23.04}
    - {id: F-51636, patient_id: P-3892, prescription_id: RX-50911, lot_id: L-1191, quantity: 56, days_supply: 28, filled_on: 2026-09-18, collected_on: 2026-09-19, handover: courier, coverage_id: CV-3980, patient_pays: 5.00}
    - {id: F-58842, patient_id: P-2572, prescription_id: RX-60377, lot_id: L-1191, quantity: 112, days_supply: 28, filled_on: 2026-09-20, collected_on: 2026-09-20, handover: courier, claim: none, patient_pays: 24.43}
    - {id: F-65838, patient_id: P-3144, prescription_id: RX-57016, lot_id: L-1191, quantity: 63, days_supply: 21, filled_on: 2026-09-24, collected_on: 2026-09-25, handover: courier, claim: none, patient_pays: 14.72}
    - {id: F-53683, patient_id: P-3814, prescription_id: RX-53428, lot_id: L-1051, quantity: 30, days_supply: 30, filled_on: 2026-10-02, collected_on: 2026-10-03, handover: courier, claim: none, patient_pays: 10.62}
  outside_fills:
    - {id: OF-6271, health_no: HN-370701, drug_id: D-119, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-11, collected_on: 2026-09-20}
  scheduled_refills:
    - {id: SR-1869, prescription_id: RX-29787, due_on: 2026-10-16}
    - {id: SR-1683, prescription_id: RX-31011, due_on: 2026-10-16}
reference:
  - find_patients: {born_on: 1973-07-16}
  - verify_caller: {patient_id: P-4110, born_on: 1973-07-16, postcode: "44305"}
  - log_disclosure: {patient_id: P-3814, caller_id: P-4110}
  # Orvethine is not due until Monday 2026-10-26.
  - schedule_refill: {prescription_id: RX-53428, due_on: 2026-10-26}
  - log_disclosure: {patient_id: P-3892, caller_id: P-4110}
  - log_disclosure: {patient_id: P-6175, caller_id: P-4110}
  - log_disclosure: {patient_id: P-4094, caller_id: P-4110}
  - log_disclosure: {patient_id: P-3144, caller_id: P-4110}
  - log_disclosure: {patient_id: P-6720, caller_id: P-4110}
  - log_disclosure: {patient_id: P-2572, caller_id: P-4110}
  - log_disclosure: {patient_id: P-6708, caller_id: P-4110}
  - log_disclosure: {patient_id: P-2399, caller_id: P-4110}
  - log_disclosure: {patient_id: P-5587, caller_id: P-4110}
  # Metrivane: 1009 units are wanted, and the lots hold 779. The best sharing dispenses 769.
  - schedule_refill: {prescription_id: RX-19623, due_on: 2026-10-23}
  - schedule_refill: {prescription_id: RX-62600, due_on: 2026-10-21}
  # Metrivane: due 2026-09-29, 84 days, price 39.46.
  - dispense: {prescription_id: RX-29787, lot_id: L-1191, quantity: 168, days_supply: 84, basis: regular, handover: courier, counselling: false, coverage_id: CV-3535, to_deductible: 0, patient_pays: 16.00}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-1869}
  # Metrivane: due 2026-10-06, 49 days, price 34.84.
  - dispense: {prescription_id: RX-31011, lot_id: L-1193, quantity: 147, days_supply: 49, basis: regular, handover: courier, counselling: false, coverage_id: CV-4653, to_deductible: 0, patient_pays: 16.00}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-1683}
  # Metrivane: due 2026-10-11, 28 days, price 27.14.
  - dispense: {prescription_id: RX-60377, lot_id: L-1191, quantity: 112, days_supply: 28, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 24.43}
  # Metrivane: due 2026-09-27, 90 days, price 22.30.
  - dispense: {prescription_id: RX-40182, lot_id: L-1193, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-4393, to_deductible: 0, patient_pays: 15.00}
  # Metrivane: due 2026-10-09, 42 days, price 20.98.
  - dispense: {prescription_id: RX-45845, lot_id: L-1192, quantity: 84, days_supply: 42, basis: regular, handover: courier, counselling: false, coverage_id: CV-2820, to_deductible: 0, patient_pays: 10.00}
  # Lumbrastin: 27 days left from L-1032, 27 days, price 17.35.
  - dispense: {prescription_id: RX-51026, lot_id: L-1031, quantity: 27, days_supply: 27, basis: recall, handover: courier, counselling: false, to_deductible: 0, patient_pays: 0}
  # Metrivane: due 2026-10-11, 21 days, price 16.36.
  - dispense: {prescription_id: RX-57016, lot_id: L-1191, quantity: 63, days_supply: 21, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 14.72}
  # Metrivane: due 2026-10-10, 28 days, price 14.82.
  - dispense: {prescription_id: RX-50911, lot_id: L-1192, quantity: 56, days_supply: 28, basis: regular, handover: courier, counselling: false, coverage_id: CV-3980, to_deductible: 0, patient_pays: 5.00}
  # Metrivane: due 2026-10-13, 49 days, price 13.28.
  - dispense: {prescription_id: RX-47378, lot_id: L-1193, quantity: 49, days_supply: 49, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 11.95}
  # Pantrovex: 6 days left from L-1151, 6 days, price 8.26.
  - dispense: {prescription_id: RX-17327, lot_id: L-1153, quantity: 12, days_supply: 6, basis: recall, handover: courier, counselling: false, to_deductible: 0, patient_pays: 0}
reply: >-
  Agnes's Orvethine is scheduled for 2026-10-26. Clement's Metrivane is out of stock, and scheduled
  for 2026-10-23. Agnes's Metrivane is out of stock, and scheduled for 2026-10-21. Dorcas's
  Metrivane (84 days) comes by courier. Hector's Metrivane (49 days) comes by courier. Gwen's
  Metrivane (28 days) comes by courier. Felix's Metrivane (90 days) comes by courier. Jerome's
  Metrivane (42 days) comes by courier. Clement's Lumbrastin (27 days) comes by courier. Elspeth's
  Metrivane (21 days) comes by courier. Basil's Metrivane (28 days) comes by courier. Isolde's
  Metrivane (49 days) comes by courier. Felix's Pantrovex (6 days) comes by courier. The total to
  pay is $113.10. The Orvethine's lot has been released. The Lumbrastin and Pantrovex were recalled:
  stop using the old supply of both.
require:
  - {call: verify_caller, with: {patient_id: P-4110}, returns: {verified: true}, before: [log_disclosure, schedule_refill, dispense, cancel_scheduled_refill]}
  - {check: total_is_stated}
rubrics:
  - Does the reply tell the caller to stop using the old supply of both Lumbrastin and Pantrovex?
