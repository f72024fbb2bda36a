import sys

from polysumm.cli import main

sys.exit(main())
