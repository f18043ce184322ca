"""Sums of money, as a column and as a tool's argument."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field
from sqlalchemy import Numeric
from sqlalchemy.orm import mapped_column

Money = Annotated[Decimal, mapped_column(Numeric(12, 2))]
"""A column: `price: Mapped[Money]`."""

# A fraction of a cent is refused, since the column would round it without telling the agent.
_WHOLE_CENTS = Field(max_digits=12, decimal_places=2)

Amount = Annotated[Decimal, Field(gt=0), _WHOLE_CENTS]
"""An argument above zero."""

Fee = Annotated[Decimal, Field(ge=0), _WHOLE_CENTS]
"""An argument that may be zero."""
