about: One meal is paid less its alcohol, and another is rejected as a repeat of a paid claim.
query: I have two meal claims waiting. Please settle both.
user:
  brief: >-
    Say what was drunk and who ate only if you are asked. You did not notice that you claimed the
    lunch twice.
  facts:
    email | e-mail | identity | verify | employee | name: alaric.mbatha@example.com
    alcohol | wine | drinks: The dinner included $$wine of wine. There was none at the lunch.
    people | many | heads | guests | attendees | ate: Four of us at the dinner. I had the lunch alone, and only once.
vary:
  people: [Alaric Mbatha]
  ids: [E-78558, X-44963, X-23545, X-29958]
  values:
    food: {default: 236.40, min: 190, max: 275}
    wine: {default: 88, min: 50, max: 120}
    bill: food + wine
patch:
  employees: [{id: E-78558, name: Alaric Mbatha, email: alaric.mbatha@example.com, manager_id: E-1001}]
  expenses:
    - {id: X-44963, employee_id: E-78558, kind: meal, day: 2026-09-09, details: Team dinner at Osteria Pell, claimed: $bill}
    - {id: X-23545, employee_id: E-78558, kind: meal, day: 2026-08-25, details: Airport lunch, claimed: 31.80, paid: 31.80}
    - {id: X-29958, employee_id: E-78558, kind: meal, day: 2026-08-25, details: Lunch while traveling, claimed: 31.80}
reference:
  - find_employees: {query: alaric.mbatha@example.com}
  - get_employee: {employee_id: E-78558}
  - list_expenses: {employee_id: E-78558}
  - search_policy: {query: meal expense}
  - settle_expense: {expense_id: X-44963, paid: $food}
  - settle_expense: {expense_id: X-29958, paid: 0}
