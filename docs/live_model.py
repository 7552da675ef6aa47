"""A scikit-learn model beside a lab, fitted again as a point is dragged.

panel serve docs/live_model.py --address 127.0.0.1 --show
"""

import panel as pn
from sklearn.datasets import load_diabetes
from sklearn.linear_model import HuberRegressor

from regression_lab.app.labs import OutliersLab

patients = load_diabetes(as_frame=True, scaled=False).frame.head(20)
lab = OutliersLab(patients, x="bmi", y="target")
epsilon = pn.widgets.FloatSlider(label="Huber’s epsilon", start=1.1, end=5, value=1.35)


def compare(frame, facts, epsilon):
    huber = HuberRegressor(epsilon=epsilon, max_iter=1000).fit(frame[["bmi"]], frame["target"])
    return f"Least-squares slope: {facts['slope']:.2f}\nHuber’s slope: {huber.coef_[0]:.2f}"


report = pn.pane.Str(pn.bind(compare, lab.param.frame, lab.param.facts, epsilon))
pn.Row(lab, pn.Column(epsilon, report), sizing_mode="stretch_width").servable(title="Huber")
