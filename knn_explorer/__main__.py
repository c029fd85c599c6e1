import sys

from knn_explorer.cli import main

sys.exit(main())
