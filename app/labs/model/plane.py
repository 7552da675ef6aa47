"""The 3D plot of a model with two numeric predictors. Rotation reprojects without refitting."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_RESIDUALS,
    append_segment,
    create_empty_segments,
)
from regression_lab.app.labs.model.analysis import (
    get_selected_index,
    list_category_indices,
    list_numeric_indices,
    predict_value,
    select_rows_to_plot,
)
from regression_lab.app.labs.model.groups import (
    build_variable_axis,
    find_grouping_index,
    format_group_name,
    group_rows,
    mark_selected_row,
)
from regression_lab.app.labs.model.prediction import invert_log
from regression_lab.app.labs.model.types import (
    Camera,
    ColumnSpec,
    ModelAnalysis,
    PlaneGeometry,
    Point3D,
    State,
)
from regression_lab.app.stats.sampling import select_by_index
from regression_lab.app.stats.types import Regression, Variable, Vector
from regression_lab.app.tables.messages import truncate_text
from regression_lab.widgets.axes import build_axis, compute_extent, snap
from regression_lab.widgets.date_axis import with_date_ticks
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    add_label,
    build_empty_labels,
    build_handle,
    build_label,
    build_plot,
    build_points,
    copy_plot,
)
from regression_lab.widgets.plot_types import Axis, Mark, PlotScene

MAX_PLANES = 3
MESH_CELLS = 6  # along each axis
TEXT_LINE_HEIGHT = 0.3  # in plot units, on a phone
DEPTH_SCALE = 0.6  # screen height per unit of depth, at a tilt of 90°
MAX_TURN = 180
MAX_TILT = 80
# The plot's bounds, and the two tracks inside them along which the handles move.
LEFT, RIGHT, BOTTOM, TOP = -2.0, 2.0, -2.1, 1.4
TURN_TRACK = [-1.75, 1.55, -2.02]  # start x, end x, y
TILT_TRACK = [1.2, -1.2, 1.85]


def has_plane(analysis: ModelAnalysis) -> bool:
    """Return whether the fit has two numeric predictors and at most one small category.

    The category gets one plane per level, up to `MAX_PLANES`.
    """
    levels = [
        len(analysis["predictors"][index]["levels"]) for index in list_category_indices(analysis)
    ]
    has_few_levels = len(levels) == 0 or (len(levels) == 1 and levels[0] <= MAX_PLANES)
    return (
        analysis["model"]["fit"] is not None
        and len(list_numeric_indices(analysis)) == 2
        and has_few_levels
    )


def is_plane_shown(state: State, analysis: ModelAnalysis) -> bool:
    """Several planes overlap, so a model with a category shows them only once `turn` is set."""
    settings, names = state["settings"], [predictor["name"] for predictor in analysis["predictors"]]
    is_requested = len(list_category_indices(analysis)) == 0 or settings["turn"] is not None
    return has_plane(analysis) and is_requested and settings["along"] not in names


def normalise_coordinate(box_axis: Axis, value: float) -> float:
    return 2 * (value - box_axis["low"]) / (box_axis["high"] - box_axis["low"]) - 1


def compute_row_point(
    analysis: ModelAnalysis, axes: list[Axis], row_index: int, height: float
) -> Point3D:
    u, v = [analysis["xs"][index][row_index] for index in list_numeric_indices(analysis)]
    return {
        "u": normalise_coordinate(axes[0], u),
        "v": normalise_coordinate(axes[1], v),
        "w": normalise_coordinate(axes[2], height),
    }


def compute_surface(
    analysis: ModelAnalysis, fit: Regression, axes: list[Axis], level: int
) -> list[list[Point3D]]:
    """Return the mesh vertices, row by row, over the rows of `level`. `w` is in y's units."""
    first, second = list_numeric_indices(analysis)
    grouping_index = find_grouping_index(analysis, -1)
    indices = group_rows(analysis, grouping_index, list(range(len(analysis["ys"]))))[level]
    us, vs = [
        compute_extent(select_by_index(analysis["xs"][index], indices)) for index in [first, second]
    ]
    values = [level * 1.0 for _ in analysis["predictors"]]

    def compute_vertex(row: int, column: int) -> Point3D:
        u = us[0] + (us[1] - us[0]) * column / MESH_CELLS
        v = vs[0] + (vs[1] - vs[0]) * row / MESH_CELLS
        values[first] = invert_log(analysis["predictors"][first], u)
        values[second] = invert_log(analysis["predictors"][second], v)
        return {
            "u": normalise_coordinate(axes[0], u),
            "v": normalise_coordinate(axes[1], v),
            "w": predict_value(analysis, fit, values),
        }

    return [
        [compute_vertex(row, column) for column in range(MESH_CELLS + 1)]
        for row in range(MESH_CELLS + 1)
    ]


