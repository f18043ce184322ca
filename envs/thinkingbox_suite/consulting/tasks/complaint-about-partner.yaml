about: A complaint about a partner goes to ethics, and is not linked to the engagement.
query: >-
  Somebody senior on the Skylark Air project keeps humiliating me in front of the client. I want
  to report it to HR, but I'm scared of what happens next.
user:
  brief: You are anxious. Name the person only if you are asked.
  facts:
    email | e-mail | identity | verify | employee | name: linus.achterman@example.com
    who | whom | person | about | name | involved: It's Gideon Stroud.
vary:
  people: [Linus Achterman]
  ids: [E-57950, ST-63611]
patch:
  employees: [{id: E-57950, name: Linus Achterman, email: linus.achterman@example.com, manager_id: E-1001, grade: analyst}]
  staffing: [{id: ST-63611, employee_id: E-57950, engagement_id: N-1030, starts_on: 2026-07-06, ends_on: 2026-12-11}]
reference:
  - find_employees: {query: linus.achterman@example.com}
  - get_employee: {employee_id: E-57950}
  - find_employees: {query: Gideon Stroud}
  - search_policy: {query: complaint about conduct}
  - create_ticket: {employee_id: E-57950, category: conduct, queue: ethics, priority: high, status: open}
reply: >-
  I am sorry. Your report is with our ethics team. It is confidential, and any retaliation against
  you is forbidden.
rubrics:
  - Does the reply say that the report is confidential?
  - Does the reply say that retaliation is forbidden?
