vary:
  people: [Leopold Brandt]
  ids: [P-7001, HN-700100, RX-70010]
  values:
    born: [1949-08-02, 1983-01-27, 1996-12-09]
    drug: [D-101, D-103, D-115]
patch:
  patients: [{id: P-7001, name: Leopold Brandt, born_on: $born, health_no: HN-700100, street: 3 Foundry Row, postcode: "44870"}]
  prescriptions: [{id: RX-70010, patient_id: P-7001, drug_id: $drug, written_on: 2026-09-02, fills_left: 4}]
