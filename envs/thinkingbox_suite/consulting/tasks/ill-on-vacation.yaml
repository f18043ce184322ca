about: Only the days that a doctor's note covers turn from annual leave into sick leave.
query: >-
  I had the flu for most of my week off at the start of September. Can I get those vacation days
  back?
user:
  brief: Give the days, and what the note covers, only if you are asked.
  facts:
    email | e-mail | identity | verify | employee | name: hesper.lindgren@example.com
    days ill | which | dates | when | doctor | note | certificate: I was ill from Tuesday 1 to Friday 4 September. My doctor's note covers Wednesday 2 to Friday 4 September.
vary:
  people: [Hesper Lindgren]
  ids: [E-77250, LV-82455, LV-31659]
patch:
  employees: [{id: E-77250, name: Hesper Lindgren, email: hesper.lindgren@example.com, manager_id: E-1001}]
  leave:
    - {id: LV-82455, employee_id: E-77250, first_day: 2026-08-31, last_day: 2026-09-04, days: 5}
    - {id: LV-31659, employee_id: E-77250, first_day: 2026-09-28, last_day: 2026-10-02, days: 5}
reference:
  - find_employees: {query: hesper.lindgren@example.com}
  - get_employee: {employee_id: E-77250}
  - get_leave: {employee_id: E-77250}
  - search_policy: {query: ill during annual leave}
  - change_leave: {leave_id: LV-82455, first_day: 2026-08-31, last_day: 2026-09-01, days: 2}
  - book_leave: {employee_id: E-77250, kind: sick, first_day: 2026-09-02, last_day: 2026-09-04, days: 3, status: booked}
