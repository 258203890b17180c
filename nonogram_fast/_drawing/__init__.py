"""Pictures of puzzles, results and explanations.

    view       what a picture shows; `captions` wraps its text
    terminal   a view as text, with its grid from `table`
    layout     a view as `shapes`, which `svg`, `raster` and `pdf` paint
    drawing    the public `draw`
    animation  an explanation, frame by frame
    booklet    many puzzles on `pages`
    notebook   what Jupyter shows

A *line* is a row or a column here too. One of text is a *strip*, and *dividers* part the cells.
Drawing looks at the clock between pictures: one that is begun is finished.
"""
