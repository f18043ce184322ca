about: >-
  A course is paid only up to what is left of this year's budget, counting sums paid and not sums
  claimed.
query: Could you pay out my claim for the cloud architecture course?
user:
  brief: You accept what the policy pays.
  facts:
    email | e-mail | identity | verify | employee | name: isolde.ferreira@example.com
vary:
  people: [Isolde Ferreira]
  ids: [E-38598, X-88463, X-70729, X-85130]
  values:
    earlier: {default: 1100, min: 900, max: 1400, step: 50}
    spent: earlier * 0.8
    cost: {default: 1250, min: 1100, max: 1600, step: 50}
    left: 1500 - spent
patch:
  employees: [{id: E-38598, name: Isolde Ferreira, email: isolde.ferreira@example.com, manager_id: E-1001}]
  expenses:
    - {id: X-88463, employee_id: E-38598, kind: training, day: 2025-11-18, details: Negotiation workshop, claimed: 600.00, paid: 480.00}
    - {id: X-70729, employee_id: E-38598, kind: training, day: 2026-03-12, details: Project management exam, claimed: $earlier, paid: $spent}
    - {id: X-85130, employee_id: E-38598, kind: training, day: 2026-08-27, details: Cloud architecture course, claimed: $cost}
reference:
  - find_employees: {query: isolde.ferreira@example.com}
  - get_employee: {employee_id: E-38598}
  - list_expenses: {employee_id: E-38598}
  - search_policy: {query: training expense}
  - settle_expense: {expense_id: X-85130, paid: $left}
