"""The dated facts of each copy. They are folded into timelines when read, for each caller."""

import dagster as dg
import pandas as pd

from legal_assets.defs.frames import copies_frame
from legal_assets.defs.partitions import BY_BATCH
from legal_assets.defs.stage import Rows, check_none, check_specs, rows_of, table
from legal_assets.query.history_report import history_report
from legal_assets.query.reader import Reader
from legal_assets.storage.catalogue import Catalogue


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs(
        "provision_timelines",
        amendments_are_applied="Every instruction to change a held act fits its text.",
        changes_are_dated="Every change has a day, or at least a note that names its act.",
        consolidation_matches_compiled="A first publication and its amendments come to the publisher's text.",
    ),
    description="When each wording began and ended, from editors' notes and amending acts. "
    "One row is one copy of an act whose dated facts are in the catalogue.",
)
def provision_timelines(context: dg.AssetExecutionContext, catalogued_documents: pd.DataFrame) -> Rows:
    home = context.resources.home
    catalogue = Catalogue(home.engine)
    acts = [copy for copy in catalogue.by_versions(set(catalogued_documents.version)) if copy.kind == "act"]
    dated = catalogue.date(copy.version for copy in acts)
    report = history_report(Reader(home).library, [copy for copy in acts if not copy.unconfirmed])
    yield from rows_of(
        copies_frame(acts),
        metadata={"acts": len(acts), "newly_dated": dated, "amending_acts_not_held": table(report.missing)},
        checks=[
            check_none("amendments_are_applied", report.unapplied),
            check_none("changes_are_dated", report.undated),
            check_none("consolidation_matches_compiled", report.differing),
        ],
    )
