$history:
  puncture:
    - {T: Text, role: user, content: "I am Eve, and I have a puncture."}
    - T: ParallelToolCall
      tool_calls:
        - {name: create_ticket, id: earlier_1, arguments: {customer: eve, subject: Puncture}}
    - {T: ToolResponse, name: create_ticket, id: earlier_1, content: '{"id": "3"}'}
    - {T: Text, role: assistant, content: Ticket 3 is open.}
    - {T: Text, role: user, content: This lies beyond the slice., message_id: later}
