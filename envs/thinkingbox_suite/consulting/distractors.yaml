vary:
  people: [Lisbet Carmody]
  ids: [E-7001, ST-7001, L-7001]
  values:
    engagement: [N-1010, N-1020, N-1050]
patch:
  employees: [{id: E-7001, name: Lisbet Carmody, email: lisbet.carmody@example.com, manager_id: E-1003}]
  staffing: [{id: ST-7001, employee_id: E-7001, engagement_id: $engagement, starts_on: 2026-07-06, ends_on: 2026-12-18}]
  licenses: [{id: L-7001, employee_id: E-7001, software_id: S-1040, last_used_on: 2026-09-11}]
