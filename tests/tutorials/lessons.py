"""Where the tutorials are, and how their kernels start."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
KERNEL_ENVIRONMENT = {"PYTHONSTARTUP": str(Path(__file__).with_name("quiet_kernel.py"))}
