"""Generates a Python script that reproduces the current view, with the same random draws."""

from regression_lab.app.labs.chance.facts import compute_facts, compute_slope_scale
from regression_lab.app.labs.chance.population import PIVOT_X, PIVOT_Y, X_RANGE
from regression_lab.app.labs.chance.types import Facts, State
from regression_lab.app.labs.common.code import (
    IMPORT_NUMPY,
    IMPORT_PYPLOT,
    IMPORT_SCIPY,
    assemble_script,
    generate_figure_code,
    generate_points_code,
)
from regression_lab.widgets.number_format import format_exact

SLOPE_FUNCTION_CODE = '''def slope_of(x, y):
    """The least-squares slope."""
    across = x - x.mean()
    return across @ (y - y.mean()) / (across @ across)'''

NOISE_FUNCTION_CODE = '''def noise_of(x, y):
    """The residuals' standard deviation. Fitting the line used up two degrees of freedom."""
    residuals = y - y.mean() - slope_of(x, y) * (x - x.mean())
    return np.sqrt(residuals @ residuals / (len(x) - 2))'''

CRITICAL_VALUE_CODE = """sxx = ((x - x.mean()) ** 2).sum()
reach = stats.t.ppf(0.975, len(x) - 2)  # of a 95% interval each way, in standard errors"""

SAMPLES_CODE = """random = np.random.RandomState(seed)
slopes, errors = np.zeros(draws), np.zeros(draws)
for draw in range(draws):
    y = true_line + noise * random.standard_normal(size)
    slopes[draw], errors[draw] = slope_of(x, y), noise_of(x, y) / np.sqrt(sxx)"""

COUNTS_CODE = """print("True SE:", noise / np.sqrt(sxx))
print("Misses:", (abs(slopes - true_slope) > reach * errors).sum())
print("Detected:", (abs(slopes) > reach * errors).sum())  # intervals that leave out 0"""

SHUFFLES_CODE = """random = np.random.RandomState(seed)
shuffled = np.array([slope_of(x, random.permutation(y)) for _ in range(draws)])
rounding = 1e-9 * y.std() / x.std() / np.sqrt(len(x) - 1)  # so that a tie counts
print("As steep:", (abs(shuffled) >= abs(slope) - rounding).sum())"""

RESAMPLES_CODE = """random = np.random.RandomState(seed)
resampled = []
for _ in range(draws):
    rows = random.randint(0, len(x), len(x))
    if np.ptp(x[rows]) > 0:  # one x value alone gives no slope
        resampled.append(slope_of(x[rows], y[rows]))"""

PERCENTILES_CODE = """print("Bootstrap low:", np.percentile(resampled, 2.5))
print("Bootstrap high:", np.percentile(resampled, 97.5))"""

FORMULA_CODE = """se = noise_of(x, y) / np.sqrt(sxx)
print("SE:", se)
print("t:", slope / se)
print("p:", 2 * stats.t.sf(abs(slope / se), len(x) - 2))
print("CI low:", slope - reach * se)
print("CI high:", slope + reach * se)"""

BAND_FUNCTION_CODE = '''def band(at, new):
    """The 95% interval for the mean of y, or for one new y."""
    middle = y.mean() + slope * (at - x.mean())
    leverage = 1 / len(x) + (at - x.mean()) ** 2 / sxx
    each_way = reach * noise_of(x, y) * np.sqrt(leverage + (1 if new else 0))
    return middle - each_way, middle + each_way'''

SCATTER_STATEMENTS = [
    'plt.scatter(x, y, color="black", label="data")',
    "grid = np.linspace(x.min(), x.max())",
    'plt.plot(grid, y.mean() + slope * (grid - x.mean()), label="best line")',
]
BAND_STATEMENTS = [
    'plt.fill_between(grid, *band(grid, new=True), alpha=0.15, label="prediction band")',
    'plt.fill_between(grid, *band(grid, new=False), alpha=0.3, label="confidence band")',
]


