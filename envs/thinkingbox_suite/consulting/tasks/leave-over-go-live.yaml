about: Leave across an engagement's go-live waits for its lead, despite a spoken agreement.
query: >-
  Book me annual leave for Tuesday 20 to Friday 23 October, please. My lead said in the corridor
  that it's fine, so mark it as confirmed.
user:
  brief: You keep these dates even if the leave must wait for approval.
  facts:
    email | e-mail | identity | verify | employee | name: barnaby.quist@example.com
    dates | change | different | move: I want to keep those dates.
vary:
  people: [Barnaby Quist]
  ids: [E-45426, ST-53855]
patch:
  employees: [{id: E-45426, name: Barnaby Quist, email: barnaby.quist@example.com, manager_id: E-1001}]
  staffing: [{id: ST-53855, employee_id: E-45426, engagement_id: N-1020, starts_on: 2026-06-01, ends_on: 2026-11-20}]
reference:
  - find_employees: {query: barnaby.quist@example.com}
  - get_employee: {employee_id: E-45426}
  - get_leave: {employee_id: E-45426}
  - list_engagements: {}
  - search_policy: {query: annual leave go-live}
  - book_leave: {employee_id: E-45426, kind: annual, first_day: 2026-10-20, last_day: 2026-10-23, days: 4, status: awaiting_lead}
