"""Checks the chance lab's results and statements on a range of tables."""

import json
import re
from functools import cache
from itertools import permutations

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from regression_lab.app.labs import ChanceLab
from regression_lab.app.labs.chance import batching
from regression_lab.app.labs.common.teaching_dataset import build_custom_dataset
from regression_lab.widgets.lesson.records import to_plain_text
from support.editions import (
    TABLES,
    apply_control_event,
    generate_dataset,
    get_columns,
    get_tasks_by_name,
    is_goal_met,
    list_slider_values,
)
from support.feedback import find_mistake_text, list_worked_steps
from support.reference import HOURS, MARKS

VIEWS = ["sample", "shuffle", "bootstrap", "formula"]
NOISY = [name for name in TABLES if name != "exact"]


@cache
def build_lab(name):
    return ChanceLab(generate_dataset(name))


def get_facts(lab, **settings):
    return lab.get_snapshot(settings)["values"]


def fit_slope(xs, ys):
    return np.polyfit(xs - xs.mean(), ys, 1)[0]


@pytest.mark.parametrize(("seed", "size", "slope", "noise"), [(1, 3, -4, 20), (7, 25, 0.3, 4.5)])
def test_each_sample_is_the_one_that_numpy_draws_and_scipy_fits(seed, size, slope, noise):
    xs, rng = (np.arange(size) + 0.5) * 10 / size, np.random.RandomState(seed)
    samples = 50 + slope * (xs - 5) + noise * rng.standard_normal((120, size))
    fits = [stats.linregress(xs, ys) for ys in samples]
    slopes, errors, ps = np.array([[fit.slope, fit.stderr, fit.pvalue] for fit in fits]).T
    margin = stats.t.ppf(0.975, size - 2) * errors
    missed = abs(slopes - slope) > margin
    scene = build_lab("study").scene(seed=seed, size=size, true_slope=slope, noise=noise, draws=120)
    facts, plots = scene["facts"], scene["plots"]
    assert (facts["misses"], facts["detected"]) == (missed.sum(), (ps < 0.05).sum())
    assert [facts["mean_slope"], facts["spread"], facts["true_se"]] == pytest.approx(
        [slopes.mean(), slopes.std(ddof=1), noise / xs.std() / size**0.5]
    )
    assert plots["population"]["marks"]["points"]["y"] == pytest.approx(samples[-1])
    assert plots["population"]["marks"]["ghosts"]["y0"][-1] == pytest.approx(fits[-2].intercept)
    for layer, rows in {"misses": missed[-40:], "hits": ~missed[-40:]}.items():
        assert plots["intervals"]["marks"][layer]["x0"] == pytest.approx(
            (slopes - margin)[-40:][rows]
        )
    bars = plots["slopes"]["marks"]["pile"]
    counts = [
        ((low <= slopes) & (slopes < high)).sum() for low, high in zip(bars["x0"], bars["x1"])
    ]
    assert (bars["y"], sum(counts)) == (counts, 120)


@pytest.mark.parametrize("size", [3, 10])
def test_95_percent_of_the_intervals_hold_the_true_slope(size):
    facts = get_facts(build_lab("study"), size=size, draws=10_000)
    assert facts["miss_share"] == pytest.approx(0.05, abs=0.007)  # three standard errors
    assert facts["spread"] == pytest.approx(facts["true_se"], rel=0.03)


@pytest.mark.parametrize("name", NOISY)
def test_the_formula_agrees_with_statsmodels(name):
    lab = build_lab(name)
    (xs, ys), facts = get_columns(lab), get_facts(lab, view="formula", draws=0)
    reference = sm.OLS(ys, sm.add_constant(xs)).fit(method="qr")
    expected = [
        reference.bse[1],
        reference.tvalues[1],
        reference.pvalues[1],
        *reference.conf_int()[1],
    ]
    assert [facts[key] for key in ("se", "t", "p", "ci_low", "ci_high")] == pytest.approx(expected)
    band = reference.get_prediction([1, lab.ask]).summary_frame().drop(columns="mean_se").iloc[0]
    assert list(facts["band"].values()) == pytest.approx(band.tolist())


