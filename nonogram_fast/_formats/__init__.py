"""Puzzle files.

A file is read in four steps, and `reading` runs them:

    source      one pass makes tidy text of the bytes, with `encoding`
    detection   chooses among the formats in `registry`, unless the caller has named one
    a format    its reader finds clues and pictures, with `titles`, `sections` and `numbers`
    parts       turns what was found into a `Puzzle`

Each format is a module or a package that ends in a `Format`, and is imported when first needed.
`writing` calls its writer, and refuses whatever would not be read back. `folders` finds the files
of a collection. In this package a *line* is one of text.
"""
