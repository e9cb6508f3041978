"""Where the bundled program starts. It serves completion too, so that the archive holds one Python."""

import sys

if sys.argv[1:2] == ["__complete"]:
    from kubectl_fixit.cli import completion

    del sys.argv[1]
    completion.main()
else:
    from kubectl_fixit.cli.main import main

    sys.exit(main())
