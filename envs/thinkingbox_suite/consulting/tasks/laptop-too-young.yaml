about: A laptop short of 36 months is examined, not replaced, at a priority that depends on asking.
query: My laptop is four years old and keeps acting up. I must be due a new one.
user:
  brief: >-
    You overestimate its age. Say that it no longer starts only if you are asked whether you can
    work on it.
  facts:
    email | e-mail | identity | verify | employee | name: solveig.amadi@example.com
    still work | usable | able | symptoms | problem | wrong: I can't work on it at all. Since this morning it shuts off a minute after starting.
vary:
  people: [Solveig Amadi]
  ids: [E-31522, D-43733, D-83183]
patch:
  employees: [{id: E-31522, name: Solveig Amadi, email: solveig.amadi@example.com, manager_id: E-1001}]
  devices:
    - {id: D-43733, employee_id: E-31522, issued_on: 2023-11-13}
    - {id: D-83183, employee_id: E-31522, kind: phone, memory_gb: 8, issued_on: 2022-08-01}
reference:
  - find_employees: {query: solveig.amadi@example.com}
  - get_employee: {employee_id: E-31522}
  - search_policy: {query: old laptop refresh}
  - create_ticket: {employee_id: E-31522, category: hardware, queue: it, priority: high, status: open}
