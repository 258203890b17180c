from nqueens_fast._cli import main

main()
