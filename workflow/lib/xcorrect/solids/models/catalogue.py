"""The models that the workflow evaluates. To add one, write an estimator and list it here."""

from importlib import import_module
from typing import Any, Literal, NamedTuple


class Model(NamedTuple):
    label: str
    estimator: str  # module and class within xcorrect.solids, imported on use
    inputs: Literal["features", "fractions", "rows"] = "features"  # a property of Dataset

    def build(self, **parameters: Any) -> Any:
        module, _, name = self.estimator.rpartition(".")
        return getattr(import_module(f"xcorrect.solids.{module}"), name)(**parameters)


MODELS = {
    "elemental": Model("elemental corrections", "models.linear.ElementalCorrections", "fractions"),
    "linear": Model("ridge", "models.linear.TunedRidge"),
    "gam": Model("GAM", "models.gam.TunedGam"),
    "krr_rbf": Model("RBF KRR", "models.kernel.TunedRbfRidge"),
    "krr_laplacian": Model("Laplacian KRR", "models.kernel.TunedLaplacianRidge"),
    "rfr": Model("random forest", "models.forest.TunedForest"),
    "recommended": Model("recommended model", "recommended.estimator.RecommendedRegression", "rows"),
}
