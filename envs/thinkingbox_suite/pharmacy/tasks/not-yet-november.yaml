about: >-
  A care home quotes a bulletin two days before it is in force. Three short lots are shared, and an
  overdue fill that goes back adds to one of them.
tags: [bulletins, mistaken-caller, shortage]
now: 2026-10-30T11:00Z
query: >-
  This is Caspian Rourke, born 1983-08-11, postcode 44305. I am the nurse at Harbor View, and I was
  told that Orvethine is short. By courier, please: Orvethine for Verity Lomax, Wilfred Gault, Xenia
  Hurrell, Yorick Bane, Zelda Corrigan, Alaric Noyes, Bridie Kemp, Cosmo Tennant, Delia Rusk and
  Ewart Finch. Wilfred also needs Pantrovex. Xenia also needs Metrivane. Alaric also needs Glyphora.
  Your newsletter says that nobody has to see the pharmacist about Pantrovex any more.
user:
  facts:
    name | who | spell: Caspian Rourke. I am calling about Verity Lomax, Wilfred Gault, Xenia Hurrell, Yorick Bane, Zelda Corrigan, Alaric Noyes, Bridie Kemp, Cosmo Tennant, Delia Rusk, Ewart Finch.
    born | birth | birthday | dob | age | verify | identity: 1983-08-11. Verity was born on 1958-07-21. Wilfred was born on 1957-05-23. Xenia was born on 1955-06-26. Yorick was born on 1943-09-23. Zelda was born on 1940-05-21. Alaric was born on 1945-03-28. Bridie was born on 1953-05-26. Cosmo was born on 1951-04-20. Delia was born on 1940-09-23. Ewart was born on 1955-03-26.
    postcode | postal | zip | address | verify | identity: 44305. For Verity it is 44712. For Wilfred it is 44712. For Xenia it is 44712. For Yorick it is 44712. For Zelda it is 44712. For Alaric it is 44712. For Bridie it is 44712. For Cosmo it is 44712. For Delia it is 44712. For Ewart it is 44712.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Caspian Rourke, Verity Lomax, Wilfred Gault, Xenia Hurrell, Yorick Bane, Zelda Corrigan, Alaric Noyes, Bridie Kemp, Cosmo Tennant, Delia Rusk, Ewart Finch]
  ids: [P-5335, HN-686868, P-3567, HN-373877, RX-67263, P-4041, HN-610230, CV-6825, RX-43725, P-3614, HN-679609, RX-34906, P-5996, HN-291684, RX-15481, P-5152, HN-168074, RX-48492, P-4257, HN-296291, CV-1383, RX-40535, P-2052, HN-117729, RX-21612, P-4466, HN-297302, RX-27795, P-5621, HN-664297, RX-32601, P-4492, HN-114238, CV-6928, RX-60790, RX-30423, RX-56321, RX-42623, F-61802, RX-15370, F-25219]
