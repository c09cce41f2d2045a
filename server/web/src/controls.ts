// Controls built from the API's own description of a parameter.
import { parseList } from './address';
import type { Parameter, Schema } from './api';
import { element, spaced } from './dom';

/** `value` is undefined for the default. `committed` is false while a slider is still moving. */
export type OnChange = (name: string, value: unknown, committed: boolean) => void;

export interface Control {
  node: HTMLElement;
  field: HTMLElement;
  show(value: unknown): void;
}

type Widget = Omit<Control, 'node'> & { more?: HTMLElement };
type Report = (value: unknown, committed: boolean) => void;

function numberWidget(name: string, schema: Schema, report: Report): Widget {
  const { minimum = 0, maximum = 1 } = schema,
    whole = schema.type === 'integer';
  const logarithmic = minimum > 0 && maximum / minimum > 500;
  const straight = (value: number): number => value;
  const [toSlider, fromSlider] = logarithmic
    ? [Math.log, Math.exp]
    : name === 'cloud_speed'
      ? [Math.asinh, Math.sinh]
      : [straight, straight];
  const [min, max] = [minimum, maximum].map(toSlider);
  const slider = element('input', {
    type: 'range',
    ariaLabel: `${spaced(name)} slider`,
    min: String(min),
    max: String(max),
    step: String(whole && !logarithmic ? 1 : (max - min) / 200),
  });
  const field = element('input', {
    type: 'text',
    onchange: () => report(field.value.trim() || undefined, true),
  });
  let sliding = false;
  function slide(committed: boolean): void {
    const exact = Math.round(1e9 * fromSlider(slider.valueAsNumber)) / 1e9;
    field.value = String(
      Math.min(
        Math.max(whole ? Math.round(exact) : Number(exact.toPrecision(3)), minimum),
        maximum,
      ),
    );
    sliding = true;
    report(Number(field.value), committed);
    sliding = false;
  }
  slider.oninput = () => slide(false);
  slider.onchange = () => slide(true);
  function show(value: unknown): void {
    if (!sliding) slider.value = String(toSlider(Number(value ?? 0)));
    field.value = String(value ?? '');
  }
  return { field, more: slider, show };
}

function widgetFor(name: string, schema: Schema | undefined, report: Report): Widget {
  if (!schema) {
    const field = element('textarea', {
      rows: 3,
      spellcheck: false,
      onchange: () => report(field.value.trim() ? parseList(field.value) : undefined, true),
    });
    return {
      field,
      show: (value) =>
        (field.value = typeof value === 'object' ? JSON.stringify(value) : String(value ?? '')),
    };
  }
  if (schema.enum) {
    const field = element(
      'select',
      { onchange: () => report(field.value, true) },
      ...schema.enum.map((word) => new Option(word)),
    );
    return { field, show: (value) => (field.value = String(value).toLowerCase()) };
  }
  if (schema.type !== 'boolean') return numberWidget(name, schema, report);
  const field = element('input', { type: 'checkbox', onchange: () => report(field.checked, true) });
  return { field, show: (value) => (field.checked = /^(true|1|yes|on)$/i.test(String(value))) };
}

export function createControl(
  { name, description, schema }: Parameter,
  onChange: OnChange,
): Control {
  const { field, more, show } = widgetFor(name, schema, (value, committed) =>
    onChange(name, value, committed),
  );
  field.id = `control-${name}`;
  field.setAttribute('aria-describedby', `help-${name}`);
  const node = element(
    'div',
    { className: 'control' },
    element('label', { htmlFor: field.id }, spaced(name)),
    field,
    more ?? '',
    element('p', { className: 'help', id: `help-${name}` }, description),
  );
  return { node, field, show };
}

/** One collapsible section for each group. */
export function createGroups(
  parent: HTMLElement,
  parameters: Parameter[],
  onChange: OnChange,
): Map<string, Control> {
  const sections = new Map<string, HTMLElement>(),
    controls = new Map<string, Control>();
  for (const parameter of parameters) {
    const group = parameter['x-group'] ?? '',
      control = createControl(parameter, onChange);
    const section =
      sections.get(group) ??
      parent.appendChild(element('details', {}, element('summary', {}, group)));
    sections.set(group, section);
    section.append(control.node);
    controls.set(parameter.name, control);
  }
  return controls;
}

/** Controls that only fill in the object that is returned, starting from `values`. */
export function createForm(
  parent: HTMLElement,
  parameters: Parameter[],
  values: Record<string, unknown>,
  onChange = (): void => {},
): Record<string, unknown> {
  for (const parameter of parameters) {
    const control = createControl(parameter, (name, value) => {
      values[name] = value;
      control.show(value ?? parameter.schema?.default);
      onChange();
    });
    control.show(values[parameter.name] ?? parameter.schema?.default);
    parent.append(control.node);
  }
  return values;
}
