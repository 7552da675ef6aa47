// Pointer, touch and keyboard input on a figure: handles, point picking and tooltips.
import { translate } from "./i18n.js";
import { loadWidgetModule } from "./modules.js";
import { computeClampedPosition } from "./off_scale.js";
import { assignIfChanged } from "./patch.js";

const ARROW_DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const HIT_RADIUS = { mouse: 10, other: 20 }; // pixels
const MAX_TOUCH_DRAG_POINTS = 100; // with more points, touch scrolling would be impossible

const FOCUS_OPTIONS = { preventScroll: true, focusVisible: false };

// Short numbers are faster to format and to parse.
const roundToQuarter = (pixels) => Math.round(4 * pixels) / 4;

export const canMove = (handle) => handle.step_x !== 0 || handle.step_y !== 0;

export class Handles {
  elements = new Map();
  activeDrag = null;

  constructor(figure, lab) {
    Object.assign(this, { figure, lab, area: figure.area });
    const addListener = (type, listener, options) =>
      this.area.addEventListener(
        type,
        (event) => figure.frame && !lab.lessonController.isLocked && listener.call(this, event),
        options,
      );
    addListener("pointerdown", this.handlePointerDown);
    addListener("pointermove", this.handlePointerMove);
    addListener("pointerup", this.handlePointerUp);
    addListener("pointercancel", this.handlePointerUp);
    addListener("pointerleave", (event) => event.pointerType === "mouse" && this.showTooltip(null));
    const preventTouchScroll = (event) =>
      this.activeDrag && !this.activeDrag.rotationHandle && event.preventDefault();
    addListener("touchstart", preventTouchScroll, { passive: false });
    addListener("click", this.handleClick);
    addListener("keydown", this.handleKeyDown);
  }

  updatePositions() {
    const { handles } = this.figure.scene;
    const { isLocked } = this.lab.lessonController;
    for (const [name, element] of this.elements) {
      if (handles.some((handle) => handle.name === name)) continue;
      element.remove();
      this.elements.delete(name);
    }
    for (const handle of handles) {
      const element = this.elements.get(handle.name) ?? this.createElement(handle);
      const previous = element.position;
      const { left, top, angle } = computeClampedPosition(
        this.figure.frame,
        handle.x + handle.nudge,
        handle.y,
      );
      if (left !== previous?.left || top !== previous.top) {
        element.style.transform = `translate(${roundToQuarter(left)}px,${roundToQuarter(top)}px)`;
      }
      if (angle !== previous?.angle) {
        element.classList.toggle("off-scale", angle !== null);
        // With no custom property in the inline style, the browser restyles only the transform.
        element.style.setProperty("--turn", angle === null ? "" : `${angle}rad`);
      }
      if (canMove(handle) && element.isLocked !== isLocked) {
        Object.assign(element, { isLocked, tabIndex: isLocked ? -1 : 0 });
        element.setAttribute("aria-disabled", isLocked);
      }
      element.position = { left, top, angle, handle };
      if (canMove(handle) && !previous) this.updateAria(element);
    }
  }

  createElement(handle) {
    const element = document.createElement("div");
    const directions = (handle.step_x ? "x" : "") + (handle.step_y ? "y" : "");
    const kind = directions ? `handle moves-${directions}` : "pin";
    element.className = `${kind} is-${handle.colour}`;
    element.dataset.handle = handle.name;
    if (directions) {
      element.setAttribute("role", "slider");
      if (directions === "y") element.setAttribute("aria-orientation", "vertical");
    }
    this.area.append(element);
    this.elements.set(handle.name, element);
    return element;
  }

  updateAria(element) {
    const { handle } = element.position;
    const axisName = handle.step_y ? "y" : "x";
    const axis = this.figure.axes.shown[axisName];
    const { format_handle_position, convert_position_to_value } = loadWidgetModule("plot_table");
    const positionText = format_handle_position(this.figure.scene, handle);
    const attributes = {
      label: translate("{name}. Arrow keys move it.", { name: handle.label }),
      valuemin: convert_position_to_value(axis, Math.min(axis.low, handle[axisName])),
      valuemax: convert_position_to_value(axis, Math.max(axis.high, handle[axisName])),
      valuenow: convert_position_to_value(axis, handle[axisName]),
      valuetext:
        element.position.angle === null
          ? positionText
          : translate("{place}, off the scale", { place: positionText }),
    };
    for (const name in attributes) element.setAttribute(`aria-${name}`, attributes[name]);
  }