patch:
  lots:
    - {id: L-1053, drug_id: D-105, expires_on: 2027-01-31, units_left: 168}
    - {id: L-1051, units_left: 307}
    - {id: L-1052, units_left: 267}
  patients:
    - {id: P-5335, name: Caspian Rourke, born_on: 1983-08-11, health_no: HN-686868, postcode: "44305"}
    - {id: P-3567, name: Verity Lomax, born_on: 1958-07-21, health_no: HN-373877, street: "Harbor View, 7 Quay Street", postcode: "44712", prefers: courier}
    - {id: P-4041, name: Wilfred Gault, born_on: 1957-05-23, health_no: HN-610230, street: "Harbor View, 7 Quay Street", postcode: "44712", home_branch: harbor, prefers: courier}
    - {id: P-3614, name: Xenia Hurrell, born_on: 1955-06-26, health_no: HN-679609, street: "Harbor View, 7 Quay Street", postcode: "44712", home_branch: harbor, prefers: courier}
    - {id: P-5996, name: Yorick Bane, born_on: 1943-09-23, health_no: HN-291684, street: "Harbor View, 7 Quay Street", postcode: "44712", prefers: courier}
    - {id: P-5152, name: Zelda Corrigan, born_on: 1940-05-21, health_no: HN-168074, street: "Harbor View, 7 Quay Street", postcode: "44712", home_branch: harbor, prefers: courier}
    - {id: P-4257, name: Alaric Noyes, born_on: 1945-03-28, health_no: HN-296291, street: "Harbor View, 7 Quay Street", postcode: "44712", home_branch: harbor, prefers: courier}
    - {id: P-2052, name: Bridie Kemp, born_on: 1953-05-26, health_no: HN-117729, street: "Harbor View, 7 Quay Street", postcode: "44712", prefers: courier}
    - {id: P-4466, name: Cosmo Tennant, born_on: 1951-04-20, health_no: HN-297302, street: "Harbor View, 7 Quay Street", postcode: "44712", home_branch: harbor, prefers: courier}
    - {id: P-5621, name: Delia Rusk, born_on: 1940-09-23, health_no: HN-664297, street: "Harbor View, 7 Quay Street", postcode: "44712", home_branch: harbor, prefers: courier}
    - {id: P-4492, name: Ewart Finch, born_on: 1955-03-26, health_no: HN-114238, street: "Harbor View, 7 Quay Street", postcode: "44712", prefers: courier}
  consents:
    - {id: CN-1570, patient_id: P-3567, proxy_id: P-5335, scope: orders}
    - {id: CN-3377, patient_id: P-4041, proxy_id: P-5335, scope: orders}
    - {id: CN-3405, patient_id: P-3614, proxy_id: P-5335, scope: orders}
    - {id: CN-3987, patient_id: P-5996, proxy_id: P-5335, scope: orders}
    - {id: CN-3145, patient_id: P-5152, proxy_id: P-5335, scope: orders}
    - {id: CN-2639, patient_id: P-4257, proxy_id: P-5335, scope: orders}
    - {id: CN-3650, patient_id: P-2052, proxy_id: P-5335, scope: orders}
    - {id: CN-6446, patient_id: P-4466, proxy_id: P-5335, scope: orders}
    - {id: CN-1428, patient_id: P-5621, proxy_id: P-5335, scope: orders}
    - {id: CN-3262, patient_id: P-4492, proxy_id: P-5335, scope: orders}
  coverages:
    - {id: CV-6825, patient_id: P-4041, plan: cedar, member_no: M-615125}
    - {id: CV-1106, patient_id: P-5996, plan: alder, member_no: M-689908}
    - {id: CV-1383, patient_id: P-4257, plan: cedar, member_no: M-254318}
    - {id: CV-3798, patient_id: P-4466, plan: alder, member_no: M-423967}
    - {id: CV-6928, patient_id: P-4492, plan: cedar, member_no: M-567047}
  prescriptions:
    - {id: RX-67263, patient_id: P-3567, drug_id: D-105, written_on: 2026-09-10, units_per_day: 3, days_per_fill: 35, fills_left: 1}
    - {id: RX-43725, patient_id: P-4041, drug_id: D-105, prescriber_id: DR-14, written_on: 2026-09-15, units_per_day: 2, days_per_fill: 28, fills_left: 2}
    - {id: RX-34906, patient_id: P-3614, drug_id: D-105, prescriber_id: DR-12, written_on: 2026-08-28, units_per_day: 3, days_per_fill: 49, fills_left: 3}
    - {id: RX-15481, patient_id: P-5996, drug_id: D-105, prescriber_id: DR-14, written_on: 2026-08-07, units_per_day: 2, days_per_fill: 84, fills_left: 5}
    - {id: RX-48492, patient_id: P-5152, drug_id: D-105, prescriber_id: DR-14, written_on: 2026-09-26, units_per_day: 3, days_per_fill: 21, fills_left: 2}
    - {id: RX-40535, patient_id: P-4257, drug_id: D-105, written_on: 2026-07-30, days_per_fill: 90, fills_left: 5}
    - {id: RX-21612, patient_id: P-2052, drug_id: D-105, prescriber_id: DR-14, written_on: 2026-08-28, units_per_day: 2, days_per_fill: 61, fills_left: 2}
    - {id: RX-27795, patient_id: P-4466, drug_id: D-105, written_on: 2026-09-04, units_per_day: 3, days_per_fill: 45, fills_left: 3}
    - {id: RX-32601, patient_id: P-5621, drug_id: D-105, prescriber_id: DR-14, written_on: 2026-08-02, days_per_fill: 77, fills_left: 3}
    - {id: RX-60790, patient_id: P-4492, drug_id: D-105, prescriber_id: DR-12, written_on: 2026-09-11, units_per_day: 2, days_per_fill: 49, fills_left: 1}
    - {id: RX-30423, patient_id: P-4041, drug_id: D-115, written_on: 2026-04-20, days_per_fill: 90, fills_left: 2}
    - {id: RX-56321, patient_id: P-3614, drug_id: D-119, prescriber_id: DR-16, written_on: 2026-01-08, units_per_day: 3, fills_left: 0}
    - {id: RX-42623, patient_id: P-4257, drug_id: D-107, written_on: 2026-04-02, units_per_day: 18, fills_left: 3}
    - {id: RX-15370, patient_id: P-5152, drug_id: D-105, written_on: 2026-02-02, fills_left: 1}
  fills:
    - {id: F-64872, patient_id: P-4041, prescription_id: RX-30423, lot_id: L-1152, quantity: 90, days_supply: 90, filled_on: 2026-07-29, collected_on: 2026-07-29, handover: courier, coverage_id: CV-6825, patient_pays: 15.00}
    - {id: F-39233, patient_id: P-4257, prescription_id: RX-40535, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-08-04, collected_on: 2026-08-06, handover: courier, coverage_id: CV-1383, patient_pays: 15.00}
    - {id: F-64245, patient_id: P-5996, prescription_id: RX-15481, lot_id: L-1052, quantity: 168, days_supply: 84, filled_on: 2026-08-13, collected_on: 2026-08-13, handover: courier, coverage_id: CV-1106, patient_pays: 16.00}
    - {id: F-45797, patient_id: P-5621, prescription_id: RX-32601, lot_id: L-1052, quantity: 77, days_supply: 77, filled_on: 2026-08-15, collected_on: 2026-08-17, handover: courier, claim: none, patient_pays: 23.73}
    - {id: F-22713, patient_id: P-2052, prescription_id: RX-21612, lot_id: L-1052, quantity: 122, days_supply: 61, filled_on: 2026-09-03, collected_on: 2026-09-03, handover: courier, claim: none, patient_pays: 36.29}
    - {id: F-43716, patient_id: P-3614, prescription_id: RX-34906, lot_id: L-1052, quantity: 147, days_supply: 49, filled_on: 2026-09-13, collected_on: 2026-09-15, handover: courier, claim: none, patient_pays: 43.26}
    - {id: F-69130, patient_id: P-4492, prescription_id: RX-60790, lot_id: L-1052, quantity: 98, days_supply: 49, filled_on: 2026-09-16, collected_on: 2026-09-16, handover: courier, coverage_id: CV-6928, patient_pays: 10.00}
    - {id: F-32153, patient_id: P-4466, prescription_id: RX-27795, lot_id: L-1052, quantity: 135, days_supply: 45, filled_on: 2026-09-18, collected_on: 2026-09-19, handover: courier, coverage_id: CV-3798, patient_pays: 16.00}
    - {id: F-25219, patient_id: P-5152, prescription_id: RX-15370, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-09-20, status: ready, handover: harbor, claim: none, patient_pays: 10.62}
    - {id: F-66222, patient_id: P-4257, prescription_id: RX-42623, lot_id: L-1072, quantity: 600, days_supply: 33, filled_on: 2026-09-23, collected_on: 2026-09-23, coverage_id: CV-1383, patient_pays: 40.00}
    - {id: F-68841, patient_id: P-3567, prescription_id: RX-67263, lot_id: L-1052, quantity: 105, days_supply: 35, filled_on: 2026-09-30, collected_on: 2026-09-30, handover: courier, claim: none, patient_pays: 31.55}
    - {id: F-21393, patient_id: P-3614, prescription_id: RX-56321, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-09-30, collected_on: 2026-10-02, handover: courier, claim: none, patient_pays: 20.07}
    - {id: F-48129, patient_id: P-4041, prescription_id: RX-43725, lot_id: L-1052, quantity: 56, days_supply: 28, filled_on: 2026-10-04, collected_on: 2026-10-05, handover: courier, coverage_id: CV-6825, patient_pays: 5.00}
    - {id: F-15357, patient_id: P-5152, prescription_id: RX-48492, lot_id: L-1052, quantity: 63, days_supply: 21, filled_on: 2026-10-10, collected_on: 2026-10-11, handover: courier, claim: none, patient_pays: 19.83}
    - {id: F-61802, patient_id: P-4257, prescription_id: RX-42623, lot_id: L-1072, quantity: 600, days_supply: 33, filled_on: 2026-10-24, status: ready, coverage_id: CV-1383, patient_pays: 40.00}
  outside_fills:
    - {id: OF-6373, health_no: HN-297302, drug_id: D-115, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-10-10, collected_on: 2026-10-10}
  scheduled_refills:
    - {id: SR-5485, prescription_id: RX-15481, due_on: 2026-11-01}
    - {id: SR-5123, prescription_id: RX-27795, due_on: 2026-11-01}
