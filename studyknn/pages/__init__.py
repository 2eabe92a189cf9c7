"""Documents to print or send: worksheets, the formula sheet and the progress report."""
