"""Making fair puzzles: those with exactly one solution, which a player can reach.

    interface   the public functions, whose arguments `options` checks
    images      opening an image
    tracing     from an image to a sketch, with `lighting` for photos and `swatches` for colors
    sketch      a picture on the grid, and the cost of each change to it
    retouching  the search for the cheapest changes that make a sketch fair
    evaluators  what the techniques of so many stars leave open of a picture's puzzle
    blots       one random puzzle to order
    series      many of them, with the help of `workers`

A *picture* holds 0 for the background and colors from 1, and a *paint* is a (row, column, value).
Searches are limited by work and never by the clock, so that equal seeds give equal puzzles; a
timeout can only end them.
"""
