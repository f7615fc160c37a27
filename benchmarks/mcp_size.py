"""The largest MCP reply to requests for as much as each tool gives, on a home of real laws and decisions."""

import argparse
import asyncio
import json
from pathlib import Path
from typing import Any

from mcp import Client

from legal_assets.interfaces.mcp import stdio_server
from legal_assets.query.corpus import Corpus
from legal_assets.query.reader import Reader
from legal_assets.settings import Settings
from legal_assets.storage.home import Home

FACTS = {"fatos": "O voo atrasou nove horas e a bagagem sumiu.", "pergunta": "Cabe dano moral?"}
CALLS: list[tuple[str, dict[str, Any]]] = [
    *(("show", {"reference": act}) for act in ("LGPD", "Lei 14.133/2021", "Código Civil")),
    ("read_act", {"reference": "CDC"}),
    ("consolidate", {"act": "Lei 14.133/2021"}),
    ("diff", {"act": "Constituição Federal", "from": "1989-01-01", "to": "2025-01-01"}),
    ("search", {"query": "dano moral por atraso de voo", "k": 100}),
    ("ask", {"question": "Quando a licitação é dispensável?"}),
    ("verify", {"text": " ".join(f"Ver o art. {number} do Código Civil." for number in range(10, 300))}),
    ("compose_legal_argument", FACTS),
    ("search_jurisprudence", {"query": "dano moral", "k": 50}),
    ("find_similar_cases", {"fatos": FACTS["fatos"], "k": 50}),
    ("get_divergencias", {"tema": "dano moral"}),
    ("counted_decisions", {"criterion": "dano moral"}),
    ("get_node", {"node_id": "provision:LEI-8078-1990#ART-14"}),
    ("citing_decisions", {"article": "LEI-8078-1990#ART-14"}),
    ("list_documents", {}),
    ("stats", {}),
]


async def measure(home: Home) -> None:
    largest = 0
    async with Client(stdio_server(Corpus(Reader(home)), None)) as client:
        for name, arguments in CALLS:
            first = await client.call_tool(name, arguments)
            assert not first.is_error, first.content
            pages = first.structured_content.get("pages", 1)
            later = sorted({pages // 2 + 1, pages} - {1})
            results = [first, *[await client.call_tool(name, arguments | {"page": page}) for page in later]]
            text = max(len(result.content[0].text) for result in results)
            structured = max(len(json.dumps(result.structured_content)) for result in results)
            print(f"{name}: {pages} pages, text {text}, structured {structured}", flush=True)
            largest = max(largest, text, structured)
    print(f"largest: {largest} characters; target ≤ 40,000")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="one that holds corpus/laws and corpus/caselaw")
    asyncio.run(measure(Home(parser.parse_args().home, Settings(ranking={"dense": False, "rerank": False}))))
