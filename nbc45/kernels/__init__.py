"""The hot loops, compiled by Numba. They see flat arrays and nothing else."""
