from lorewell.hooks.program import main

main()
