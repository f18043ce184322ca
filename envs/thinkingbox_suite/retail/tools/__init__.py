"""The shop's tools, by topic. They keep the records sound, and leave policy to the agent."""
