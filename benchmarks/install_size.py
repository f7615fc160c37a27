"""The size of each environment that the lock gives. The default one must convert its models and run."""

import argparse
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

# Each adds to the one before.
ENVIRONMENTS = {"default": ["--no-dev"], "gpu": ["--no-dev", "--extra", "gpu"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uv", default="uv")
    uv = parser.parse_args().uv
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "environment"
        variables = os.environ | {"UV_PROJECT_ENVIRONMENT": str(folder), "LEGAL_ASSETS_MODEL_CACHE": scratch}
        for name, options in ENVIRONMENTS.items():
            subprocess.run([uv, "sync", "--locked", "--quiet", *options], env=variables, check=True)
            [packages] = folder.glob("lib/*/site-packages")
            cuda = sum(gigabytes(packages / part) for part in ("nvidia", "triton", "cuda"))
            print(f"{name}: {gigabytes(folder):.1f} GB, of which CUDA {cuda:.1f}", flush=True)
            if name == "default":
                demo = [folder / "bin/legal-assets", "demo", "--json", "--home", Path(scratch) / "home"]
                subprocess.run(demo, env=variables, check=True, stdout=subprocess.DEVNULL)


def gigabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*")) / 2**30


if __name__ == "__main__":
    main()