  updateAllAria() {
    for (const element of this.elements.values()) {
      if (canMove(element.position.handle)) this.updateAria(element);
    }
  }

  locatePointer(event) {
    const box = this.area.getBoundingClientRect();
    return { left: event.clientX - box.left, top: event.clientY - box.top };
  }

  // Hit areas are larger than the dots and can overlap, so choose by distance.
  findNearestHandle({ left, top }, predicate = () => true) {
    const positions = [...this.elements.values()].map((element) => element.position);
    return positions
      .filter((position) => canMove(position.handle) && predicate(position.handle))
      .map((position) => ({
        ...position,
        distance: Math.hypot(position.left - left, position.top - top),
      }))
      .sort((a, b) => a.distance - b.distance)[0];
  }

  findNearestPoint({ left, top }, pointerType) {
    let nearest = null;
    let distance = HIT_RADIUS[pointerType] ?? HIT_RADIUS.other;
    for (const layer of this.figure.layers) {
      if (!(layer.pointer || layer.tips) || layer.count === 0) continue;
      const { sx, sy, sleft, sright, stop, sbottom } = layer.pixels;
      for (let index = 0; index < layer.count; index++) {
        // A bar's hit area is its entire row.
        const [x, y] = sx ? [sx[index], sy[index]] : [left, (stop[index] + sbottom[index]) / 2];
        const halfHeight = sx ? 0 : Math.abs(stop[index] - sbottom[index]) / 2;
        const pointDistance = Math.hypot(x - left, Math.max(0, Math.abs(y - top) - halfHeight));
        if (!(pointDistance < distance)) continue;
        distance = pointDistance;
        nearest = {
          layer,
          index,
          distance,
          top: y,
          left: sx ? x : (sleft[index] + sright[index]) / 2,
        };
      }
    }
    return nearest;
  }

  handlePointerDown(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.pressed = { pointerType: event.pointerType, wasDrag: false };
    this.activeDrag = null; // a drag gets no `pointerup` if its lab was closed meanwhile
    const pointer = this.locatePointer(event);
    const point = this.findNearestPoint(pointer, event.pointerType);
    const position = event.target.closest(".handle") && this.findNearestHandle(pointer);
    const canGrab =
      point?.layer.pointer === "grab" &&
      (event.pointerType === "mouse" || point.layer.count <= MAX_TOUCH_DRAG_POINTS);
    if (canGrab && !(position && position.distance <= point.distance + 1)) {
      this.lab.send({ kind: "pick", name: point.layer.name, index: point.index });
      this.startDrag(event, point, point.layer.name);
    } else if (position) {
      this.startDrag(event, position, position.handle.name);
    } else if (this.figure.plan.turns) {
      this.startRotation(event);
    }
  }

  // Drag the x and y handles together from any point. Without movement, it counts as a click.
  startRotation(event) {
    const positions = [...this.elements.values()].map((element) => element.position);
    const [xPosition, yPosition] = ["step_x", "step_y"].map((step) =>
      positions.find((candidate) => candidate.handle[step]),
    );
    if (!xPosition || !yPosition) return;
    this.startDrag(event, { left: xPosition.left, top: yPosition.top }, this.figure.name);
    this.activeDrag.rotationHandle = xPosition.handle.name;
    this.pressed.wasDrag = false;
  }

  startDrag(event, { left, top, angle, handle }, name) {
    // Store an offset from the pointer, so that `pointermove` needs no layout measurement.
    const pointerOffset = { left: left - event.clientX, top: top - event.clientY };
    // An off-scale handle is dragged from its true value, not from the frame's edge.
    const edge = this.figure.toDataCoordinates(left, top);
    const isOffScale = handle && angle !== null;
    const overshoot = isOffScale ? { x: handle.x - edge.x, y: handle.y - edge.y } : { x: 0, y: 0 };
    this.activeDrag = {
      name,
      pointerOffset,
      overshoot,
      pointerId: event.pointerId,
      from: [left, top],
      continued: false,
    };
    this.pressed.wasDrag = true;
    this.area.setPointerCapture(event.pointerId);
    this.area.classList.add("dragging");
    this.showTooltip(null);
  }