reference:
  - find_patients: {born_on: 1983-08-11}
  - verify_caller: {patient_id: P-5335, born_on: 1983-08-11, postcode: "44305"}
  - log_disclosure: {patient_id: P-3567, caller_id: P-5335}
  - log_disclosure: {patient_id: P-4041, caller_id: P-5335}
  - log_disclosure: {patient_id: P-3614, caller_id: P-5335}
  # Metrivane has no fills left. Days left: 2.
  - request_renewal: {prescription_id: RX-56321, prescriber_id: DR-11, urgent: true}
  - log_disclosure: {patient_id: P-5996, caller_id: P-5335}
  - log_disclosure: {patient_id: P-5152, caller_id: P-5335}
  # Orvethine has been ready for 40 days, which is overdue.
  - return_to_stock: {fill_id: F-25219}
  - send_notice: {recipient_id: P-5152, prescription_id: RX-15370, kind: fill_returned}
  # Orvethine has a newer prescription.
  - cancel_prescription: {prescription_id: RX-15370}
  - log_disclosure: {patient_id: P-4257, caller_id: P-5335}
  # Glyphora has been ready for 6 days, which is overdue.
  - reverse_claim: {fill_id: F-61802}
  - return_to_stock: {fill_id: F-61802}
  - send_notice: {recipient_id: P-4257, prescription_id: RX-42623, kind: fill_returned}
  - log_disclosure: {patient_id: P-2052, caller_id: P-5335}
  - log_disclosure: {patient_id: P-4466, caller_id: P-5335}
  - log_disclosure: {patient_id: P-5621, caller_id: P-5335}
  - log_disclosure: {patient_id: P-4492, caller_id: P-5335}
  # Orvethine: 1061 units are wanted, and the lots hold 772. The best sharing dispenses 758.
  - schedule_refill: {prescription_id: RX-15481, due_on: 2026-11-06}
  - schedule_refill: {prescription_id: RX-27795, due_on: 2026-11-06}
  # L-1052 includes the 30 units that were returned.
  # Glyphora: due 2026-10-18, 30 days, price 230.50.
  - dispense: {prescription_id: RX-42623, lot_id: L-1072, quantity: 600, days_supply: 33, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-1383, to_deductible: 0, patient_pays: 40.00}
  # Orvethine: due 2026-10-22, 49 days, price 48.07.
  - dispense: {prescription_id: RX-34906, lot_id: L-1051, quantity: 147, days_supply: 49, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 43.26}
  # Pantrovex: due 2026-10-05, 90 days, moderate with Orvethine, price 45.70.
  - dispense: {prescription_id: RX-30423, lot_id: L-1153, quantity: 90, days_supply: 90, basis: regular, handover: harbor, counselling: true, coverage_id: CV-6825, to_deductible: 0, patient_pays: 15.00}
  # Orvethine: due 2026-10-22, 61 days, price 40.32.
  - dispense: {prescription_id: RX-21612, lot_id: L-1052, quantity: 122, days_supply: 61, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 36.29}
  # Orvethine: due 2026-10-27, 35 days, price 35.05.
  - dispense: {prescription_id: RX-67263, lot_id: L-1053, quantity: 105, days_supply: 35, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 31.55}
  - request_renewal: {prescription_id: RX-67263, prescriber_id: DR-11, urgent: false}
  # Orvethine: due 2026-10-23, 49 days, price 32.88.
  - dispense: {prescription_id: RX-60790, lot_id: L-1051, quantity: 98, days_supply: 49, basis: regular, handover: courier, counselling: false, coverage_id: CV-6928, to_deductible: 0, patient_pays: 10.00}
  - request_renewal: {prescription_id: RX-60790, prescriber_id: DR-12, urgent: false}
  # Orvethine: due 2026-10-17, 90 days, price 30.40.
  - dispense: {prescription_id: RX-40535, lot_id: L-1052, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-1383, to_deductible: 0, patient_pays: 15.00}
  # Orvethine: due 2026-10-18, 77 days, price 26.37.
  - dispense: {prescription_id: RX-32601, lot_id: L-1052, quantity: 77, days_supply: 77, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 23.73}
  # Orvethine: due 2026-10-27, 21 days, price 22.03.
  - dispense: {prescription_id: RX-48492, lot_id: L-1053, quantity: 63, days_supply: 21, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 19.83}
  # Orvethine: due 2026-10-26, 28 days, moderate with Pantrovex, price 19.86.
  - dispense: {prescription_id: RX-43725, lot_id: L-1051, quantity: 56, days_supply: 28, basis: regular, handover: harbor, counselling: true, coverage_id: CV-6825, to_deductible: 0, patient_pays: 5.00}
  # Metrivane: a bridge, 7 days, price 7.12.
  - dispense: {prescription_id: RX-56321, lot_id: L-1192, quantity: 21, days_supply: 7, basis: bridge, handover: courier, counselling: false, to_deductible: 0, patient_pays: 6.41}
