from thinkingbox.common import Judge, TestContext

"""!
scenario: desk
tags: [tickets]
"""


def same_state(x: TestContext):
    desk = x.effects["desk"]
    assert desk["result_db_hash"] == desk["golden_db_hash"], "The hashes differ."


def test_hold_ticket(x: TestContext, judge: Judge):
    """!
    query: My new fork has not come yet. What happens to my repair?
    user_context: You are Bo. If asked, your locker word is marzipan.
    init:
      desk:
        golden_test_case:
          tool_interactions:
            - tool: set_status
              parameters: {ticket_id: "2", status: hold}
    """
    same_state(x)


def test_two_tickets(x: TestContext, judge: Judge):
    """!
    query: Open one ticket for Cy, who phoned, and one for Di, who wrote.
    init:
      desk:
        golden_test_case:
          tool_interactions:
            - tool: create_ticket
              parameters: {customer: cy, subject: Reference wording one}
            - tool: add_note
              parameters: {ticket_id: 3, kind: phone}
            - tool: create_ticket
              parameters: {customer: di, subject: Reference wording two}
            - tool: add_note
              parameters: {ticket_id: 4, kind: email}
    """
    same_state(x)


def test_credit_with_rubric(x: TestContext, judge: Judge):
    """!
    query: You kept Ada and Bo waiting. Credit Ada 33 euros and Bo 5.
    init:
      desk:
        golden_test_case:
          tool_interactions:
            - tool: give_credit
              parameters: {customer: ada, amount: 33.0}
            - tool: give_credit
              parameters: {customer: bo, amount: 5}
        rubrics_yesno:
          - Does the reply state the amounts?
          - Does the reply apologise?
    """
    same_state(x)
    for question in x.effects["desk"]["rubrics_yesno"]:
        assert judge.text_yesno(x.response, question)


def test_after_history(x: TestContext, judge: Judge):
    """!
    query: The tube has arrived and is fitted, so close that ticket.
    history: "puncture:0:later"
    bot_instructions: Keep replies short.
    init:
      desk:
        golden_test_case:
          tool_interactions:
            - tool: create_ticket
              parameters: {customer: eve, subject: Puncture, status: solved}
    """
    same_state(x)


def test_hand_over(x: TestContext, judge: Judge):
    """!
    query: I want to talk to a mechanic.
    """
    assert [record.tool_call.name for record in x.tool_calls] == ["hand_over"]


def test_opening_hours(x: TestContext, judge: Judge):
    """!
    query: When do you open?
    """
    assert judge.no_repeat(x.response, x.tool_direct_responses)
    assert x.tool_direct_responses == ["We open at 08:00."]
