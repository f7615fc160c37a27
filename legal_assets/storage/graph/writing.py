"""Storing what was read out of each decision."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Engine, delete, insert, select

from legal_assets.caselaw import Analysis
from legal_assets.caselaw.identity import judge_key, panel_key
from legal_assets.caselaw.polarity import refused_in
from legal_assets.core.chunk import Decision
from legal_assets.core.document import Document
from legal_assets.core.held import Copy
from legal_assets.core.text import digest
from legal_assets.core.work import batched
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.stems import content_stems
from legal_assets.storage.graph.tables import graph_criteria, graph_decisions, graph_links, graph_state

Row = dict[str, Any]
# Of one decision, by table.
Rows = dict[str, list[Row]]

_TABLES = {"decisions": graph_decisions, "criteria": graph_criteria, "links": graph_links}
_REFRESHED = {"authority", "community", "concept"}
_COPIES_A_TRANSACTION = 500
# With no ementa, a decision names its subject at the start, often by quoting the ementa under appeal.
_OPENING = 1500


def write_graph(engine: Engine, copies: Iterable[tuple[Copy, Document]]) -> dict[str, int]:
    """Writes each decision's node and edges, unseen until its copy is active. Other documents are skipped."""
    counts = dict.fromkeys(_TABLES, 0)
    decisions = ((copy, document) for copy, document in copies if document.info.kind == "decision")
    for batch in batched(decisions, _COPIES_A_TRANSACTION):
        rows = {copy.version: _rows_of(copy, document) for copy, document in batch}
        with engine.begin() as connection:
            stored = _stored(connection, list(rows))
            changed = [one for one in rows if one not in stored or stored[one] != _as_written(rows[one])]
            if stored.keys() & changed:
                # Writing a decision again loses what the last refresh gave it.
                connection.execute(delete(graph_state))
            for name, table in _TABLES.items():
                connection.execute(delete(table).where(table.c.version.in_(changed)))
                if new := [row for version in changed for row in rows[version][name]]:
                    connection.execute(insert(table), new)
                counts[name] += sum(len(one[name]) for one in rows.values())
    return counts


def _rows_of(copy: Copy, document: Document) -> Rows:
    analysis = Analysis.model_validate(document.info.details)
    return {
        "decisions": [{"version": copy.version, **_decision_row(document, analysis)}],
        "criteria": _numbered(copy, _criterion_rows(document, analysis)),
        "links": _numbered(copy, _link_rows(document, analysis)),
    }


def _stored(connection: Connection, versions: list[str]) -> dict[str, Rows]:
    found: dict[str, Rows] = defaultdict(lambda: {name: [] for name in _TABLES})
    for name, table in _TABLES.items():
        query = select(table).where(table.c.version.in_(versions)).order_by(*table.primary_key)
        for row in connection.execute(query).mappings():
            found[row["version"]][name].append(dict(row))
    return {version: _as_written(rows) for version, rows in found.items()}


def _as_written(rows: Rows) -> Rows:
    return {
        name: [{column: row[column] for column in row.keys() - _REFRESHED} for row in some]
        for name, some in rows.items()
    }


def _numbered(copy: Copy, rows: list[Row]) -> list[Row]:
    return [{"version": copy.version, "position": position, **row} for position, row in enumerate(rows)]


def _stems(*texts: str) -> str:
    return " ".join(sorted({term for text in texts for term in content_stems(text)}))


def _decision_row(document: Document, analysis: Analysis) -> Row:
    decision = document.chunks[0].decision or Decision()
    opening = (analysis.opening, min(analysis.opening + _OPENING, len(document.text)))
    about = [analysis.ementa] if analysis.ementa else [opening, *analysis.facts]
    about += [criterion.proof for criterion in analysis.criteria]
    summary = analysis.ementa or analysis.ruling or opening
    return {
        "case_key": analysis.case_key,
        "processo": analysis.processo,
        "form": analysis.form,
        "tribunal": decision.tribunal,
        "judge": analysis.author,
        "judge_key": judge_key(analysis.author or "") or None,
        "panel": decision.orgao,
        "panel_key": panel_key(decision.orgao or "") or None,
        "outcome": decision.outcome,
        "merits": decision.merits,
        "winner": decision.winner,
        "second_hand": decision.second_hand,
        "summary_start": summary[0],
        "summary_end": summary[1],
        "has_ementa": analysis.ementa is not None,
        "warnings": analysis.warnings,
        "authority": 0.0,
        "terms": _stems(document.chunks[0].context, *(document.text[start:end] for start, end in set(about))),
    }


def _criterion_rows(document: Document, analysis: Analysis) -> list[Row]:
    return [
        {
            "concept": digest(criterion.key),
            "denied": criterion.denied,
            "refused": _stems(refused_in(flatten(document.text[slice(*criterion.proof)]))),
            "kind": criterion.kind,
            "proof_start": criterion.proof[0],
            "proof_end": criterion.proof[1],
            "key": criterion.key,
            "label": criterion.label,
            "terms": _stems(document.text[slice(*criterion.proof)]),
        }
        for criterion in analysis.criteria
    ]


def _link_rows(document: Document, analysis: Analysis) -> list[Row]:
    document_id = document.info.document_id
    links = [
        *(("provision", cited.target, cited.label, cited.proof) for cited in analysis.provisions),
        *(("precedent", cited.target, cited.label, cited.proof) for cited in analysis.precedents),
        *(
            ("dissent", judge_key(dissent.judge), dissent.judge, dissent.proof)
            for dissent in analysis.dissents
        ),
        *(("fact", f"{document_id}:{n}", f"Fato {n}", proof) for n, proof in enumerate(analysis.facts, 1)),
    ]
    return [
        {"relation": relation, "target": target, "label": label, "proof_start": start, "proof_end": end}
        for relation, target, label, (start, end) in links
    ]
