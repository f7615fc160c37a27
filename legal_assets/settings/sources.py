"""The `[sources]` table."""

from typing import Literal

from pydantic import Field

from legal_assets.core.labels import DEFAULT_PROJECT
from legal_assets.settings.section import Section

_PANELS = (
    "corte-especial",
    *(f"{ordinal}-secao" for ordinal in ("primeira", "segunda", "terceira")),
    *(f"{ordinal}-turma" for ordinal in ("primeira", "segunda", "terceira", "quarta", "quinta", "sexta")),
)


class SourceSettings(Section):
    """The public services that publish laws and decisions."""

    project: str = DEFAULT_PROJECT
    kinds: tuple[Literal["LEI", "LCP", "DEC", "MPV", "EMC"], ...] = ("LEI", "LCP", "MPV", "EMC")
    # Acts to read again at each sync, as `sync --law` takes them.
    watch: tuple[str, ...] = ()
    stj_datasets: tuple[str, ...] = tuple(f"espelhos-de-acordaos-{panel}" for panel in _PANELS)
    # Each dataset begins with one archive of all its past decisions: some 874,000 in all.
    stj_history: bool = False
    stale_after_days: int = Field(7, ge=1)

    senado_url: str = "https://legis.senado.leg.br/dadosabertos"
    normas_url: str = "https://normas.leg.br"
    planalto_url: str = "https://www.planalto.gov.br/ccivil_03"
    stj_url: str = "https://dadosabertos.web.stj.jus.br"
    # Act id to path under `planalto_url`, for acts that no rule finds.
    planalto_paths: dict[str, str] = Field(default_factory=dict)

    user_agent: str = "Mozilla/5.0 (compatible; legal-assets)"
    timeout_s: float = Field(60, gt=0)
    attempts: int = Field(5, ge=1)
    first_backoff_s: float = Field(1, ge=0)
