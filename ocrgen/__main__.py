from ocrgen.cli.main import main

main()