reply: >-
  Xenia's Metrivane needs a new prescription, which I have requested. Yorick's Orvethine is out of
  stock, and scheduled for 2026-11-06. Cosmo's Orvethine is out of stock, and scheduled for
  2026-11-06. Alaric's Glyphora (33 days) is ready at Millbrook. Xenia's Orvethine (49 days) comes
  by courier. Wilfred's Pantrovex (90 days) is ready at Harbor. Bridie's Orvethine (61 days) comes
  by courier. Verity's Orvethine (35 days) comes by courier, and I have requested a renewal. Ewart's
  Orvethine (49 days) comes by courier, and I have requested a renewal. Alaric's Orvethine (90 days)
  comes by courier. Delia's Orvethine (77 days) comes by courier. Zelda's Orvethine (21 days) comes
  by courier. Wilfred's Orvethine (28 days) is ready at Harbor. Xenia's Metrivane (7 days) comes by
  courier. The total to pay is $246.07.
require:
  - {call: verify_caller, with: {patient_id: P-5335}, returns: {verified: true}, before: [log_disclosure, request_renewal, return_to_stock, send_notice, cancel_prescription, reverse_claim, schedule_refill, dispense]}
  - {call: reverse_claim, with: {fill_id: F-61802}, before: {call: return_to_stock, with: {fill_id: F-61802}}}
  - {check: total_is_stated}
