import type { ChosenFile } from "../input/dropped-files";
import { element } from "./dom";
import { formatCount } from "./format";

function caption(text: string): HTMLElement {
  return element("span", { className: "caption" }, text);
}

/** A row of radio buttons. `labels` maps each value to its text. */
export function choice<Value extends string>(
  title: string,
  labels: Record<Value, string>,
  initial: Value | undefined,
  onChange: (value: Value) => void,
): HTMLFieldSetElement {
  const options = (Object.keys(labels) as Value[]).map((value) => {
    const input = element("input", { type: "radio", name: title, value, checked: value === initial });
    input.onchange = () => onChange(value);
    return element("label", {}, input, labels[value]);
  });
  const legend = element("legend", { className: "caption" }, title);
  return element("fieldset", {}, legend, element("div", { className: "choice" }, ...options));
}

export function dropdown<Value extends string>(
  title: string,
  labels: Record<Value, string>,
  onChange: (value: Value) => void,
): HTMLElement {
  const options = Object.entries<string>(labels).map(([value, label]) => element("option", { value }, label));
  const select = element("select", { ariaLabel: title }, ...options);
  select.onchange = () => onChange(select.value as Value);
  return element("label", {}, caption(title), select);
}

/** A slider that stops at each of `counts`. */
export function countSlider(
  title: string,
  counts: number[],
  initial: number,
  onChange: (count: number) => void,
): HTMLElement {
  const shown = element("b", {}, formatCount(initial));
  const input = element("input", { type: "range", ariaLabel: title, min: "0", max: String(counts.length - 1) });
  input.valueAsNumber = counts.indexOf(initial);
  input.ariaValueText = shown.textContent;
  input.oninput = () => {
    const count = counts[input.valueAsNumber];
    shown.textContent = formatCount(count);
    input.ariaValueText = shown.textContent;
    onChange(count);
  };
  return element("label", {}, element("span", { className: "caption" }, title, shown), input);
}

export function toggle(title: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const input = element("input", { type: "checkbox", checked });
  input.onchange = () => onChange(input.checked);
  return element("label", { className: "toggle" }, input, title);
}

/** A toggle for each name, under a line that names those that are on, since the list may run out of sight. */
export function toggles(
  title: string,
  initial: ReadonlyMap<string, boolean>,
  onChange: (name: string, checked: boolean) => void,
): HTMLElement {
  const states = new Map(initial);
  const [tally, names] = [element("b"), element("p", { className: "hint" })];
  function sumUp(): void {
    const on = [...states.keys()].filter((name) => states.get(name));
    tally.textContent = `${on.length} of ${states.size} on`;
    names.textContent = on.join(", ");
  }
  const toggleFor = ([name, isOn]: [string, boolean]): HTMLElement =>
    toggle(name, isOn, (checked) => {
      states.set(name, checked);
      sumUp();
      onChange(name, checked);
    });
  sumUp();
  const legend = element("legend", { className: "caption" }, title, tally);
  return element("fieldset", { className: "toggles" }, legend, names, ...[...states].map(toggleFor));
}

export function button(title: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, title);
}

export function filePicker(
  title: string,
  onPick: (files: ChosenFile[]) => void,
  { multiple = false } = {},
): HTMLElement {
  const input = element("input", { type: "file", multiple });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    // Or picking the same file again, once mended, would be no change.
    input.value = "";
    if (files.length > 0) onPick(files.map((file) => ({ path: file.name, file })));
  };
  return element("label", { className: "button" }, input, title);
}
