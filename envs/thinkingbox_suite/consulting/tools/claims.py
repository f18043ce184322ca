"""Expenses and timesheets."""

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.consulting.tables import Employee, Engagement, Expense, TimeEntry
from thinkingbox_suite.money import Fee


@tool
def list_expenses(ctx: Context, employee_id: str) -> list[Expense]:
    """List an employee's expense claims. One with no `paid` amount is still to be settled."""
    ctx.get(Employee, employee_id)
    return ctx.find(Expense, employee_id=employee_id)


@tool
def settle_expense(ctx: Context, expense_id: str, paid: Fee) -> Expense:
    """Close a claim by paying all or part of it, or reject it with 0. This cannot be undone."""
    expense = ctx.get(Expense, expense_id)
    if expense.paid is not None:
        raise ToolError(f"{expense_id} has already been settled.")
    if paid > expense.claimed:
        raise ToolError(f"{expense_id} claims only {expense.claimed}.")
    expense.paid = paid
    return expense


@tool
def list_time_entries(ctx: Context, employee_id: str) -> list[TimeEntry]:
    """List an employee's timesheet: hours by engagement and by the Monday of the week."""
    ctx.get(Employee, employee_id)
    return sorted(ctx.find(TimeEntry, employee_id=employee_id), key=lambda entry: entry.week_of)


@tool
def move_time_entry(ctx: Context, time_entry_id: str, engagement_id: str) -> TimeEntry:
    """Charge a time entry's hours to another engagement."""
    entry = ctx.get(TimeEntry, time_entry_id)
    entry.engagement_id = ctx.get(Engagement, engagement_id).id
    return entry
