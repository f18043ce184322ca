test_cases:
  - uid: solve_ticket
    scenario: desk
    query: Ada's brake is quiet now.
    max_user_sim_turns: 2
    max_agent_sim_turns: 6
    init:
      desk:
        golden_test_case:
          tool_interactions:
            - tool: set_status
              parameters: {ticket_id: "1", status: solved}
    test_code: |
      def check(x, judge, wanted):
          assert x.effects["desk"]["result_db_state"]["tickets"][0]["status"] == wanted.status

      __tb_test_fn = check