def generate_histogram_code(slopes: str, marker_x: str, marker_label: str, bins: str = "30") -> str:
    statements = [
        f'plt.hist({slopes}, bins={bins}, label="draws")',
        f'plt.axvline({marker_x}, color="black", label="{marker_label}")',
    ]
    return generate_figure_code(statements, "slope", "draws")


def generate_sample_code(state: State, facts: Facts) -> list[str]:
    settings = state["settings"]
    population = [
        f"true_slope, noise = {format_exact(settings['true_slope'])}, {format_exact(settings['noise'])}",
        f"size = {settings['size']}",
        f"x = (np.arange(size) + 0.5) * {X_RANGE} / size  # the same in every sample",
        f"true_line = {PIVOT_Y} + true_slope * (x - {PIVOT_X})",
        CRITICAL_VALUE_CODE,
    ]
    prints = [COUNTS_CODE]
    if facts["spread"] is not None:
        prints = [
            'print("Mean slope:", slopes.mean())',
            'print("Spread:", slopes.std(ddof=1))',
            COUNTS_CODE,
        ]
    figure = generate_histogram_code("slopes", "true_slope", "true slope")
    return ["\n".join(population), SAMPLES_CODE, "\n".join(prints), figure]


def generate_bootstrap_code(facts: Facts) -> str:
    lines = [RESAMPLES_CODE]
    if facts["bootstrap_se"] is not None:
        lines.append('print("Bootstrap SE:", np.std(resampled, ddof=1))')
    if facts["bootstrap_low"] is not None:
        lines.append(PERCENTILES_CODE)
    return "\n".join(lines)


def generate_formula_code(state: State, facts: Facts) -> list[str]:
    dataset, query_x = state["data"]["course"], format_exact(state["settings"]["ask"])
    titles = [dataset["x_axis"]["title"], dataset["y_axis"]["title"]]
    simulation_blocks = [SHUFFLES_CODE, generate_bootstrap_code(facts)]
    if facts["se"] is None:
        note = "# The line fits every point exactly, so the formula has no noise to measure."
        return [
            note,
            *simulation_blocks,
            generate_figure_code(SCATTER_STATEMENTS, titles[0], titles[1]),
        ]
    prints = (
        f'print("Mean band:", *band({query_x}, new=False))\n'
        + f'print("New band:", *band({query_x}, new=True))'
    )
    figure = generate_figure_code([*SCATTER_STATEMENTS, *BAND_STATEMENTS], titles[0], titles[1])
    return [
        CRITICAL_VALUE_CODE + "\n" + FORMULA_CODE,
        *simulation_blocks,
        "\n" + BAND_FUNCTION_CODE + "\n",
        prints,
        figure,
    ]


def generate_table_code(state: State, facts: Facts) -> list[str]:
    dataset, view = state["data"]["course"], state["settings"]["view"]
    table = generate_points_code(dataset, dataset["xs"], dataset["ys"])
    setup_blocks = [table + '\nslope = slope_of(x, y)\nprint("Table slope:", slope)']
    if view == "shuffle":
        return [
            *setup_blocks,
            SHUFFLES_CODE,
            generate_histogram_code("shuffled", "slope", "the table"),
        ]
    if view == "bootstrap":
        bins = f"slope + {compute_slope_scale(state):.1e} * np.linspace(-5, 5, 30)"
        return [
            *setup_blocks,
            generate_bootstrap_code(facts),
            generate_histogram_code("resampled", "slope", "the table", bins),
        ]
    return [*setup_blocks, *generate_formula_code(state, facts)]


def generate_code(state: State) -> str:
    facts, view = compute_facts(state), state["settings"]["view"]
    uses_t = view in ("sample", "formula")
    return assemble_script(
        [IMPORT_PYPLOT, IMPORT_NUMPY, IMPORT_SCIPY if uses_t else ""],
        [
            "\n" + SLOPE_FUNCTION_CODE + "\n",
            NOISE_FUNCTION_CODE + "\n" if uses_t else "",
            f"seed, draws = {state['settings']['seed']}, {facts['count']}",
            *(
                generate_sample_code(state, facts)
                if view == "sample"
                else generate_table_code(state, facts)
            ),
        ],
    )
