// Connects a lab's native controls to its settings, in both directions.
import { loadWidgetModule } from "./modules.js";
import { assignIfChanged } from "./patch.js";

export function listenToControls(lab) {
  const {
    root,
    plan: { rules: schemas },
  } = lab;
  root.addEventListener("input", ({ target }) => {
    const name = target.dataset.setting;
    if (target.type === "text" && (name || target.dataset.edit)) lab.pendingInput = target;
    if (!name || target.type !== "range") return;
    lab.send({
      kind: "slide",
      name,
      value: loadWidgetModule("setting_values").from_slider_position(
        schemas[name],
        target.valueAsNumber,
      ),
    });
  });
  // At the low end of a logarithmic integer slider, one native step is less than 1.
  root.addEventListener("keydown", (event) => {
    const name = event.target.dataset?.setting;
    const delta = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!delta || event.target.type !== "range" || !schemas[name].logarithmic) return;
    if (schemas[name].kind !== "integer" || lab.state.settings[name] >= 100) return;
    event.preventDefault();
    lab.send({ kind: "slide", name, value: lab.state.settings[name] + delta });
  });
  root.addEventListener("change", ({ target }) => {
    const name = target.dataset.setting;
    if (target.type === "text" || target.dataset.edit) sendTypedValue(lab, target);
    else if (name && target.type === "range") lab.flushDeferredUpdates();
    else if (name) {
      const value = readControlValue(target, schemas[name], lab.state.settings[name]);
      lab.send({ kind: "set", name, value });
    }
  });
  // Safari keeps the focus in a text input when a button is clicked, so no `change` fires first.
  document.addEventListener(
    "click",
    (event) => {
      const [target] = event.composedPath(); // in a notebook, the lab is in a shadow tree
      if (target.closest?.("button, a")) lab.commitPendingInput();
    },
    { capture: true },
  );
}

// Send the value of `input`, unless it equals the value that was last rendered.
export function sendTypedValue(lab, input) {
  const { setting, edit, index } = input.dataset;
  const { value } = input;
  lab.pendingInput = null;
  if (edit && value !== input.getAttribute("value")) {
    input.value = input.getAttribute("value"); // restored in case the lab rejects the text
    lab.send({ kind: "edit", name: edit, index: Number(index), value });
  } else if (setting && value !== input.shownText) {
    input.shownText = null;
    lab.send({ kind: "set", name: setting, value });
  }
}

function readControlValue(control, schema, current) {
  if (schema.kind === "boolean") return control.checked;
  if (schema.kind !== "subset") return control.value;
  return control.checked
    ? [...current, control.value]
    : current.filter((name) => name !== control.value);
}

// `isLocked` also covers the settings above the figures, which are in no fieldset: a file can
// always be opened there.
export function showSettings(controls, schemas, settings, scene, isLocked) {
  const { format_box_value } = loadWidgetModule("setting_values");
  for (const control of controls) {
    const { setting: name, press } = control.dataset;
    setDisabled(control, Boolean((isLocked && name) || scene.disabled?.includes(name ?? press)));
    if (!name) continue;
    const schema = schemas[name];
    const value = scene.display_values?.[name] ?? settings[name];
    if (control.type === "range") {
      updateSlider(control, schema, value, scene.ranges?.[name]);
    } else if (control.type === "text") {
      // Compare with the last rendered text, so that partially typed input is not overwritten.
      const text = format_box_value(value);
      if (text !== control.shownText) control.value = control.shownText = text;
      // The class is never removed, or the width would flicker during a drag.
      if (text.length > 8) control.classList.add("long");
    } else if (control.type === "checkbox") {
      assignIfChanged(
        control,
        "checked",
        schema.kind === "subset" ? value.includes(control.value) : value,
      );
    } else if (control.type === "radio") {
      assignIfChanged(control, "checked", control.value === value);
    } else {
      assignIfChanged(control, "value", value);
    }
  }
}

// A focused button gets `aria-disabled`, because `disabled` would drop the keyboard focus.
function setDisabled(control, disabled) {
  if (!disabled && !control.wasDisabled) return;
  control.wasDisabled = disabled;
  const isFocusedButton =
    disabled && control.dataset.press && control.getRootNode().activeElement === control;
  assignIfChanged(control, "disabled", disabled && !isFocusedButton);
  if (isFocusedButton) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

function updateSlider(slider, schema, value, range) {
  const { to_slider_position, from_slider_position, format_box_value } =
    loadWidgetModule("setting_values");
  const bounds = range ?? schema.slider;
  if (bounds !== slider.shownBounds) {
    slider.shownBounds = bounds;
    assignIfChanged(slider, "min", String(to_slider_position(schema, bounds.low)));
    assignIfChanged(slider, "max", String(to_slider_position(schema, bounds.high)));
    assignIfChanged(slider, "step", String(bounds.step));
  }
  if (from_slider_position(schema, slider.valueAsNumber) !== value)
    slider.value = to_slider_position(schema, value);
  if (schema.logarithmic) slider.setAttribute("aria-valuetext", format_box_value(value));
}
