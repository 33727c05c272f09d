"""The models that the workflow evaluates. To add one, write an estimator and list it here."""

from importlib import import_module
from typing import Any, Literal, NamedTuple


class Model(NamedTuple):
    label: str
    estimator: str  # module and class within this package, imported on use
    inputs: Literal["features", "fractions"] = "features"

    @property
    def module(self) -> str:
        return f"solids.models.{self.estimator.partition('.')[0]}"

    def build(self, **parameters: Any) -> Any:
        name = self.estimator.partition(".")[2]
        return getattr(import_module(f"xcorrect.{self.module}"), name)(**parameters)


MODELS = {
    "elemental": Model("elemental corrections", "linear.ElementalCorrections", "fractions"),
    "linear": Model("ridge", "linear.TunedRidge"),
    "gam": Model("GAM", "gam.TunedGam"),
    "krr_rbf": Model("RBF KRR", "kernel.TunedRbfRidge"),
    "krr_laplacian": Model("Laplacian KRR", "kernel.TunedLaplacianRidge"),
    "rfr": Model("random forest", "forest.TunedForest"),
}
