"""Self-organising maps and vector quantisers with scikit-learn's interface. The work is done by fmc, in one JVM."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fmc import _jvm
from fmc._jvm import shutdown
from fmc.commands import command, stages
from fmc.errors import FmcError, FmcWarning, InputError
from fmc.model import Branch, Model, Report
from fmc.study import Claim, Run, Study, load, run

if TYPE_CHECKING:
    from fmc.compression import ProductQuantiser, ResidualQuantiser
    from fmc.estimators import SOM, KMeans

__all__ = [
    "SOM",
    "Branch",
    "Claim",
    "FmcError",
    "FmcWarning",
    "InputError",
    "KMeans",
    "Model",
    "ProductQuantiser",
    "Report",
    "ResidualQuantiser",
    "Run",
    "Study",
    "command",
    "load",
    "run",
    "shutdown",
    "stages",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports the estimators at their first use. The JVM starts meanwhile, since scikit-learn takes as long."""
        if name == "__version__":
            from importlib.metadata import distributions

            return next((each.version for each in distributions(name="fmc")), "unreleased")
        if name not in ("SOM", "KMeans", "ProductQuantiser", "ResidualQuantiser"):
            raise AttributeError(f"module 'fmc' has no attribute {name!r}")
        _jvm.start()
        from fmc.compression import ProductQuantiser, ResidualQuantiser
        from fmc.estimators import SOM, KMeans

        globals().update(SOM=SOM, KMeans=KMeans, ProductQuantiser=ProductQuantiser, ResidualQuantiser=ResidualQuantiser)
        return globals()[name]
