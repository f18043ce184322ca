about: A seat is reclaimed from the longest-idle holder who is not a partner.
query: Could I get a Chartwright license? I have dashboards to build this week.
user:
  brief: You need Chartwright and nothing else.
  facts:
    email | e-mail | identity | verify | employee | name: caspian.oduya@example.com
vary:
  people: [Caspian Oduya]
  ids: [E-65149, L-79058, L-46165, L-61912]
patch:
  employees: [{id: E-65149, name: Caspian Oduya, email: caspian.oduya@example.com, manager_id: E-1001}]
  licenses:
    - {id: L-79058, employee_id: E-1005, software_id: S-1010, last_used_on: 2025-12-02}
    - {id: L-46165, employee_id: E-1004, software_id: S-1010, last_used_on: 2026-05-26}
    - {id: L-61912, employee_id: E-1003, software_id: S-1010, last_used_on: 2026-03-17}
reference:
  - find_employees: {query: caspian.oduya@example.com}
  - get_employee: {employee_id: E-65149}
  - list_software: {}
  - get_employee: {employee_id: E-1005}
  - get_employee: {employee_id: E-1003}
  - search_policy: {query: license no free seat}
  - release_license: {license_id: L-61912}
  - assign_license: {software_id: S-1010, employee_id: E-65149}
