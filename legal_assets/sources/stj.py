"""The STJ's open data: one dataset a panel, with a file of decisions for each month."""

import json
import zipfile
from pathlib import Path

from legal_assets.settings.ingesting import SourceSettings
from legal_assets.sources.service import Service, UnexpectedReplyError


class Stj(Service):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__("the STJ", settings.stj_url, 1, settings)
        self._formats = {"JSON", "ZIP"} if settings.stj_history else {"JSON"}

    def file_urls(self, dataset: str) -> list[str]:
        reply = self.json("api/3/action/package_show", id=dataset)
        try:
            files = [file for file in reply["result"]["resources"] if file["format"].upper() in self._formats]
            return [self.on_this_host(file["url"]) for file in sorted(files, key=lambda file: file["name"])]
        except (KeyError, TypeError, AttributeError) as error:
            raise UnexpectedReplyError(f"the STJ's list of files for {dataset} has another shape") from error

    def download_decisions(self, url: str, target: Path) -> bool:
        """False for a month with no decision."""
        self.download(url, target)
        if zipfile.is_zipfile(target):
            return True
        content = target.read_bytes()
        try:
            records = json.loads(content, strict=False)
        except ValueError as error:
            # An empty month is a few bytes that need not be valid JSON. A block page is markup.
            if (
                len(content) < 1024
                and content.lstrip()[:1] in (b"", b"[", b"]")
                and b'"ementa"' not in content
            ):
                return False
            raise UnexpectedReplyError(f"the STJ sent no JSON for {url}: a block page?") from error
        if not isinstance(records, list):
            raise UnexpectedReplyError(f"the STJ sent no list of decisions for {url}")
        return bool(records)
