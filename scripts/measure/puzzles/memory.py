#!/usr/bin/env python3
"""Shows the peak memory of `tactics solve` and `rate` as their file grows, with a file's rows repeated."""

import itertools
import os
import subprocess
from pathlib import Path

from common import SCRATCH, arguments

parser = arguments(__doc__, count=5_000_000)
parser.add_argument("binaries", type=Path)
parser.add_argument("csv", type=Path)
parser.add_argument(
    "--rated", type=int, default=5_000, help="rows for `rate`, which is slower (default 5000)"
)
options = parser.parse_args()
header, *rows = options.csv.read_bytes().splitlines(keepends=True)


def measure(words: list[str], count: int) -> None:
    """The file is a named pipe, which spares the disk. GNU time measures, since a fork of Python is large."""
    pipe = SCRATCH / "many.csv"
    pipe.unlink(missing_ok=True)
    os.mkfifo(pipe)
    report = f"{' '.join(words)}, {count} rows: %M kB, %U CPU-seconds"
    command = ["time", "-f", report, str(options.binaries / "lucena-driver"), "tactics", *words, str(pipe)]
    with (
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL),
        pipe.open("wb") as file,
    ):
        file.write(header)
        file.writelines(itertools.islice(itertools.cycle(rows), count))


for words, count in ((["solve", "--shuffle"], options.count), (["rate", "--jobs", "2"], options.rated)):
    measure(words, count // 10)
    measure(words, count)
