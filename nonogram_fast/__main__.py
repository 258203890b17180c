from nonogram_fast._cli import main

main()
