"""Technicians' visits."""

from typing import Any

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Fee
from thinkingbox_suite.retail.tables import Order, Slot, Visit, VisitKind


@tool
def list_free_slots(ctx: Context) -> list[dict[str, Any]]:
    """List the slots in which a technician can still visit, earliest first."""
    return [
        {"id": slot.id, "day": slot.day, "weekday": f"{slot.day:%A}", "period": slot.period}
        for slot in sorted(ctx.find(Slot), key=lambda slot: (slot.day, slot.period != "morning"))
        if _is_free(ctx, slot)
    ]


@tool
def book_visit(ctx: Context, order_id: str, kind: VisitKind, slot_id: str, fee: Fee) -> Visit:
    """Book a technician for an order's appliance. A visit can be moved, but not cancelled.

    Args:
        fee: What the customer pays the technician; 0 for a free visit.
    """
    ctx.get(Order, order_id)
    _require_free(ctx, slot_id)
    return ctx.add(
        Visit(id=ctx.new_id("V"), order_id=order_id, kind=kind, slot_id=slot_id, fee=fee)
    )


@tool
def move_visit(ctx: Context, visit_id: str, slot_id: str) -> Visit:
    """Move a booked visit to a free slot."""
    visit = ctx.get(Visit, visit_id)
    if visit.status == "completed":
        raise ToolError(f"{visit_id} has already taken place.")
    if slot_id != visit.slot_id:
        _require_free(ctx, slot_id)
        visit.slot_id = slot_id
    return visit


def _is_free(ctx: Context, slot: Slot) -> bool:
    return slot.day > ctx.today and not ctx.find(Visit, slot_id=slot.id)


def _require_free(ctx: Context, slot_id: str) -> None:
    if not _is_free(ctx, ctx.get(Slot, slot_id)):
        raise ToolError(f"{slot_id} is not free.")
