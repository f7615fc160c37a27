from legal_assets.interfaces.cli import main

main()
