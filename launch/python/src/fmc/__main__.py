"""The command line that the package carries: `fmc ARGS`, or `python -m fmc ARGS`."""

import os
import sys

from fmc._home import environment, start_script


def main() -> None:
    command = [*start_script(), *sys.argv[1:]]
    os.execve(command[0], command, environment())


if __name__ == "__main__":
    main()
