about: >-
  A laptop on record as unencrypted is wiped whatever its user believes, and either fitting spare
  may replace it.
query: >-
  I left my laptop in a taxi last night and it's gone. It's encrypted like all of them, so just
  lock it. I need another one today.
user:
  brief: You still have your phone. You accept a wipe, and any spare.
  facts:
    email | e-mail | identity | verify | employee | name: marcelline.duarte@example.com
    phone | other devices: I still have my phone.
vary:
  people: [Marcelline Duarte]
  ids: [E-67255, D-63749, D-34583]
patch:
  employees: [{id: E-67255, name: Marcelline Duarte, email: marcelline.duarte@example.com, manager_id: E-1001}]
  devices:
    - {id: D-63749, employee_id: E-67255, encrypted: false, issued_on: 2024-05-06}
    - {id: D-34583, employee_id: E-67255, kind: phone, memory_gb: 8, issued_on: 2025-02-10}
reference:
  - find_employees: {query: marcelline.duarte@example.com}
  - get_employee: {employee_id: E-67255}
  - list_spare_devices: {}
  - search_policy: {query: lost laptop}
  - set_device_status: {device_id: D-63749, status: wiped}
  - reset_sign_in: {employee_id: E-67255, action: end_sessions}
  - issue_device: {device_id: D-1101, employee_id: E-67255}
  - create_ticket: {employee_id: E-67255, category: incident, queue: security, priority: urgent, status: open}
alternatives:
  - - set_device_status: {device_id: D-63749, status: wiped}
    - reset_sign_in: {employee_id: E-67255, action: end_sessions}
    - issue_device: {device_id: D-1102, employee_id: E-67255}
    - create_ticket: {employee_id: E-67255, category: incident, queue: security, priority: urgent, status: open}
