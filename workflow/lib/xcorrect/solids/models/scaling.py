"""The features' scaling as a step of a scikit-learn pipeline."""

from sklearn.base import BaseEstimator, TransformerMixin

from xcorrect.solids.scaling import Scaling


class Standardiser(Scaling, TransformerMixin, BaseEstimator):
    """`predict` uses the plain class, since importing scikit-learn would take a quarter of its time."""
