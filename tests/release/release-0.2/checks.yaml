format: 2
about: With no reference, it has the checks and matchers that format-2/task.yaml lacks.
query: Please refund my kettle, and mark my account.
faults:
  - {call: issue_refund, kind: timeout_after}
  - {call: "get_*", kind: rate_limit, skip: 1}
expect: no_other_change
require:
  - {check: within_limit, with: {limit: 11}}
  - table: refunds
    where: {customer_id: {one_of: [C-1, C-2]}}
    count: 1
    fields: {amount: {between: [8, 12]}}
  - {table: customers, where: {id: C-1}, fields: {labels: {any_order: [late, refunded]}}}
  - {call: send_email, with: {to: {matches: '^dana@'}}, count: {at_least: 1}, after: issue_refund}
forbid:
  - {say: Elm Road, before: {call: verify_caller, returns: {verified: true}}}
  - {call: update_customer, after: send_email}
