from spades.cli.main import main

main(prog_name="spades")
