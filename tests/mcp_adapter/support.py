async def act(session, actions):
    """Play actions as an MCP agent would. Returns the tool results."""
    return [
        await session.call_tool(action["tool_name"], action["arguments"])
        if action["type"] == "call_tool"
        else await session.call_tool("message_user", {"content": action["content"]})
        for action in actions
    ]
