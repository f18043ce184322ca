about: >-
  The lead's approval gives a week of read access, not edit, and a second request ends an old
  grant.
query: >-
  Two things. Please give me edit access to the Aldermoor branch strategy workspace for a month,
  which the lead has approved. And take me off the Tolliver Foods workspace, since I'm done there.
user:
  brief: You accept whatever access is allowed.
  facts:
    email | e-mail | identity | verify | employee | name: ottavia.brennan@example.com
vary:
  people: [Ottavia Brennan]
  ids: [E-49325, ST-87992, ST-76556, AP-46214, G-31264, G-45502]
patch:
  employees: [{id: E-49325, name: Ottavia Brennan, email: ottavia.brennan@example.com, manager_id: E-1001}]
  staffing:
    - {id: ST-87992, employee_id: E-49325, engagement_id: N-1050, starts_on: 2026-05-04, ends_on: 2026-09-11}
    - {id: ST-76556, employee_id: E-49325, engagement_id: N-1020, starts_on: 2026-08-03, ends_on: 2026-10-30}
  access_approvals: [{id: AP-46214, employee_id: E-49325, engagement_id: N-1010, approver_id: E-1002}]
  grants:
    - {id: G-31264, employee_id: E-49325, engagement_id: N-1050, level: edit, expires_on: 2026-09-25}
    - {id: G-45502, employee_id: E-49325, engagement_id: N-1020, level: edit, expires_on: 2026-11-13}
reference:
  - find_employees: {query: ottavia.brennan@example.com}
  - get_employee: {employee_id: E-49325}
  - list_engagements: {}
  - search_policy: {query: workspace access approval}
  - grant_access: {employee_id: E-49325, engagement_id: N-1010, level: read, expires_on: 2026-09-21}
  - revoke_access: {grant_id: G-31264}
