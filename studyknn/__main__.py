from studyknn.cli.main import main

main()
