"""The `[answers]` table."""

from pydantic import Field, HttpUrl, SecretStr

from legal_assets.settings.section import Section


class WordingSettings(Section):
    """`[answers.wording]`: an OpenAI-compatible endpoint. The question and the quoted text are sent to it."""

    # Up to and including `/v1`.
    url: HttpUrl
    model: str = Field(min_length=1)
    api_key: SecretStr | None = None
    timeout_s: float = Field(20, gt=0)


class AnswerSettings(Section):
    """How answers are composed."""

    # Below it, the answer is "não encontrei". Raise it for fewer and surer answers.
    min_confidence: float = Field(0.5, ge=0, le=1)
    wording: WordingSettings | None = None
