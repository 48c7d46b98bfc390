"""One module a command. All load at every start, so slow imports go inside functions."""