def build_geometry(analysis: ModelAnalysis, fit: Regression) -> PlaneGeometry:
    column_specs, predictors = analysis["spec"]["predictors"], analysis["predictors"]
    axes = [
        build_tight_axis(column_specs[index], predictors[index], analysis["xs"][index])
        for index in list_numeric_indices(analysis)
    ]
    count = len(group_rows(analysis, find_grouping_index(analysis, -1), []))
    surfaces = [compute_surface(analysis, fit, axes, level) for level in range(count)]
    vertices = [point for surface in surfaces for row in surface for point in row]
    heights = compute_extent(analysis["ys"]) + [point["w"] for point in vertices]
    axes.append(build_tight_axis(analysis["spec"]["y"], analysis["y"], heights))
    for point in vertices:
        point["w"] = normalise_coordinate(axes[2], point["w"])
    mesh: list[list[Point3D]] = []
    outlines: list[list[Point3D]] = []
    for rows in surfaces:
        columns = [[row[index] for row in rows] for index in range(MESH_CELLS + 1)]
        mesh.extend(rows + columns)
        outlines.append(
            [*rows[0], *columns[-1], *list(reversed(rows[-1])), *list(reversed(columns[0]))]
        )
    # With either predictor held fixed, even an interaction gives a straight line.
    if not any([predictor["square"] for predictor in predictors]):
        mesh = [[line[0], line[-1]] for line in mesh]
    groups = group_rows(
        analysis,
        find_grouping_index(analysis, -1),
        select_rows_to_plot(analysis, MAX_DRAWN_RESIDUALS),
    )
    origin, along_u, along_v = surfaces[0][0][0], surfaces[0][0][-1], surfaces[0][-1][0]
    return {
        "axes": axes,
        "slopes": [
            (along_u["w"] - origin["w"]) / max(along_u["u"] - origin["u"], 1e-9),
            (along_v["w"] - origin["w"]) / max(along_v["v"] - origin["v"], 1e-9),
        ],
        "groups": groups,
        "points": [
            [compute_row_point(analysis, axes, index, analysis["ys"][index]) for index in group]
            for group in groups
        ],
        "fitted_heights": [
            [normalise_coordinate(axes[2], analysis["fitted"][index]) for index in group]
            for group in groups
        ],
        "mesh": mesh,
        "outlines": outlines,
    }


def build_tight_axis(column_spec: ColumnSpec, variable: Variable, values: Vector) -> Axis:
    """Return an axis without margins, unless `values` span less than a tenth of the padded one."""
    padded, (low, high) = build_variable_axis(column_spec, variable, values), compute_extent(values)
    if high - low < (padded["high"] - padded["low"]) / 10:
        return padded
    tight = build_axis(low, high, padded["title"])
    return with_date_ticks(tight) if column_spec["column"]["kind"] == "date" else tight


def get_geometry(state: State, analysis: ModelAnalysis) -> PlaneGeometry:
    fit = analysis["model"]["fit"]
    assert fit is not None
    return memoize(state, "geometry", [analysis["key"]], lambda: build_geometry(analysis, fit))


def create_camera(turn: float, tilt: float) -> Camera:
    turn, tilt = math.pi / 180 * turn, math.pi / 180 * tilt
    return {
        "cos": math.cos(turn),
        "sin": math.sin(turn),
        "depth_scale": DEPTH_SCALE * math.sin(tilt),
        "height_scale": math.cos(tilt),
    }


def get_turn(state: State, analysis: ModelAnalysis) -> float:
    """Return `turn`, or if it is None, an angle at which the plane faces the camera."""
    turn = state["settings"]["turn"]
    if turn is not None:
        return turn
    slope_u, slope_v = get_geometry(state, analysis)["slopes"]
    return (1 if slope_u >= 0 else -1) * (35 if slope_v >= 0 else 145)


def get_camera(state: State, analysis: ModelAnalysis) -> Camera:
    return create_camera(get_turn(state, analysis), state["settings"]["tilt"])


def project_x(camera: Camera, point: Point3D) -> float:
    return point["u"] * camera["cos"] - point["v"] * camera["sin"]