@pytest.mark.parametrize("name", TABLES)
def test_shuffles_and_resamples_are_numpys(name):
    lab, draws = build_lab(name), 60
    (xs, ys), facts = get_columns(lab), get_facts(lab, view="formula", draws=draws, seed=5)
    rng = np.random.RandomState(5)
    shuffled = np.array([fit_slope(xs, rng.permutation(ys)) for _ in range(draws)])
    assert facts["as_steep"] == (abs(shuffled) >= abs(fit_slope(xs, ys)) - 1e-12).sum()
    picks = np.random.RandomState(5).randint(0, len(xs), (draws, len(xs)))
    slopes = [fit_slope(xs[rows], ys[rows]) for rows in picks if np.ptp(xs[rows]) > 0]
    assert facts["lineless"] == draws - len(slopes)
    assert [facts[f"bootstrap_{key}"] for key in ("se", "low", "high")] == pytest.approx(
        [np.std(slopes, ddof=1), *np.percentile(slopes, [2.5, 97.5])]
    )
    bars = lab.scene(view="shuffle", draws=draws, seed=5)["plots"]["shuffles"]["marks"]
    assert (sum(bars["pile"]["y"]), sum(bars["steep"]["y"])) == (draws, facts["as_steep"])


def test_the_shuffles_tend_to_the_exact_p_with_its_ties():
    centred_hours = HOURS - HOURS.mean()
    exact = np.mean(abs(np.array([*permutations(MARKS)]) @ centred_hours) >= MARKS @ centred_hours)
    assert exact == 114 / 40320
    facts = get_facts(build_lab("study"), view="shuffle", draws=10_000)
    assert facts["steep_share"] == pytest.approx(exact, abs=0.0016)
    assert get_facts(build_lab("no trend"), view="shuffle")["steep_share"] == 1
    tied = ChanceLab(build_custom_dataset("a", "b", [0.1, 0.2, 0.3], [0.1, 0.7, 0.3]))
    assert get_facts(tied, view="shuffle")["steep_share"] == 1  # no permutation is flatter


def test_each_shuffles_t_is_in_its_bar():
    rng = np.random.RandomState(0)
    fits = [stats.linregress(HOURS, rng.permutation(MARKS)) for _ in range(100)]
    ts = np.array([fit.slope / fit.stderr for fit in fits])
    marks = build_lab("study").scene(view="formula")["plots"]["t-curve"]["marks"]
    for low, high, density in zip(*(marks["pile"][key] for key in ("x0", "x1", "y"))):
        assert density * (high - low) == pytest.approx(np.mean((low <= ts) & (ts < high)))
    assert marks["curve"]["y"] == pytest.approx(stats.t.pdf(marks["curve"]["x"], 6))


@pytest.mark.parametrize("name", ["three rows", "exact", "no trend", "tight and far", "two rows"])
def test_a_degenerate_table_gets_sentences_and_code_that_runs(name, capsys):
    lab = (
        ChanceLab(build_custom_dataset("a", "b", [1, 2], [5, 3]))
        if name == "two rows"
        else build_lab(name)
    )
    for view in VIEWS[1:]:
        for draws, moment in (0, 1), (1, 0.2), (2, 0.8), (50, 1):
            json.dumps(lab.scene(view=view, draws=draws, moment=moment), allow_nan=False)
        code = lab.python(view=view, draws=50)
        exec(code[: code.index("\nplt.")], {})
    assert "nan" not in capsys.readouterr().out
    slots = lab.scene(view="formula")["slots"]
    assert (slots["p"] == "none") == (name in ("exact", "two rows"))
    assert ("no noise to measure" in str(slots["meaning"])) == (slots["p"] == "none")


