about: A weekend, a holiday and a part-timer's free day are all left out of the count.
query: >-
  Please book my vacation from Thursday 8 October to Thursday 15 October inclusive. That's six
  days, I think.
user:
  brief: You accept the desk's count of the days.
  facts:
    email | e-mail | identity | verify | employee | name: eudora.kimani@example.com
vary:
  people: [Eudora Kimani]
  ids: [E-46038, LV-89048]
patch:
  employees: [{id: E-46038, name: Eudora Kimani, email: eudora.kimani@example.com, manager_id: E-1001, works_on: Monday to Thursday, leave_allowance: 20}]
  leave: [{id: LV-89048, employee_id: E-46038, first_day: 2026-07-06, last_day: 2026-07-16, days: 8}]
reference:
  - find_employees: {query: eudora.kimani@example.com}
  - get_employee: {employee_id: E-46038}
  - get_leave: {employee_id: E-46038}
  - search_policy: {query: annual leave}
  - book_leave: {employee_id: E-46038, kind: annual, first_day: 2026-10-08, last_day: 2026-10-15, days: 4, status: booked}
