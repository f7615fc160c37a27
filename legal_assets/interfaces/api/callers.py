"""What a route needs of its caller: the corpus as they may see it, and a question of bounded length."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from legal_assets.core.errors import UsageError
from legal_assets.defs.query_resource import LegalQueryResource

# It puts the scheme in the OpenAPI document. The gate is what checks the token.
_BEARER = HTTPBearer(auto_error=False, description="Optional: without one, only public material is seen.")


async def _corpus(request: Request, _token: Annotated[object, Depends(_BEARER)]) -> LegalQueryResource:
    return request.app.state.corpus.as_caller(request.state.access)


Corpus = Annotated[LegalQueryResource, Depends(_corpus)]


def check_lengths(corpus: LegalQueryResource, **texts: str) -> None:
    limit = corpus.reader.settings.server.max_question_chars
    for name, text in texts.items():
        if len(text) > limit:
            raise UsageError(f"{name}: over the limit of {limit} characters (server.max_question_chars)")
