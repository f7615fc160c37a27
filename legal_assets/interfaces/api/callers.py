"""The dependency that gives a route the corpus as its caller may see it."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from legal_assets.defs.query_resource import LegalQueryResource

# It puts the scheme in the OpenAPI document. The gate is what checks the token.
_BEARER = HTTPBearer(auto_error=False, description="Optional: without one, only public material is seen.")


async def _corpus(request: Request, _token: Annotated[object, Depends(_BEARER)]) -> LegalQueryResource:
    return request.app.state.corpus.as_caller(request.state.access)


Corpus = Annotated[LegalQueryResource, Depends(_corpus)]
