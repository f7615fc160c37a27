"""The STJ's open data: one dataset a panel, with a file of decisions for each month."""

import codecs
import json
import re
import zipfile
from pathlib import Path

from legal_assets.settings.ingesting import SourceSettings
from legal_assets.sources.service import Service, UnexpectedReplyError

_EMENTA_WITH_TEXT = re.compile(rb'"ementa"\s*:\s*"[^"]')


class Stj(Service):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__("the STJ", settings.stj_url, 1 / settings.stj_pause_s, settings)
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
        if _is_empty_month(content):
            return False
        try:
            records = json.loads(content, strict=False)
        except ValueError as error:
            raise UnexpectedReplyError(f"the STJ sent no JSON for {url}: a block page?") from error
        if not isinstance(records, list):
            raise UnexpectedReplyError(f"the STJ sent no list of decisions for {url}")
        return bool(records)


def _is_empty_month(content: bytes) -> bool:
    """A bare bracket, or one blank record with a note, often not valid JSON. A block page is markup."""
    body = content.removeprefix(codecs.BOM_UTF8).strip()
    if not body.strip(b"[] \r\n\t"):
        return True
    is_small_list = len(body) < 4096 and body.startswith(b"[") and body.endswith(b"]")
    return is_small_list and b"sem lan" in body.lower() and not _EMENTA_WITH_TEXT.search(body)
