from kubectl_fixit.cli.main import main

main()
