"""How edits outlast a kernel: the file, earlier versions, and cells that are run again."""
