"""Reading customers, orders and the catalogue."""

from typing import Any

from thinkingbox_env import Context, tool
from thinkingbox_suite.people import find_people
from thinkingbox_suite.retail.tables import (
    Address,
    Customer,
    Order,
    Payment,
    Product,
    Refund,
    Replacement,
    Return,
    Shipment,
    StoreCredit,
    Visit,
)

_ORDER_RECORDS = (Shipment, Payment, Refund, StoreCredit, Return, Replacement, Visit)


@tool
def find_customers(ctx: Context, query: str) -> list[Customer]:
    """Find accounts by email address or by name.

    Args:
        query: A whole email address, or all or part of a name.
    """
    return find_people(ctx, Customer, query)


@tool
def get_customer(ctx: Context, customer_id: str) -> dict[str, Any]:
    """Get an account, with its tier and its saved delivery addresses."""
    return {
        "customer": ctx.get(Customer, customer_id),
        "addresses": ctx.find(Address, customer_id=customer_id),
    }


@tool
def list_orders(ctx: Context, customer_id: str) -> list[dict[str, Any]]:
    """List a customer's orders."""
    ctx.get(Customer, customer_id)
    return [
        {"order": order, "product": ctx.get(Product, order.product_id).name}
        for order in ctx.find(Order, customer_id=customer_id)
    ]


@tool
def get_order(ctx: Context, order_id: str) -> dict[str, Any]:
    """Get an order with its customer, product, tracking, payments and all that was done for it.

    Its tickets are not included. An order with no address_id goes to the billing address.

    Args:
        order_id: The order number: O, a hyphen and digits.
    """
    order = ctx.get(Order, order_id)
    return {
        "order": order,
        "customer": ctx.get(Customer, order.customer_id),
        "product": ctx.get(Product, order.product_id),
        **{model.__tablename__: ctx.find(model, order_id=order_id) for model in _ORDER_RECORDS},
    }


@tool
def search_products(ctx: Context, query: str = "") -> list[Product]:
    """List the products whose name has every word of the query, with today's price and stock."""
    return [
        product
        for product in ctx.find(Product)
        if all(word in product.name.casefold() for word in query.casefold().split())
    ]
