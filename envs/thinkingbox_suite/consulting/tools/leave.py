"""Time off."""

from datetime import date
from typing import Any

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.consulting.tables import Employee, Holiday, Leave, LeaveKind, LeaveStatus


@tool
def get_leave(ctx: Context, employee_id: str) -> dict[str, Any]:
    """Get an employee's yearly allowance, working week and leave, and the firm's holidays."""
    employee = ctx.get(Employee, employee_id)
    return {
        "allowance": employee.leave_allowance,
        "works_on": employee.works_on,
        "leave": ctx.find(Leave, employee_id=employee_id),
        "holidays": [f"{holiday.day:%A %Y-%m-%d}" for holiday in ctx.find(Holiday)],
    }


@tool
def book_leave(
    ctx: Context,
    employee_id: str,
    kind: LeaveKind,
    first_day: date,
    last_day: date,
    days: int,
    status: LeaveStatus,
) -> Leave:
    """Record one stretch of leave. Its dates can be changed, but it cannot be deleted.

    Args:
        days: How many working days it takes.
    """
    ctx.get(Employee, employee_id)
    leave = Leave(id=ctx.new_id("LV"), employee_id=employee_id, kind=kind, status=status)
    return ctx.add(_dated(leave, first_day, last_day, days))


@tool
def change_leave(ctx: Context, leave_id: str, first_day: date, last_day: date, days: int) -> Leave:
    """Change the dates of a stretch of leave, and the number of working days that it takes."""
    return _dated(ctx.get(Leave, leave_id), first_day, last_day, days)


def _dated(leave: Leave, first_day: date, last_day: date, days: int) -> Leave:
    if not 1 <= days <= (last_day - first_day).days + 1:
        raise ToolError(f"Leave from {first_day} to {last_day} cannot take {days} days.")
    leave.first_day, leave.last_day, leave.days = first_day, last_day, days
    return leave
