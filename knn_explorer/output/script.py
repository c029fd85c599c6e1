"""The current experiment as a short Python script that prints the numbers on screen."""

from collections import defaultdict
from functools import partial

import numpy as np

from knn_explorer.experiment.fitted import Experiment, model_options
from knn_explorer.experiment.scores import MOST_VALIDATED_PER_FOLD, score_name, scoring_of, validation_folds
from knn_explorer.state.settings import SCALERS, Settings
from knn_explorer.wording import Words

LIBRARIES = ("knn_core", "scikit-learn")
LOADERS = {"iris": "load_iris", "wine": "load_wine", "cancer": "load_breast_cancer", "digits": "load_digits"}
REGRESSION_METRICS = {"rmse": "root_mean_squared_error", "mae": "mean_absolute_error", "r2": "r2_score"}
ROWS_FILE = "knn-rows.csv"
MOST_VALUES_INLINE = 20_000

INVERSE_POWER = """def weights(distances):
    with np.errstate(invalid="ignore"):
        return np.where(distances == 0, 1, (distances[:, :1] / distances) ** {power:g})

"""


def needs_rows_file(experiment: Experiment) -> bool:
    return not _has_loader(experiment) and experiment.data.features.size > MOST_VALUES_INLINE


def rows_text(experiment: Experiment, line_end: str = "\n") -> str:
    """Writes each row's features and label, training rows first, in the order that settles ties."""
    order = np.concatenate([experiment.train, experiment.test])
    rows = zip(experiment.data.features[order].tolist(), experiment.labels[order].tolist(), strict=True)
    return line_end.join(",".join(map(repr, [*values, label])) for values, label in rows)


