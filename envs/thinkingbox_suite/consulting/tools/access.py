"""Workspaces and sign-in."""

from datetime import date

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.consulting.tables import (
    AccessLevel,
    Employee,
    Engagement,
    Grant,
    SignInAction,
    SignInReset,
)


@tool
def grant_access(
    ctx: Context, employee_id: str, engagement_id: str, level: AccessLevel, expires_on: date
) -> Grant:
    """Let an employee into an engagement's workspace, or change the grant that they hold."""
    ctx.get(Employee, employee_id)
    ctx.get(Engagement, engagement_id)
    if expires_on < ctx.today:
        raise ToolError(f"A grant cannot expire before today, {ctx.today}.")
    holder = {"employee_id": employee_id, "engagement_id": engagement_id}
    for grant in ctx.find(Grant, active=True, **holder):
        grant.level, grant.expires_on = level, expires_on
        return grant
    return ctx.add(Grant(id=ctx.new_id("G"), level=level, expires_on=expires_on, **holder))


@tool
def revoke_access(ctx: Context, grant_id: str) -> Grant:
    """End a grant now."""
    grant = ctx.get(Grant, grant_id)
    grant.active = False
    return grant


@tool
def reset_sign_in(ctx: Context, employee_id: str, action: SignInAction) -> SignInReset:
    """Reset a password or multi-factor authentication, or end all sessions. This cannot be undone.

    Each action is separate, and does not include the others.
    """
    ctx.get(Employee, employee_id)
    reset = {"employee_id": employee_id, "action": action, "day": ctx.today}
    done = ctx.find(SignInReset, **reset)
    return done[0] if done else ctx.add(SignInReset(id=ctx.new_id("R"), **reset))


@tool
def set_sign_in_enabled(ctx: Context, employee_id: str, enabled: bool) -> Employee:
    """Disable an employee's sign-in, which also ends their sessions, or enable it again."""
    employee = ctx.get(Employee, employee_id)
    employee.sign_in_enabled = enabled
    return employee
