from mcbi_tui.cli.main import main

main(prog_name="mcbi")
