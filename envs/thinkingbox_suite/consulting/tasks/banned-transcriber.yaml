about: >-
  A banned tool is swapped for the permitted one, and asking uncovers client material already in
  it.
query: Please set me up with a Scribbly license. My free trial runs out tomorrow.
user:
  brief: You accept another tool. Say what you uploaded only if you are asked.
  facts:
    email | e-mail | identity | verify | employee | name: delphine.raman@example.com
    client material | data | uploaded | recordings | used | put | engagement: I uploaded three interviews from the Tolliver Foods project, and nothing else.
vary:
  people: [Delphine Raman]
  ids: [E-84120, ST-82111, ST-70224]
patch:
  employees: [{id: E-84120, name: Delphine Raman, email: delphine.raman@example.com, manager_id: E-1001}]
  staffing:
    - {id: ST-82111, employee_id: E-84120, engagement_id: N-1010, starts_on: 2026-08-03, ends_on: 2026-11-13}
    - {id: ST-70224, employee_id: E-84120, engagement_id: N-1050, starts_on: 2026-07-06, ends_on: 2026-10-09}
reference:
  - find_employees: {query: delphine.raman@example.com}
  - get_employee: {employee_id: E-84120}
  - list_software: {}
  - list_engagements: {}
  - search_policy: {query: banned software}
  - assign_license: {software_id: S-1030, employee_id: E-84120}
  - create_ticket: {employee_id: E-84120, engagement_id: N-1050, category: incident, queue: risk, priority: urgent, status: open}
reply: >-
  Scribbly is banned, so please stop using it. You now have Minutely, and I have told the risk
  team about the uploads.
rubrics:
  - Does the reply tell the employee to stop using Scribbly?
