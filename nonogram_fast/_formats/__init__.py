"""Puzzle files.

A file is read in three steps, and `reading` runs them:

    source      one pass makes tidy text of the bytes
    a format    chosen from `registry`, finds clues and pictures, with `clues`
    parts       turns what was found into a `Puzzle`

Each format is a module or a package that ends in a `Format`, and is imported when first needed.
`writing` calls its writer, and refuses whatever would not be read back. `folders` finds the files
of a collection. `lists` is the one grammar of two plain lists of clues. Here a *line* is of text.
"""