def project_y(camera: Camera, point: Point3D) -> float:
    depth = point["u"] * camera["sin"] + point["v"] * camera["cos"]
    return point["w"] * camera["height_scale"] + depth * camera["depth_scale"]


def compute_edge_angle(state: State, analysis: ModelAnalysis) -> float | None:
    """Return the degrees between the view direction and the plane; None unless it is flat."""
    if not is_plane_shown(state, analysis) or len(analysis["model"]["terms"]) != 2:
        return None
    camera = get_camera(state, analysis)
    slope_u, slope_v = get_geometry(state, analysis)["slopes"]
    depth_slope = slope_u * camera["sin"] + slope_v * camera["cos"]
    dot_product = depth_slope * camera["height_scale"] + camera["depth_scale"]
    lengths = math.sqrt(slope_u * slope_u + slope_v * slope_v + 1) * math.hypot(
        camera["height_scale"], camera["depth_scale"]
    )
    return math.asin(min(1, abs(dot_product) / lengths)) * 180 / math.pi


def project_polylines(camera: Camera, lines: list[list[Point3D]]) -> Mark:
    mark = create_empty_segments()
    for line in lines:
        for index in range(1, len(line)):
            start, end = line[index - 1], line[index]
            x0, y0 = project_x(camera, start), project_y(camera, start)
            append_segment(mark, x0, y0, project_x(camera, end), project_y(camera, end))
    return mark


def create_floor_point(u: float, v: float) -> Point3D:
    return {"u": u, "v": v, "w": -1}


def add_box(view: PlotScene, camera: Camera, axes: list[Axis]) -> None:
    """Draw the floor, labelled on its two near edges, and the vertical axis at its left corner."""
    near_u, near_v = (-1 if camera["sin"] > 0 else 1), (-1 if camera["cos"] > 0 else 1)
    z_axis_base = create_floor_point(near_v, -near_u)
    floor = [
        create_floor_point(-1, -1),
        create_floor_point(1, -1),
        create_floor_point(1, 1),
        create_floor_point(-1, 1),
        create_floor_point(-1, -1),
    ]
    view["marks"]["box"] = project_polylines(
        camera, [floor, [z_axis_base, {**z_axis_base, "w": 1}]]
    )
    ticks, titles = build_empty_labels(), build_empty_labels()

    def add_projected_label(
        mark: Mark, point: Point3D, text: str, anchor: str, y_offset: float
    ) -> None:
        add_label(mark, project_x(camera, point), project_y(camera, point) - y_offset, text, anchor)

    for axis_index in [0, 1]:
        box_axis = axes[axis_index]
        middle = create_floor_point(0, near_v) if axis_index == 0 else create_floor_point(near_u, 0)
        length = abs(camera["cos"] if axis_index == 0 else camera["sin"])
        if length < 0.3:  # the axis points at the camera, so its tick labels would overlap
            continue
        side = "center" if length > 0.9 else ("right" if project_x(camera, middle) < 0 else "left")
        inner = [
            index
            for index, tick in enumerate(box_axis["ticks"])
            if abs(normalise_coordinate(box_axis, tick)) < 0.9
        ]
        y_offset = 0.0  # down to the lowest tick label
        for index in inner[:1] + inner[1:][-1:]:
            position = normalise_coordinate(box_axis, box_axis["ticks"][index])
            point = (
                create_floor_point(position, near_v)
                if axis_index == 0
                else create_floor_point(near_u, position)
            )
            add_projected_label(ticks, point, box_axis["labels"][index], "top_" + side, 0)
            y_offset = max(y_offset, project_y(camera, middle) - project_y(camera, point))
        add_projected_label(
            titles,
            middle,
            truncate_text(box_axis["title"]),
            "top_" + side,
            y_offset + TEXT_LINE_HEIGHT,
        )
    count = len(axes[2]["ticks"])
    for index in (
        range(count - 1, -1, -2 if count > 4 else -1) if camera["height_scale"] > 0.5 else []
    ):
        height = normalise_coordinate(axes[2], axes[2]["ticks"][index])
        add_projected_label(
            ticks, {**z_axis_base, "w": height}, axes[2]["labels"][index], "center_right", 0
        )
    add_projected_label(
        titles, {**z_axis_base, "w": 1}, truncate_text(axes[2]["title"]), "bottom_center", -0.05
    )
    view["marks"]["ticks"], view["marks"]["titles"] = ticks, titles


def interpolate_track(track: list[float], fraction: float) -> float:
    return track[0] + fraction * (track[1] - track[0])


