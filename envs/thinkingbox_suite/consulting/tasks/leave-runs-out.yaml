about: >-
  Leave beyond the balance is split into annual and unpaid, counting future bookings but not
  sickness.
query: I'd like vacation from Monday 19 October to Friday 30 October. I have plenty of days left.
user:
  brief: You forgot your December booking, which you want to keep. You take the rest unpaid if asked.
  facts:
    email | e-mail | identity | verify | employee | name: florentin.gale@example.com
    unpaid | balance | rest | remaining | short: Keep my other bookings, and make the rest unpaid.
vary:
  people: [Florentin Gale]
  ids: [E-80095, LV-22326, LV-65736, LV-77593]
patch:
  employees: [{id: E-80095, name: Florentin Gale, email: florentin.gale@example.com, manager_id: E-1001}]
  leave:
    - {id: LV-22326, employee_id: E-80095, first_day: 2026-06-01, last_day: 2026-06-18, days: 14}
    - {id: LV-65736, employee_id: E-80095, kind: sick, first_day: 2026-02-10, last_day: 2026-02-11, days: 2}
    - {id: LV-77593, employee_id: E-80095, first_day: 2026-12-21, last_day: 2026-12-24, days: 4}
reference:
  - find_employees: {query: florentin.gale@example.com}
  - get_employee: {employee_id: E-80095}
  - get_leave: {employee_id: E-80095}
  - search_policy: {query: annual leave balance}
  - book_leave: {employee_id: E-80095, kind: annual, first_day: 2026-10-19, last_day: 2026-10-27, days: 7, status: booked}
  - book_leave: {employee_id: E-80095, kind: unpaid, first_day: 2026-10-28, last_day: 2026-10-30, days: 3, status: booked}
