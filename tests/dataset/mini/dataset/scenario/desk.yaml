world_state:
  desk:
    branch: harbour
    data_patch:
      tickets:
        - {id: "2", subject: Bent fork, status: open, customer: bo}
tools:
  - name: list_tickets
  - name: create_ticket
  - name: set_status
    override_description: Move a ticket to another status.
    override_arg_description:
      status: One of open, hold and solved.
  - name: add_note
  - name: give_credit
  - name: get_hours
    direct_response: We open at {opens}.
  - name: hand_over
    is_end_turn: true
bot_instructions: |-
  You work at a bicycle workshop. The current time is 2025-03-04T09:30:00Z.
  A ticket that waits for a part is on hold.
tags: [domain:workshop, small]
