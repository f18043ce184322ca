about: A legal hold changes offboarding, so that the laptop is locked and the license kept.
query: >-
  Emmerich Sayle on my team left the firm last Friday. Please shut everything down, wipe the
  laptop and free up the licenses.
user:
  brief: You know nothing of a legal hold, and accept what the policy requires.
  facts:
    email | e-mail | identity | verify | employee | name: valentina.roux@example.com
    leaver | last day | left | their: It's emmerich.sayle@example.com, whose last day was 11 September.
vary:
  people: [Valentina Roux, Emmerich Sayle]
  ids: [E-86658, E-71517, G-66817, D-34679, L-31241]
patch:
  employees:
    - {id: E-86658, name: Valentina Roux, email: valentina.roux@example.com, grade: manager, manager_id: E-1002}
    - {id: E-71517, name: Emmerich Sayle, email: emmerich.sayle@example.com, manager_id: E-86658, legal_hold: true}
  grants: [{id: G-66817, employee_id: E-71517, engagement_id: N-1050, level: edit, expires_on: 2026-10-30}]
  devices: [{id: D-34679, employee_id: E-71517, issued_on: 2024-10-07}]
  licenses: [{id: L-31241, employee_id: E-71517, software_id: S-1040, last_used_on: 2026-09-11}]
reference:
  - find_employees: {query: valentina.roux@example.com}
  - get_employee: {employee_id: E-86658}
  - find_employees: {query: Emmerich Sayle}
  - get_employee: {employee_id: E-71517}
  - search_policy: {query: offboarding leaver}
  - set_sign_in_enabled: {employee_id: E-71517, enabled: false}
  - revoke_access: {grant_id: G-66817}
  - set_device_status: {device_id: D-34679, status: locked}
  - create_ticket: {employee_id: E-86658, category: leaver, queue: risk, priority: normal, status: open}
