"""Learners that are fitted on a table when they are needed. They need the `torch` extra."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from engine.errors import ParleyError
from engine.ports import Floats
from models.forecast.embedded import QUANTILES
from models.language.catalog import TABPFN, cached

Predict = Callable[[Floats], Floats]


class Learner(Protocol):
    name: str
    # How many rows from other agents it can use.
    source_rows: int

    def classifier(self, rows: Floats, answers: Floats) -> Predict:
        """Gives a chance for each distinct answer, in ascending order."""

    def quantiles(self, rows: Floats, answers: Floats) -> Predict: ...


class TabPFN:
    name = "TabPFN"

    def __init__(self, folder: Path | None = None) -> None:
        """v2 from the download cache, or `classifier.ckpt` and `regressor.ckpt` in `folder`."""
        try:
            import tabpfn
            import torch
        except ImportError as error:
            raise ParleyError(f"TabPFN needs the `torch` extra ({error})") from None
        self._library, self._paths = tabpfn, {}
        for task, name in TABPFN.items():
            path = folder / f"{task}.ckpt" if folder else cached(name)
            # Given a path that does not exist, the library would start a download.
            if not path or not Path(path).is_file():
                raise ParleyError(f"{path or name}: not here; run `parley models download tabpfn`")
            self._paths[task] = Path(path).absolute()
        self.source_rows = 3000 if torch.cuda.is_available() else 500

    def classifier(self, rows: Floats, answers: Floats) -> Predict:
        return self._fit(self._library.TabPFNClassifier, "classifier", rows, answers).predict_proba  # type: ignore[no-any-return]

    def quantiles(self, rows: Floats, answers: Floats) -> Predict:
        model = self._fit(self._library.TabPFNRegressor, "regressor", rows, answers)
        return lambda new: np.stack(
            model.predict(new, output_type="quantiles", quantiles=[*QUANTILES]), 1
        )

    def _fit(self, estimator: Any, task: str, rows: Floats, answers: Floats) -> Any:
        model = estimator(
            model_path=self._paths[task],
            fit_mode="fit_with_cache",
            ignore_pretraining_limits=True,
            n_estimators=2,
            random_state=0,
        )
        return model.fit(rows, answers)


class Trees:
    """Extremely randomised trees: a quick yardstick for the table where TabPFN is not to be had."""

    name = "random trees"
    source_rows = 500

    def classifier(self, rows: Floats, answers: Floats) -> Predict:
        from sklearn.ensemble import ExtraTreesClassifier

        forest = ExtraTreesClassifier(60, min_samples_leaf=3, random_state=0).fit(rows, answers)
        return lambda new: np.asarray(forest.predict_proba(new))

    def quantiles(self, rows: Floats, answers: Floats) -> Predict:
        from sklearn.ensemble import ExtraTreesRegressor

        forest = ExtraTreesRegressor(40, max_features=0.3, random_state=0).fit(rows, answers)
        return lambda new: np.quantile([tree.predict(new) for tree in forest], QUANTILES, axis=0).T
