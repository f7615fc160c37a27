"""The process that ingests one upload: `python -m` this module, with a home folder and a task's id."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from legal_assets.core.errors import InputError, LegalAssetsError
from legal_assets.core.located import InputFile
from legal_assets.core.text import digest
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.report import DocumentResult
from legal_assets.interfaces.api.uploads.tasks import Task, Tasks
from legal_assets.parsing import parse_file
from legal_assets.readers import unpack
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.files import file_sha256
from legal_assets.storage.home import Home


def run(home: Home, task: Task) -> None:
    tasks = Tasks(home)
    path = tasks.content(task)
    # The same file from the same caller is the same source. Any other upload is a different one.
    folder = f"/uploads/{digest(task.access.caller, file_sha256(path))}/"
    location = folder + task.name
    try:
        _refuse_rivals(home, task, path, location)
        vouched = not task.access.is_limited
        documents = ingest(home, [path], task.labels, locations={path: location}, vouched=vouched)[
            "documents"
        ]
    except LegalAssetsError as error:
        tasks.fail(task, str(error))
    else:
        tasks.finish(task, [_without_paths(entry, folder) for entry in documents])


def _refuse_rivals(home: Home, task: Task, path: Path, location: str) -> None:
    """Copies of one document compete to be the active one. An upload may not face one that it cannot see."""
    held = Catalogue(home.engine).of_project(task.labels.project)
    hidden = {copy.document_id for copy in held if not task.access.sees_clearly(copy.labels)}
    if not hidden:
        return
    with home.scratch() as scratch:
        for file in unpack([path], scratch, home.settings.reading):
            if not isinstance(file, InputFile):
                continue
            named = InputFile(location + file.name.removeprefix(str(path)), file.path)
            documents = []
            # The ingestion itself will name the cause. OCR and transcripts are cached for it.
            with suppress(InputError):
                cache = home.work_cache(file_sha256(file.path))
                documents = parse_file(named, home.settings, cache, labels=task.labels)
            if any(document.info.document_id in hidden for document in documents):
                raise InputError("this token may not add this file to this project")


def _without_paths(entry: DocumentResult, folder: str) -> dict[str, Any]:
    shown: dict[str, Any] = dict(entry)
    shown["source"] = entry["source"].removeprefix(folder)
    shown["error"] = entry["error"] and entry["error"].replace(folder, "")
    shown["active_source"] = entry["active_source"] and PurePosixPath(entry["active_source"]).name
    return shown


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    # Publishing is safe against a crash, and the task stays in the queue.
    os._exit(1)


def main(home_folder: str, task_id: str) -> None:
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    home = Home(home_folder)
    if task := Tasks(home).get(task_id):
        run(home, task)


if __name__ == "__main__":
    main(*sys.argv[1:])
