"""Runs the model tier against llama.cpp on loopback. Needs micromamba.

The default model needs about 2 GB of disk, and is far too small to judge anything: it shows that
the protocol works. Weights are served at eight bits, and take four times that while converted.
"""

import argparse
import asyncio
import http.client
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from doccheck import Claim, Evidence, SingleModelVerifier
from doccheck.config import load_settings

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONVERTER_NEEDS = ("gguf", "huggingface_hub", "ml_dtypes", "safetensors")
STARTUP_SECONDS = 120
PROJECT = {
    "scores.py": "def rank(scores):\n    return sorted(scores, reverse=True)\n",
    "README.md": "The scores are ranked in ascending order.\n",
    "doccheck.toml": "max-tokens-per-reply = 400\nmax-tokens-per-run = 12000\n"
    "max-rounds-per-document = 0\nmodel-concurrency = 1\nmodel-timeout = 1800\nmodel-retries = 0\n",
}
SLOW_SERVER = {
    "DOCCHECK_MAX_TOKENS_PER_REPLY": "1024",
    "DOCCHECK_MODEL_CONCURRENCY": "1",
    "DOCCHECK_MODEL_TIMEOUT": "3600",
    "DOCCHECK_MODEL_RETRIES": "0",
}
QUESTION = "Are the scores ranked in ascending order?"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


def install_server(folder: Path) -> Path:
    server = folder / "llama" / "bin" / "llama-server"
    if not server.exists():
        if not shutil.which("micromamba"):
            sys.exit("micromamba is needed to install llama.cpp")
        run(
            "micromamba",
            "create",
            "-qy",
            "-p",
            folder / "llama",
            "-c",
            "conda-forge",
            "llama.cpp=*=cpu*",
        )
    return server


def install_model(folder: Path, model: str) -> Path:
    weights = folder / f"{model.replace('/', '--')}.gguf"
    python = folder / "venv" / "bin" / "python"
    if not weights.exists():
        run(sys.executable, "-m", "venv", folder / "venv")
        run(python, "-m", "pip", "install", "-q", *CONVERTER_NEEDS)
        whole = weights.with_suffix(".f32")
        run(python, Path(__file__).with_name("llama_to_gguf.py"), model, whole)
        run(install_server(folder).with_name("llama-quantize"), whole, weights, "Q8_0")
        whole.unlink()
    return weights


@contextmanager
def serving(folder: Path, model: str, threads: int) -> Iterator[str]:
    command = [install_server(folder), "--model", install_model(folder, model), "--offline"]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command += f"--host 127.0.0.1 --port {port} -c 8192 -np 1 -t {threads}".split()
    # Left to pick its likeliest word, the model repeats itself until its reply is cut off.
    command += "--temp 0.7 --seed 1 --repeat-penalty 1.3".split()
    log = folder / "server.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as server,
    ):
        try:
            deadline = time.monotonic() + STARTUP_SECONDS
            while not is_ready(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"llama-server did not start; see {log}")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def is_ready(port: int) -> bool:
    with suppress(OSError), closing(http.client.HTTPConnection("127.0.0.1", port, 5)) as link:
        link.request("GET", "/health")
        return link.getresponse().status == 200
    return False


def judge_directly(model: str, url: str) -> None:
    """A model that can't quote a document never gets a claim as far as the judges."""
    settings = load_settings(PROJECT.get, {"base_url": url})
    claim = Claim(text=PROJECT["README.md"].strip())
    evidence = Evidence(source="scores.py", content=PROJECT["scores.py"])
    result = asyncio.run(SingleModelVerifier(model, settings=settings).verify(claim, [evidence]))
    print(f"SingleModelVerifier: {result.verdict}: {result.explanation}")
    for vote in result.votes:
        print(f"  {vote.verdict}: {vote.explanation}")


def try_protocol(model: str, url: str) -> int:
    codes = []
    with tempfile.TemporaryDirectory() as root:
        for name, text in PROJECT.items():
            Path(root, name).write_text(text, encoding="utf-8")
        flags = ["--root", root, "--no-cache", "--model", model, "--base-url", url]
        for arguments in (["check", "--show-undecided"], ["ask", QUESTION]):
            print("$ doccheck", *arguments, flush=True)
            started = time.monotonic()
            command = [sys.executable, "-m", "doccheck", *arguments, *flags]
            codes.append(subprocess.run(command, check=False).returncode)
            print(f"exit {codes[-1]} after {time.monotonic() - started:.0f} s\n", flush=True)
    judge_directly(model, url)
    return codes[0]


def measure_accuracy(model: str, url: str, arguments: list[str]) -> int:
    script = Path(__file__).with_name("model_accuracy.py")
    command = [sys.executable, str(script), *arguments, "--model", model, "--base-url", url]
    return subprocess.run(command, env=SLOW_SERVER | os.environ, check=False).returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    default = platformdirs.user_cache_path("doccheck-benchmarks")
    parser.add_argument("--folder", type=Path, default=default, help="where downloads are kept")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--model", default=MODEL, help="one of the SmolLM2 family")
    parser.add_argument(
        "--accuracy", nargs=argparse.REMAINDER, help="run model_accuracy.py with what follows"
    )
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with serving(options.folder.absolute(), options.model, options.threads) as url:
        if options.accuracy is None:
            return try_protocol(options.model, url)
        return measure_accuracy(options.model, url, options.accuracy)


if __name__ == "__main__":
    sys.exit(main())
