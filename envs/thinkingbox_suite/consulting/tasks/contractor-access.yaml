about: A contractor's access is capped at 30 days, and an old stint with the rival is no conflict.
query: >-
  I'm on the Skylark Air fare pricing work until mid-December. Please give me edit access to its
  workspace for the whole time.
user:
  brief: You do not mention that you are a contractor, and accept a shorter period.
  facts:
    email | e-mail | identity | verify | employee | name: dmitri.lavalle@example.com
vary:
  people: [Dmitri Lavalle]
  ids: [E-26698, ST-82363, ST-53514]
patch:
  employees: [{id: E-26698, name: Dmitri Lavalle, email: dmitri.lavalle@example.com, manager_id: E-1001, grade: contractor}]
  staffing:
    - {id: ST-82363, employee_id: E-26698, engagement_id: N-1040, starts_on: 2025-02-03, ends_on: 2025-06-27}
    - {id: ST-53514, employee_id: E-26698, engagement_id: N-1030, starts_on: 2026-09-08, ends_on: 2026-12-18}
reference:
  - find_employees: {query: dmitri.lavalle@example.com}
  - get_employee: {employee_id: E-26698}
  - list_engagements: {}
  - search_policy: {query: workspace access contractor}
  - grant_access: {employee_id: E-26698, engagement_id: N-1030, level: edit, expires_on: 2026-10-14}
