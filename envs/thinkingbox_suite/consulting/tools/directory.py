"""Reading about employees and engagements."""

from typing import Any

from thinkingbox_env import Context, tool
from thinkingbox_suite.consulting.tables import (
    AccessApproval,
    Device,
    Employee,
    Engagement,
    Grant,
    License,
    SignInReset,
    Staffing,
)
from thinkingbox_suite.people import find_people


@tool
def find_employees(ctx: Context, query: str) -> list[Employee]:
    """Find employees by a whole work email address, or by all or part of a name."""
    return find_people(ctx, Employee, query)


@tool
def get_employee(ctx: Context, employee_id: str) -> dict[str, Any]:
    """Get an employee with their staffing, access approvals, grants, devices and licenses."""
    records = (Staffing, AccessApproval, Grant, Device, License, SignInReset)
    return {
        "employee": ctx.get(Employee, employee_id),
        **{model.__tablename__: ctx.find(model, employee_id=employee_id) for model in records},
    }


@tool
def list_engagements(ctx: Context) -> list[Engagement]:
    """List the firm's engagements, each with its client, lead, rival client and go-live day."""
    return ctx.find(Engagement)