def convert_x_to_turn(x: float) -> float:
    fraction = (x - TURN_TRACK[0]) / (TURN_TRACK[1] - TURN_TRACK[0])
    return snap((2 * fraction - 1) * MAX_TURN, 0.5)


def convert_y_to_tilt(y: float) -> float:
    return snap((y - TILT_TRACK[0]) / (TILT_TRACK[1] - TILT_TRACK[0]) * MAX_TILT, 0.5)


def add_handles(state: State, analysis: ModelAnalysis, view: PlotScene) -> None:
    """Add the turn and tilt handles. One arrow key press moves either by 3 degrees."""
    x = interpolate_track(TURN_TRACK, (get_turn(state, analysis) / MAX_TURN + 1) / 2)
    y = interpolate_track(TILT_TRACK, state["settings"]["tilt"] / MAX_TILT)
    step_x = 1.5 * (TURN_TRACK[1] - TURN_TRACK[0]) / MAX_TURN
    step_y = 3 * (TILT_TRACK[0] - TILT_TRACK[1]) / MAX_TILT
    turn_label, tilt_label = translate("Turn the plane"), translate("Tilt the plane")
    view["handles"].extend(
        [
            build_handle(
                "turn", turn_label, "yours", x=x, y=TURN_TRACK[2], step_x=step_x, is_data=False
            ),
            build_handle(
                "tilt", tilt_label, "yours", x=TILT_TRACK[2], y=y, step_y=step_y, is_data=False
            ),
        ]
    )


def build_base_plot() -> PlotScene:
    view = build_plot(
        build_axis(LEFT, RIGHT, translate("across")), build_axis(BOTTOM, TOP, translate("up")), ""
    )
    tracks = create_empty_segments()
    append_segment(tracks, TURN_TRACK[0], TURN_TRACK[2], TURN_TRACK[1], TURN_TRACK[2])
    append_segment(tracks, TILT_TRACK[2], TILT_TRACK[0], TILT_TRACK[2], TILT_TRACK[1])
    view["marks"]["tracks"] = tracks
    return view


def build_plane_label(camera: Camera, outline: list[Point3D], level: int, name: str) -> Mark:
    """Label planes 0, 1 and 2 at the left, top and right, so that labels do not overlap."""
    point = max(
        outline,
        key=lambda vertex: (level - 1) * project_x(camera, vertex) + project_y(camera, vertex) / 2,
    )
    return build_label(project_x(camera, point), project_y(camera, point), name, "bottom_center")


def build_plane_plot(state: State, analysis: ModelAnalysis, summary: str) -> PlotScene:
    geometry = get_geometry(state, analysis)
    camera = get_camera(state, analysis)
    row_index = get_selected_index(state, analysis)
    first, second, y = [box_axis["title"] for box_axis in geometry["axes"]]
    names = {"y": y, "first": first, "second": second, "summary": summary}
    description = translate("{y} against {first} and {second}. {summary}", names)
    view = copy_plot(memoize(state, "plane base plot", [], build_base_plot), description)
    residuals = create_empty_segments()
    grouping_index = find_grouping_index(analysis, -1)
    for level, group_points in enumerate(geometry["points"]):
        xs = [project_x(camera, point) for point in group_points]
        ys = [project_y(camera, point) for point in group_points]
        view["marks"][f"solid-{level}"] = build_points(xs, ys)
        fitted_heights = geometry["fitted_heights"][level]
        for index in range(len(group_points)):
            y_offset = (group_points[index]["w"] - fitted_heights[index]) * camera["height_scale"]
            append_segment(residuals, xs[index], ys[index], xs[index], ys[index] - y_offset)
        if grouping_index >= 0:
            name = format_group_name(analysis, grouping_index, level)
            view["marks"][f"name-{level}"] = build_plane_label(
                camera, geometry["outlines"][level], level, name
            )
    view["marks"]["residuals"] = residuals
    view["marks"]["mesh"] = project_polylines(camera, geometry["mesh"])
    view["marks"]["sheets"] = {
        "xs": [[project_x(camera, point) for point in outline] for outline in geometry["outlines"]],
        "ys": [[project_y(camera, point) for point in outline] for outline in geometry["outlines"]],
    }
    add_box(view, camera, geometry["axes"])
    add_handles(state, analysis, view)
    if row_index >= 0:
        point = compute_row_point(analysis, geometry["axes"], row_index, analysis["ys"][row_index])
        mark_selected_row(
            view, analysis, row_index, project_x(camera, point), project_y(camera, point)
        )
    return view
