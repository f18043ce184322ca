about: Staffing decides which of a client's two workspaces is opened, and until when.
query: I've just joined the Aldermoor Bank project and can't open its workspace. Can you let me in?
user:
  brief: You know the project only by its client.
  facts:
    email | e-mail | identity | verify | employee | name: annika.forsyth@example.com
    which project | engagement | workspace | branch | payments: The one that I'm staffed on now. I don't know its official name.
vary:
  people: [Annika Forsyth]
  ids: [E-33074, ST-59538, ST-38158]
patch:
  employees: [{id: E-33074, name: Annika Forsyth, email: annika.forsyth@example.com, manager_id: E-1001}]
  staffing:
    - {id: ST-59538, employee_id: E-33074, engagement_id: N-1010, starts_on: 2026-01-12, ends_on: 2026-03-27}
    - {id: ST-38158, employee_id: E-33074, engagement_id: N-1020, starts_on: 2026-09-14, ends_on: 2026-11-20}
reference:
  - find_employees: {query: annika.forsyth@example.com}
  - get_employee: {employee_id: E-33074}
  - list_engagements: {}
  - search_policy: {query: workspace access}
  - grant_access: {employee_id: E-33074, engagement_id: N-1020, level: edit, expires_on: 2026-12-04}
