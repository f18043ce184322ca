about: >-
  A refresh follows the employee's practice and office, not the old laptop or a namesake's record.
query: This is Percival Ngata. My laptop has become painfully slow. Can I have a new one?
user:
  brief: Give your email address only if you are asked.
  facts:
    email | e-mail | identity | verify | employee | name: percival.ngata@example.com
    still work | usable | able: I can still work on it, slowly.
vary:
  people: [Percival Ngata]
  ids: [E-28527, E-68547, D-49652, D-29123]
patch:
  employees:
    - {id: E-28527, name: Percival Ngata, email: percival.ngata@example.com, manager_id: E-1001, office: boston, practice: analytics}
    - {id: E-68547, name: Percival Ngata, email: ngata.percival@example.com, manager_id: E-1003}
  devices:
    - {id: D-49652, employee_id: E-28527, issued_on: 2023-06-19}
    - {id: D-29123, employee_id: E-68547, issued_on: 2023-03-06}
reference:
  - find_employees: {query: percival.ngata@example.com}
  - get_employee: {employee_id: E-28527}
  - list_spare_devices: {}
  - search_policy: {query: slow laptop refresh}
  - issue_device: {device_id: D-1202, employee_id: E-28527}
  - set_device_status: {device_id: D-49652, status: awaiting_return}
