"""Word 97-2003 (.doc). LibreOffice saves it as DOCX, which keeps its strikes, numbering and tables."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from legal_assets.core.errors import InputError, UnavailableError
from legal_assets.core.located import Reading
from legal_assets.readers.word import read_docx
from legal_assets.settings.ingesting import ReadingSettings

_SECONDS = 300
# A document may link to files and addresses, and reading it must open none of them.
_PROFILE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item></oor:items>"""


def read_doc(path: Path, settings: ReadingSettings) -> Reading:
    program = shutil.which("soffice")
    if program is None:
        raise UnavailableError(
            "reading a .doc needs LibreOffice (on Debian, libreoffice-writer-nogui), and `soffice` is not on "
            "the PATH: install it, or save the file as DOCX"
        )
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # With a profile of its own, it neither waits for an open LibreOffice nor hands the file to it.
        (folder / "profile/user").mkdir(parents=True)
        (folder / "profile/user/registrymodifications.xcu").write_text(_PROFILE, encoding="utf-8")
        command = [
            *(program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"),
            *("--infilter=MS Word 97", "--convert-to", "docx", "--outdir", scratch),
            str(shutil.copyfile(path, folder / "document.doc")),
        ]
        try:
            subprocess.run(command, capture_output=True, timeout=_SECONDS, check=False)
        except subprocess.TimeoutExpired as error:
            raise UnavailableError(f"LibreOffice did not convert the .doc in {_SECONDS} s") from error
        if not (folder / "document.docx").exists():
            raise InputError("LibreOffice cannot open this .doc: it is damaged, or has a password")
        return read_docx(folder / "document.docx", settings)
