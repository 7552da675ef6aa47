"""Seeded tables with categories and missing values, model specs, and statsmodels' fits."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split


def generate_frame(seed, n=90):
    rng = np.random.RandomState(seed)
    frame = pd.DataFrame({"a": rng.rand(n) * 50 + 1, "b": rng.rand(n) * 3 + 0.2})
    frame["group"] = rng.choice(["west", "East", "পূর্ব side"], n)
    frame["year"] = rng.choice([2019, 2021], n)
    frame["y"] = np.exp(frame.a / 50 - frame.b / 3 + (frame.group == "west") + rng.randn(n) / 3)
    return frame.round(4).mask(rng.rand(*frame.shape) < 0.03)


@dataclass
class ModelSpec:
    use: list
    log: list
    square: list
    pairs: list

    @classmethod
    def generate_random(cls, seed):
        rng = np.random.RandomState(seed)
        use = rng.permutation(["a", "b", "group", "year"])[: rng.randint(1, 5)].tolist()
        numbers = [name for name in use if name in "ab"]
        pairs = [[first, second] for index, first in enumerate(use) for second in use[index + 1 :]]

        def sample_subset(options):
            return [option for option in options if rng.rand() < 0.4]

        return cls(
            use, sample_subset([*numbers, "y"]), sample_subset(numbers), sample_subset(pairs)
        )

    def settings(self):
        return {
            "y": "y",
            "use": ",".join(self.use),
            "log": ",".join(self.log),
            "square": ",".join(self.square),
            "category": "year",
            "interact": ",".join(name for pair in self.pairs for name in pair),
        }

    def format_term(self, name):
        if name == "year":
            return "C(year)"
        return f"np.log({name})" if name in self.log else name

    def fit(self, frame):
        terms = [
            *map(self.format_term, self.use),
            *(f"I({self.format_term(name)} ** 2)" for name in self.square),
            *(":".join(map(self.format_term, pair)) for pair in self.pairs),
        ]
        rows = frame.dropna(subset=[*self.use, "y"])
        return smf.ols(f"{self.format_term('y')} ~ {' + '.join(terms)}", rows).fit()


def compute_test_r2(fit):
    parts = train_test_split(fit.model.exog[:, 1:], fit.model.endog, test_size=0.25, random_state=0)
    train, test, y_train, y_test = parts
    return LinearRegression().fit(train, y_train).score(test, y_test)


def get_sorted_coefficients(fit):
    """Return the estimate, standard error, t, p and interval of each term, sorted by estimate."""
    return sorted(fit.summary2().tables[1].to_numpy().tolist())