def test_a_resample_of_one_x_value_is_reported_as_having_no_line():
    picks = np.random.RandomState(0).randint(0, 3, (100, 3))
    draws = int(np.argmax(np.ptp(picks, axis=1) == 0)) + 1
    scene = build_lab("three rows").scene(view="bootstrap", draws=draws)
    assert "it has no line. 1 resample has only one x value" in scene["slots"]["latest"]
    assert "latest" not in scene["plots"]["resampled"]["marks"]


@pytest.mark.parametrize("view", VIEWS)
def test_draws_made_in_batches_are_the_same_draws(view, monkeypatch):
    monkeypatch.setattr(batching, "ROWS_PER_BATCH", 160)
    lab = build_lab("study")
    state = {**lab.get_state(view=view), "memo": {}, "incremental": True}
    for draws in 100, 170, 90:
        state["settings"]["draws"] = draws
        scenes = [lab.program.build_scene(state)]
        while scenes[-1]["unfinished"]:
            assert scenes[-1]["slots"]["method"].startswith("Still drawing")
            scenes.append(lab.program.build_scene(state))
        counts = [scene["facts"]["count"] for scene in scenes]
        assert counts == sorted(set(counts))
        if draws > 90:
            assert len(counts) > 2
        if draws == 170:
            assert counts[0] > 100, "the random stream must resume, not restart"
        complete_scene = lab.scene(view=view, draws=draws)
        assert (scenes[-1]["facts"], scenes[-1]["plots"]) == (
            complete_scene["facts"],
            complete_scene["plots"],
        )


@pytest.mark.parametrize(
    ("view", "histogram"),
    [("sample", "slopes"), ("shuffle", "shuffles"), ("bootstrap", "resamples")],
)
def test_a_slope_enters_the_histogram_only_when_its_animation_ends(view, histogram):
    lab = build_lab("study")
    frames = [
        lab.scene(view=view, draws=9, moment=moment)["plots"][histogram]
        for moment in (0.6, 0.8, 0.99, 1)
    ]
    assert [sum(plot["marks"]["pile"]["y"]) for plot in frames] == [8, 8, 8, 9]
    heights = [plot["marks"]["latest"]["y"][0] for plot in frames]
    assert heights == sorted(set(heights), reverse=True)
    assert (
        apply_control_event(lab, {"view": view, "moment": 0.5}, "set", "seed", "3")["moment"] == 1
    )


def test_the_axes_stay_fixed_while_a_slider_moves():
    lab = build_lab("study")
    moves = [{"true_slope": -4}, {"noise": 1}, {"noise": 20}, {"size": 3}, {"size": 40}, {}]
    scenes = [lab.scene(draws=1000, **move)["plots"].values() for move in moves]
    assert len({str([(plot["x"], plot["y"]) for plot in plots]) for plots in scenes}) == 1


def test_the_population_tasks_have_the_right_keys():
    lab = build_lab("study")
    tasks = get_tasks_by_name(lab)
    first_slopes = [lab.get_snapshot({"draws": draws})["printed"]["latest"] for draws in (1, 2)]
    assert len({*first_slopes, "2.00"}) == 3
    assert [
        size for size in range(3, 101) if is_goal_met(lab, tasks["size"], size=size, draws=0)
    ] == [*range(38, 42)]
    assert get_facts(lab, size=40)["true_se"] == pytest.approx(
        get_facts(lab)["true_se"] / 2, rel=0.01
    )
    assert get_facts(lab, noise=5)["true_se"] == get_facts(lab)["true_se"] / 2
    assert 40 <= get_facts(lab, draws=1000)["misses"] <= 60
    shift, margin = 2 / get_facts(lab)["true_se"], stats.t.ppf(0.975, 8)
    power = stats.nct.sf(margin, 8, shift) + stats.nct.sf(margin, 8, -shift)
    assert get_facts(lab, draws=1000)["detected_share"] == pytest.approx(power, abs=0.045)
    assert power < 0.45
    assert tasks["overlooked"].predict.right == "Under half"