  handlePointerMove(event) {
    const { activeDrag } = this;
    if (activeDrag?.pointerId === event.pointerId && event.buttons !== 0) {
      const [left, top] = [
        event.clientX + activeDrag.pointerOffset.left,
        event.clientY + activeDrag.pointerOffset.top,
      ];
      const { name, continued, from, overshoot } = activeDrag;
      // Ignore jitter of less than 2 pixels, so that a click does not move a point.
      if (!continued && Math.hypot(left - from[0], top - from[1]) < 2) return;
      const { x, y } = this.figure.toDataCoordinates(left, top);
      this.lab.send({ kind: "drag", name, continued, x: x + overshoot.x, y: y + overshoot.y });
      activeDrag.continued = this.pressed.wasDrag = true;
    } else if (event.pointerType === "mouse" && event.buttons === 0) {
      const point = this.findNearestPoint(this.locatePointer(event), "mouse");
      this.area.classList.toggle("over-point", Boolean(point?.layer.pointer));
      this.showTooltip(point);
    }
  }

  handlePointerUp(event) {
    if (this.activeDrag?.pointerId !== event.pointerId) return;
    const element = this.elements.get(this.activeDrag.rotationHandle ?? this.activeDrag.name);
    if (element) element.focus(FOCUS_OPTIONS);
    else this.focusPoint(this.locatePointer(event));
    this.activeDrag = null;
    this.area.classList.remove("dragging");
    this.lab.flushDeferredUpdates();
  }

  // A picked or added point becomes a handle; focus it for keyboard input.
  async focusPoint(pointer) {
    await this.lab.refresh();
    const position = this.findNearestHandle(pointer, (handle) => handle.is_data);
    this.elements.get(position?.handle.name)?.focus(FOCUS_OPTIONS);
  }

  handleClick(event) {
    if (!this.pressed || this.pressed.wasDrag) return;
    const pointer = this.locatePointer(event);
    const point = this.findNearestPoint(pointer, this.pressed.pointerType);
    this.showTooltip(point);
    if (point?.layer.pointer) {
      this.lab.send({ kind: "pick", name: point.layer.name, index: point.index });
      // The pick gives a new scene, which hides every tooltip.
      const { pointerType } = this.pressed;
      this.lab.refresh().then(() => this.showTooltip(this.findNearestPoint(pointer, pointerType)));
    } else if (
      this.figure.plan.taps &&
      this.figure.frame.bbox.contains(pointer.left, pointer.top)
    ) {
      this.lab.send({
        kind: "tap",
        name: this.figure.name,
        ...this.figure.toDataCoordinates(pointer.left, pointer.top),
      });
    } else {
      return;
    }
    this.focusPoint(pointer);
  }

  handleKeyDown(event) {
    const handle = event.target.position?.handle;
    if (!handle || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Delete" || event.key === "Backspace") {
      this.lab.send({ kind: "press", name: `remove-${handle.name}` });
    } else if (event.key in ARROW_DIRECTIONS) {
      const [dx, dy] = ARROW_DIRECTIONS[event.key].map((sign) => sign * (event.shiftKey ? 10 : 1));
      // A single-axis handle responds to all four arrow keys, like a slider.
      const x = handle.x + handle.step_x * (handle.step_y ? dx : dx + dy);
      const y = handle.y + handle.step_y * (handle.step_x ? dy : dx + dy);
      this.startKeyDrag(handle.name);
      this.lab.send({ kind: "drag", name: handle.name, continued: event.repeat, x, y });
    } else {
      return;
    }
    event.preventDefault();
  }

  // Treat a held key as a drag: freeze the axes until `keyup` or `blur`, wherever the focus is.
  startKeyDrag(name) {
    if (this.activeDrag) return;
    const keyDrag = (this.activeDrag = { name });
    const controller = new AbortController();
    const endDrag = () => {
      controller.abort();
      if (this.activeDrag !== keyDrag) return;
      this.activeDrag = null;
      this.lab.figureManager.draw(false);
    };
    for (const type of ["keyup", "blur"])
      addEventListener(type, endDrag, { signal: controller.signal });
  }

  showTooltip(point) {
    const text = point?.layer.tips && this.lab.getTooltip(point.layer.name, point.index);
    if (!text) return this.tooltip?.remove();
    this.tooltip ??= Object.assign(document.createElement("div"), { className: "tip" });
    assignIfChanged(this.tooltip, "textContent", text);
    const fraction = point.left / this.figure.drawnSize.width;
    const offsetY = point.top < 90 ? "16px" : "calc(-100% - 14px)";
    this.tooltip.style.transform = `translate(${point.left}px,${point.top}px) translate(${-100 * fraction}%,${offsetY})`;
    this.area.append(this.tooltip);
  }
}
