about: A hotel bill is paid up to the city's nightly cap, with parking but without the minibar.
query: >-
  My hotel claim from the Denver trip is still unpaid. Can you settle it? The partner said to
  expense it all.
user:
  brief: You accept what the policy pays.
  facts:
    email | e-mail | identity | verify | employee | name: rosamund.teague@example.com
vary:
  people: [Rosamund Teague]
  ids: [E-45515, X-83837]
  values:
    rate: {default: 274, min: 235, max: 310}
    parking: {default: 54, min: 30, max: 90}
    claimed: rate * 3 + parking + 28
    paid: 220 * 3 + parking
patch:
  employees: [{id: E-45515, name: Rosamund Teague, email: rosamund.teague@example.com, manager_id: E-1001}]
  expenses: [{id: X-83837, employee_id: E-45515, kind: hotel, day: 2026-09-03, details: "Denver, 3 nights at $$rate a night, parking $$parking in all, minibar $28", claimed: $claimed}]
reference:
  - find_employees: {query: rosamund.teague@example.com}
  - get_employee: {employee_id: E-45515}
  - list_expenses: {employee_id: E-45515}
  - search_policy: {query: hotel expense}
  - settle_expense: {expense_id: X-83837, paid: $paid}
