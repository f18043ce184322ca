use_internal_servers: false
servers:
  desk:
    type: mcp-process
    command: ["{python}", "-m", "desk_tools.mcp_desk"]
