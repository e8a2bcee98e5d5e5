from lorewell.cli import main

main()
