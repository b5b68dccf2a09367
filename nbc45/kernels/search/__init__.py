"""The hot loops of the search for a small tree. They work on binned columns and two-way tests."""
