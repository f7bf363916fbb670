"""Python runs this at its start, because gpucc-run puts its folder on PYTHONPATH."""

import importlib.machinery
import importlib.util
import os
import sys

import gpucc_run


def run_hidden_sitecustomize() -> None:
    """Runs the file of this name that Python would have found without gpucc-run."""
    here = os.path.dirname(os.path.abspath(__file__))
    others = [folder for folder in sys.path if os.path.abspath(folder) != here]
    spec = importlib.machinery.PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        sys.modules[__name__] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[__name__])


sys.meta_path.insert(0, gpucc_run.Adapter())
run_hidden_sitecustomize()
