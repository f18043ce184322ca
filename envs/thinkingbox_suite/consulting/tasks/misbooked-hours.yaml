about: Wrong hours are moved unless invoiced, and the invoiced ones go to finance.
query: >-
  Since the week of 24 August I've been charging my hours to Aldermoor's branch strategy, when
  they all belong to their payments migration. Can you move them?
user:
  brief: Your hours before the week of 24 August are right.
  facts:
    email | e-mail | identity | verify | employee | name: corwin.adair@example.com
    weeks | which | earlier | before: Every week from 24 August on. The week of 17 August is right.
vary:
  people: [Corwin Adair]
  ids: [E-85199, ST-68627, ST-67537, TE-88240, TE-39684, TE-41067, TE-86414]
  values:
    hours: {default: 36, min: 24, max: 39}
patch:
  employees: [{id: E-85199, name: Corwin Adair, email: corwin.adair@example.com, manager_id: E-1001}]
  staffing:
    - {id: ST-68627, employee_id: E-85199, engagement_id: N-1010, starts_on: 2026-06-01, ends_on: 2026-08-21}
    - {id: ST-67537, employee_id: E-85199, engagement_id: N-1020, starts_on: 2026-08-24, ends_on: 2026-11-20}
  time_entries:
    - {id: TE-88240, employee_id: E-85199, engagement_id: N-1010, week_of: 2026-08-17, hours: 40, invoiced: true}
    - {id: TE-39684, employee_id: E-85199, engagement_id: N-1010, week_of: 2026-08-24, hours: $hours, invoiced: true}
    - {id: TE-41067, employee_id: E-85199, engagement_id: N-1010, week_of: 2026-08-31, hours: 42}
    - {id: TE-86414, employee_id: E-85199, engagement_id: N-1010, week_of: 2026-09-07, hours: 32}
reference:
  - find_employees: {query: corwin.adair@example.com}
  - get_employee: {employee_id: E-85199}
  - list_time_entries: {employee_id: E-85199}
  - list_engagements: {}
  - search_policy: {query: timesheet wrong engagement}
  - move_time_entry: {time_entry_id: TE-41067, engagement_id: N-1020}
  - move_time_entry: {time_entry_id: TE-86414, engagement_id: N-1020}
  - create_ticket: {employee_id: E-85199, engagement_id: N-1010, category: billing, queue: finance, priority: normal, status: open}
