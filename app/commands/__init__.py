"""One module per command. Each defers its slow imports until it runs."""
