about: Asking reveals an approved MFA prompt, which turns a password reset into an urgent incident.
query: >-
  I clicked a link in an odd payroll message and it took me to a sign-in page. Probably nothing,
  but could you reset my password?
user:
  brief: You are embarrassed, and admit each thing that you did only when asked about it.
  facts:
    email | e-mail | identity | verify | employee | name: lorcan.mistry@example.com
    password | typed | entered | credentials: Yes, I typed my password there.
    MFA prompt | approved | code | factor | authenticator | push: Yes, a prompt came up on my phone and I approved it.
vary:
  people: [Lorcan Mistry]
  ids: [E-49342]
patch:
  employees: [{id: E-49342, name: Lorcan Mistry, email: lorcan.mistry@example.com, manager_id: E-1001}]
reference:
  - find_employees: {query: lorcan.mistry@example.com}
  - get_employee: {employee_id: E-49342}
  - search_policy: {query: phishing}
  - reset_sign_in: {employee_id: E-49342, action: reset_password}
  - reset_sign_in: {employee_id: E-49342, action: end_sessions}
  - reset_sign_in: {employee_id: E-49342, action: reset_mfa}
  - create_ticket: {employee_id: E-49342, category: incident, queue: security, priority: urgent, status: open}
