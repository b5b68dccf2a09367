"""The edits. Each is an `Edit`, which is stored, beside the function that a user calls to make it.

`TreeExplorer` has these functions as its methods, so a new edit takes one file here and one line
there.
"""
