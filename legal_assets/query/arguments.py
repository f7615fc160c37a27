"""What every request checks of its arguments."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from legal_assets.core.errors import UsageError
from legal_assets.core.labels import MAX_LABEL_BYTES
from legal_assets.portuguese.dates import typed_day

MAX_HITS = 1000
# PostgreSQL refuses a NUL in any text.
NO_NUL = r"^[^\x00]*$"
Text = Annotated[str, StringConstraints(pattern=NO_NUL)]
Label = Annotated[Text, StringConstraints(min_length=1, max_length=MAX_LABEL_BYTES)]
Name = Annotated[Text, StringConstraints(min_length=1, max_length=1000)]
# Any constraint makes pydantic refuse half of a surrogate pair, which no index or reply can hold.
Prose = Annotated[str, StringConstraints(min_length=0)]
Day = Annotated[Text, Field(description="01/03/2020 or 2020-03-01. Today, if it is left out.")]
Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel, extra="forbid"):
    """A misspelt field is an error: ignoring it could widen a search unseen."""


def validated(model: type[Model], fields: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        causes = (f"{'.'.join(map(str, cause['loc']))}: {cause['msg']}" for cause in error.errors())
        raise UsageError("; ".join(causes)) from None


def read_day(name: str, typed: str | date | None) -> date | None:
    if not isinstance(typed, str):
        return typed.date() if isinstance(typed, datetime) else typed
    if day := typed_day(typed):
        return day
    raise UsageError(
        f"{name}: {typed[:40]!r} is not a day of the calendar. Write it as 01/03/2020 or 2020-03-01"
    )
