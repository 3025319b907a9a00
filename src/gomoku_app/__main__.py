from gomoku_app.cli import main

raise SystemExit(main())
