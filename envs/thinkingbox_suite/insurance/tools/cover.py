"""Changing who and what a policy covers."""

from datetime import date

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.insurance.tables import Cover, Driver, Policy, Vehicle
from thinkingbox_suite.money import Amount, Fee
from thinkingbox_suite.people import full_name


@tool
def add_driver(
    ctx: Context, policy_id: str, given_name: str, family_name: str, born_on: date, premium: Fee
) -> Driver:
    """List a driver on a policy from today. Only underwriting can take one off again.

    Args:
        premium: The added premium for the whole rest of the term, which is billed for you.
    """
    _require_active(ctx, policy_id)
    name = full_name(given_name, family_name)
    if ctx.find(Driver, policy_id=policy_id, name=name):
        raise ToolError(f"{name} is already named on {policy_id}.")
    driver = Driver(
        id=ctx.new_id("DR"), policy_id=policy_id, name=name, born_on=born_on, added_premium=premium
    )
    return ctx.add(driver)


@tool
def set_deductible(ctx: Context, vehicle_id: str, cover: Cover, deductible: Amount) -> Vehicle:
    """Set a vehicle's deductible for one cover, which adds that cover if it is missing."""
    vehicle = _insured_vehicle(ctx, vehicle_id)
    setattr(vehicle, f"{cover}_deductible", deductible)
    return vehicle


@tool
def remove_cover(ctx: Context, vehicle_id: str, cover: Cover) -> Vehicle:
    """Take one cover off a vehicle. Liability cover stays."""
    vehicle = _insured_vehicle(ctx, vehicle_id)
    setattr(vehicle, f"{cover}_deductible", None)
    return vehicle


def _insured_vehicle(ctx: Context, vehicle_id: str) -> Vehicle:
    vehicle = ctx.get(Vehicle, vehicle_id)
    _require_active(ctx, vehicle.policy_id)
    return vehicle


def _require_active(ctx: Context, policy_id: str) -> None:
    if (status := ctx.get(Policy, policy_id).status) != "active":
        raise ToolError(f"{policy_id} is {status}, so its cover cannot be changed.")
