"""Documents to print or send: worksheets and the progress report."""
