"""``python -m linmodseq``."""

import sys

from linmodseq._cli import main

if __name__ == "__main__":
    sys.exit(main())
