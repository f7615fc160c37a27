"""The text of a federal act: from normas.leg.br by its URN, or the Planalto's compiled page."""

from legal_assets.core.errors import NotFoundError
from legal_assets.settings.ingesting import SourceSettings
from legal_assets.sources.planalto import paths_of
from legal_assets.sources.service import Service, UnexpectedReplyError, listed


class Normas(Service):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__("normas.leg.br", settings.normas_url, 3, settings)

    def text_url(self, urn: str) -> str:
        """Of the current text, else the original. An intermediate version may be only an erratum."""
        reply = self.json("api/public/normas", urn=urn, tipo_documento="maior-detalhe")
        try:
            # An unknown URN can be answered with a stub.
            if reply.get("legislationIdentifier") != urn:
                raise NotFoundError(f"normas.leg.br does not know {urn}")
            links = {
                encoding.get("version"): encoding.get("contentUrl")
                for encoding in listed(reply.get("encoding"))
            }
        except AttributeError as error:
            raise UnexpectedReplyError(f"normas.leg.br's record of {urn} has another shape") from error
        link = links.get("Current") or links.get("Original")
        if not link:
            raise NotFoundError(f"normas.leg.br has no whole text of {urn}")
        return self.on_this_host(link.replace("/api/binario/", "/api/public/binario/"))


class Planalto(Service):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__("the Planalto", settings.planalto_url, 2, settings)
        self._overrides = {"CF-1988": "constituicao/constituicao.htm"} | settings.planalto_paths

    def urls(self, identifier: str) -> list[str]:
        """Where the act may be, the likeliest first."""
        override = self._overrides.get(identifier)
        return [self.url(path) for path in ([override] if override else paths_of(identifier))]