class Script:
    """Writes the script. Users' names reach the text only through `repr`, so they stay data."""

    def __init__(self, experiment: Experiment, settings: Settings, library: str, words: Words) -> None:
        self.experiment, self.settings, self.words = experiment, settings, words
        self.is_ours = library == LIBRARIES[0]
        self.k = experiment.usable_k(settings.model.k)
        self._imports: dict[str, set[str]] = defaultdict(set)

    def text(self, brief: bool = False) -> str:
        """Returns the script, which with `brief` ends at the test score."""
        blocks = [self._data()[brief:], self._model()]
        if brief:
            blocks.append([f"print({self._brief_score()})"])
        else:
            blocks += (
                [self._errors()] if self.experiment.is_regression else [self._scores(), self._validation()]
            )
        uses_numpy = any("np." in line for lines in blocks for line in lines)
        imports = [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self._imports.items())
        ]
        return (
            "\n\n".join(
                "\n".join(lines)
                for lines in [["import numpy as np"] * uses_numpy + imports, *blocks]
                if lines
            )
            + "\n"
        )

    def _use(self, module: str, name: str) -> str:
        self._imports[module].add(name)
        return name

    def _data(self) -> list[str]:
        experiment, settings = self.experiment, self.settings
        lines = [f"classes = {[self.words.name(name) for name in experiment.data.class_names]!r}"] * (
            not experiment.is_regression
        )
        if not _has_loader(experiment):
            source = (
                repr(ROWS_FILE) if needs_rows_file(experiment) else f"{rows_text(experiment, ' ')!r}.split()"
            )
            count = len(experiment.train)
            return [
                *lines,
                f"# {self.words('export.rows_comment')}",
                f"source = {source}",
                'rows = np.loadtxt(source, delimiter=",", ndmin=2)',
                "X, y = rows[:, :-1], rows[:, -1]" + ".astype(int)" * (not experiment.is_regression),
                f"X_train, X_test, y_train, y_test = X[:{count}], X[{count}:], y[:{count}], y[{count}:]",
            ]
        lines.append(f"X, y = {self._use('sklearn.datasets', LOADERS[settings.data.name])}(return_X_y=True)")
        if settings.data.features == "two":
            lines.append(f"X = X[:, {list(dict.fromkeys([settings.data.x, settings.data.y]))}]")
        options = (
            f"train_size={settings.split.train / 100}, random_state={settings.split.seed}"
            + ", stratify=y" * settings.split.stratify
        )
        split = self._use("sklearn.model_selection", "train_test_split")
        return [*lines, f"X_train, X_test, y_train, y_test = {split}(X, y, {options})"]

    def _model(self) -> list[str]:
        usual = model_options(Settings())
        options = {
            name: repr(value)
            for name, value in model_options(self.settings, self.experiment.is_regression).items()
            if usual.get(name) != value
        }
        if self.is_ours and self.experiment.is_by_hand:
            options["metric_params"] = repr(self.experiment.model.metric_params)
        lines = []
        if self.settings.model.weighting not in (0, 1):
            power = self.settings.model.weighting
            options["weights"] = (
                f"{self._use('knn_core', 'inverse_distance')}({power})" if self.is_ours else "weights"
            )
            lines += [] if self.is_ours else [INVERSE_POWER.format(power=power)]
        kind = "Regressor" if self.experiment.is_regression else "Classifier"
        source = ("knn_core", f"KNN{kind}") if self.is_ours else ("sklearn.neighbors", f"KNeighbors{kind}")
        arguments = "".join(f", {name}={value}" for name, value in options.items())
        model = f"{self._use(*source)}(n_neighbors={self.k}{arguments})"
        if scaler := SCALERS[self.settings.model.scaling]:
            steps = f"{self._use('sklearn.preprocessing', scaler.__name__)}(), {model}"
            model = f"{self._use('sklearn.pipeline', 'make_pipeline')}({steps})"
        return [*lines, f"model = {model}", "predicted = model.fit(X_train, y_train).predict(X_test)"]

    def _brief_score(self) -> str:
        score = self.settings.view.score
        if score in ("accuracy", "error"):
            return "1 - " * (score == "error") + "model.score(X_test, y_test)"
        metric = self._use("sklearn.metrics", REGRESSION_METRICS.get(score, f"{score}_score"))
        return f"{metric}(y_test, predicted{f', {self._recall_options()}' * (score == 'recall')})"

    def _recall_options(self) -> str:
        return f'labels=[{self.settings.view.recall}], average="macro", zero_division=np.nan'

    def _scores(self) -> list[str]:
        use, words = partial(self._use, "sklearn.metrics"), self.words
        if self.settings.view.score == "recall":
            scorer = f"{use('make_scorer')}({use('recall_score')}, {self._recall_options()})"
        elif self.settings.view.score == "error":
            scorer = f"{use('make_scorer')}({use('zero_one_loss')})"
        else:
            scorer = f"{use('get_scorer')}({self.settings.view.score!r})"
        naming = "labels=range(len(classes)), target_names=classes, zero_division=np.nan"
        name = words(score_name(self.settings, self.experiment))
        return [
            f"score = {scorer}",
            *([] if self.settings.view.score == "accuracy" else [f"print({name!r})"]),
            *self._test_score(),
            *self._training_score(),
            f"print({use('classification_report')}(y_test, predicted, {naming}))",
        ]

    def _errors(self) -> list[str]:
        experiment, use, words = self.experiment, partial(self._use, "sklearn.metrics"), self.words
        lines = [
            f"print({words('score.test')!r}, {words(f'score.{name}')!r}, {use(metric)}(y_test, predicted))"
            for name, metric in REGRESSION_METRICS.items()
        ]
        folds = validation_folds(experiment)
        if (
            not folds
            or self.k > min(len(rows) for rows, _ in folds)
            or len(folds[0][1]) > MOST_VALIDATED_PER_FOLD
        ):
            return lines
        score, select = self.settings.view.score, partial(self._use, "sklearn.model_selection")
        return [
            *lines,
            f"folds = {select('KFold')}({len(folds)}, shuffle=True, random_state={self.settings.split.seed})",
            f"score = {use('make_scorer')}({REGRESSION_METRICS[score]})",
            f"by_fold = {select('cross_val_score')}(model, X_train, y_train, cv=folds, scoring=score)",
            f"print({words('score.validation')!r}, {words(f'score.{score}')!r}, by_fold.mean())",
        ]

    def _can_score(self, rows: np.ndarray) -> bool:
        return (
            self.settings.view.score != "recall" or self.settings.view.recall in self.experiment.labels[rows]
        )

    def _test_score(self) -> list[str]:
        label = self.words("score.test")
        if not self._can_score(self.experiment.test):
            return []
        if self.settings.view.score == "balanced_accuracy":
            return [f'print({label!r}, f"{{score(model, X_test, y_test):.1%}}")']
        name, hits = "right", "predicted == y_test"
        if self.settings.view.score == "error":
            name, hits = "wrong", "predicted != y_test"
        if self.settings.view.score == "recall":
            hits = f"predicted[y_test == {self.settings.view.recall}] == {self.settings.view.recall}"
        return [
            f"{name} = {hits}",
            f'print({label!r}, f"{{{name}.sum():,}} / {{{name}.size:,}}", f"{{{name}.mean():.1%}}")',
        ]

    def _training_score(self) -> list[str]:
        """Prints the training score, unless the page scores a sample, which gives another number."""
        experiment = self.experiment
        if len(experiment.shown) < len(experiment.labels):
            return [f"# {self.words('export.sampled_comment')}"]
        if not self._can_score(experiment.train):
            return []
        return [f'print({self.words("score.train")!r}, f"{{score(model, X_train, y_train):.1%}}")']

    def _validation(self) -> list[str]:
        """Prints the cross-validation score, unless lone rows or a sample make the page's folds differ."""
        folds = validation_folds(self.experiment)
        held = [len(rows) for _, rows in folds]
        k_max = min([self.experiment.k_max, *(len(rows) for rows, _ in folds)])
        if sum(held) != len(self.experiment.train) or max(held) > MOST_VALIDATED_PER_FOLD or self.k > k_max:
            return []
        if not self._can_score(self.experiment.train):
            return []
        splitter = self._use("sklearn.model_selection", "StratifiedKFold")
        scores = self._use("sklearn.model_selection", "cross_val_score")
        lines = [
            f"folds = {splitter}({len(folds)}, shuffle=True, random_state={self.settings.split.seed})",
            f"by_fold = {scores}(model, X_train, y_train, cv=folds, scoring=score)",
            f'print({self.words("score.validation")!r}, f"{{by_fold.mean():.1%}}")',
        ]
        if not self.is_ours:
            return lines
        scoring = repr(scoring_of(self.settings))
        if self.settings.view.score == "recall":
            scoring = f"{self._use('knn_core', 'recall_of')}({self.settings.view.recall})"
        each_k = self._use("knn_core", "accuracy_by_k")
        return [
            *lines,
            f"by_k = {each_k}(model, X_train, y_train, {k_max}, cv=folds, scoring={scoring})[1].mean(axis=1)",
            f"print({self.words('curve.best')!r}, '=', np.flatnonzero(by_k >= by_k.max() - 1e-12)[-1] + 1)",
        ]


def _has_loader(experiment: Experiment) -> bool:
    settings = experiment.settings
    return settings.data.name in LOADERS and not (
        settings.data.points or settings.data.junk or experiment.notes
    )
