"""Fetching the STJ's files that were not fetched before."""

from legal_assets.ingestion.sync.delivery import Fetched, delivering
from legal_assets.sources.stj import Stj
from legal_assets.storage.home import Home

STJ_LIST = "list:stj"


def fetch_decisions(home: Home) -> Fetched:
    with delivering(home) as delivery, Stj(home.settings.sources) as stj:
        for dataset in home.settings.sources.stj_datasets:
            urls = []
            with delivery.attempting(dataset):
                urls = stj.file_urls(dataset)
            for url in (url for url in urls if url not in delivery.known):
                with delivery.attempting(url):
                    path = delivery.new_file()
                    if stj.download_decisions(url, path):
                        delivery.accept(path, url)
                    delivery.remember(url)
            # Dataset by dataset, so that an interruption loses few downloads.
            delivery.hand_over(dataset.removeprefix("espelhos-de-acordaos-"))
        if not delivery.fetched.intake.rejected:
            delivery.remember(STJ_LIST)
            delivery.hand_over("stj")
    return delivery.fetched
