"""The ticket system that every built-in domain shares."""

from thinkingbox_suite.helpdesk.tools import attach_helpdesk

__all__ = ["attach_helpdesk"]