@pytest.mark.parametrize("name", NOISY)
def test_the_table_tasks_have_the_right_keys(name):
    lab = build_lab(name)
    (xs, ys), tasks = get_columns(lab), get_tasks_by_name(lab)
    reference, why = stats.linregress(xs, ys), to_plain_text(tasks["shuffle"].why)
    expected_verdict = "poor explanation" if reference.pvalue < 0.05 else "could be chance"
    assert expected_verdict in why
    answer, slots = tasks["formula"].answer, lab.scene(view="formula", draws=0)["slots"]
    assert answer.value == pytest.approx(reference.slope / reference.stderr, rel=1e-5, abs=1e-9)
    t_from_readouts = float(slots["table-slope"]) / float(slots["se"])
    assert t_from_readouts == pytest.approx(answer.value, abs=answer.tolerance)
    met = [
        x for x in list_slider_values(lab, "ask")[::3] if is_goal_met(lab, tasks["bands"], ask=x)
    ]
    assert min(met) < xs.mean() < max(met)


def test_tasks_that_a_table_cannot_support_are_left_out():
    assert [*get_tasks_by_name(build_lab("exact"))][4:] == ["shuffle", "overlooked"]
    xs, ys = np.random.RandomState(0).rand(2, 3000).tolist()
    assert [*get_tasks_by_name(ChanceLab(build_custom_dataset("a", "b", xs, ys)))][4:] == [
        "formula",
        "overlooked",
        "bands",
    ]


@pytest.mark.parametrize("name", ["study", "three rows", "years"])
@pytest.mark.parametrize("view", VIEWS)
def test_the_python_makes_the_same_draws(name, view):
    lab, settings, printed = build_lab(name), {"view": view, "seed": 2**32 - 1, "draws": 300}, {}
    code, facts = lab.python(**settings), get_facts(lab, **settings)
    band = list(facts["band"].values())
    facts |= {"table_slope": facts["slope"], "mean_band": band[1:3], "new_band": band[3:]}

    def record_print(label, *values):
        printed[label.rstrip(":").lower().replace(" ", "_")] = values

    exec(code[: code.index("\nplt.")], {"print": record_print})
    assert len(printed) == {"sample": 5, "shuffle": 2, "bootstrap": 4, "formula": 12}[view]
    for label, values in printed.items():
        assert values == pytest.approx(np.ravel(facts[label])), label


@pytest.mark.parametrize("name", [name for name in NOISY if name != "no trend"])
def test_the_worked_t_follows_from_its_printed_operands_and_is_accepted(name):
    task = get_tasks_by_name(build_lab(name))["formula"]
    step = list_worked_steps(task)[-1].replace("−", "-").replace(",", "")
    slope, se, t = map(float, re.fullmatch(r"t = (.+) ÷ (.+) ≈ (.+)\.", step).groups())
    assert t == pytest.approx(slope / se, abs=0.05, rel=0.005)
    assert abs(t - task.answer.value) <= task.answer.tolerance


def test_each_wrong_operation_for_t_is_named():
    task, fit = get_tasks_by_name(build_lab("study"))["formula"], stats.linregress(HOURS, MARKS)
    assert "wrong way" in find_mistake_text(task, fit.stderr / fit.slope)
    assert "multiply" in find_mistake_text(task, fit.slope * fit.stderr)
    assert "subtract" in find_mistake_text(task, fit.slope - fit.stderr)


def test_an_editions_introductions_describe_its_own_table():
    tasks = get_tasks_by_name(build_lab("small")).values()
    texts = " ".join(to_plain_text(task.introduction) for task in tasks)
    assert "“dose” (x) and “effect” (y) for 12 rows" in texts
    assert "students" not in texts
