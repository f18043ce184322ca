"""Devices and software."""

from typing import Any, Literal

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.consulting.tables import Device, Employee, License, Software


@tool
def list_spare_devices(ctx: Context) -> list[Device]:
    """List the devices in stock, in all offices."""
    return ctx.find(Device, status="spare")


@tool
def issue_device(ctx: Context, device_id: str, employee_id: str) -> Device:
    """Hand a spare device to an employee. This cannot be undone."""
    ctx.get(Employee, employee_id)
    device = ctx.get(Device, device_id)
    if device.status != "spare":
        raise ToolError(f"{device_id} is not a spare.")
    device.employee_id, device.status, device.issued_on = employee_id, "in_use", ctx.today
    return device


@tool
def set_device_status(
    ctx: Context, device_id: str, status: Literal["in_use", "awaiting_return", "locked", "wiped"]
) -> Device:
    """Call an issued device back, or lock or wipe it remotely. A wipe cannot be undone."""
    device = ctx.get(Device, device_id)
    if device.status in ("spare", "wiped") and status != device.status:
        raise ToolError(f"{device_id} is {device.status}, so its status cannot be set.")
    device.status = status
    return device


@tool
def list_software(ctx: Context) -> list[dict[str, Any]]:
    """List the software catalogue, with the licenses that take up each product's seats."""
    return [
        {"software": product, "licenses": ctx.find(License, software_id=product.id, active=True)}
        for product in ctx.find(Software)
    ]


@tool
def assign_license(ctx: Context, software_id: str, employee_id: str) -> License:
    """Give an employee a free seat of a product."""
    ctx.get(Employee, employee_id)
    product = ctx.get(Software, software_id)
    held = ctx.find(License, software_id=software_id, active=True)
    if any(seat.employee_id == employee_id for seat in held):
        raise ToolError(f"{employee_id} already has a license for {product.name}.")
    if len(held) >= product.seats:
        raise ToolError(f"{product.name} has no free seat.")
    return ctx.add(License(id=ctx.new_id("L"), software_id=software_id, employee_id=employee_id))


@tool
def release_license(ctx: Context, license_id: str) -> License:
    """Take a license from its holder, which frees the seat. This cannot be undone."""
    seat = ctx.get(License, license_id)
    seat.active = False
    return seat
