// Controls built from the API's own description of a parameter.
import { parseList } from './address';
import type { Parameter, Schema } from './api';
import { element, spaced } from './dom';
import { Slider, type Gesture } from './slider';

/** `value` is undefined for the default. */
export type OnChange = (name: string, value: unknown, gesture?: Gesture) => void;

export interface Control {
  node: HTMLElement;
  field: HTMLElement;
  /** `given` is the user's own value, if there is one. */
  show(given: unknown, fallback?: unknown): void;
}

type Widget = Omit<Control, 'node'> & { more?: HTMLElement };
type Report = (value: unknown, gesture?: Gesture) => void;

/** Leaves alone what is being typed. */
function fill(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (document.activeElement !== field || field.value === field.dataset.shown) field.value = text;
  field.dataset.shown = text;
}

function numberWidget(name: string, schema: Schema, report: Report): Widget {
  const slider = new Slider(name, schema, report);
  const field = element('input', {
    type: 'text',
    placeholder: 'auto',
    onchange: () => report((field.dataset.shown = field.value).trim() || undefined),
  });
  function show(given: unknown, fallback?: unknown): void {
    slider.show(given, fallback);
    fill(field, String(given ?? (typeof fallback === 'number' ? +fallback.toPrecision(7) : '')));
  }
  return { field, more: slider.input, show };
}

function widgetFor(name: string, schema: Schema | undefined, report: Report): Widget {
  if (!schema) {
    const field = element('textarea', {
      rows: 3,
      spellcheck: false,
      onchange: () =>
        report((field.dataset.shown = field.value).trim() ? parseList(field.value) : undefined),
    });
    return {
      field,
      show: (given) =>
        fill(field, typeof given === 'object' ? JSON.stringify(given) : String(given ?? '')),
    };
  }
  if (schema.enum) {
    const field = element(
      'select',
      { onchange: () => report(field.value) },
      ...schema.enum.map((word) => new Option(word)),
    );
    return {
      field,
      show: (given, fallback) => (field.value = String(given ?? fallback).toLowerCase()),
    };
  }
  if (schema.type !== 'boolean') return numberWidget(name, schema, report);
  const field = element('input', { type: 'checkbox', onchange: () => report(field.checked) });
  return {
    field,
    show: (given, fallback) =>
      (field.checked = /^(true|1|yes|on)$/i.test(String(given ?? fallback))),
  };
}

/** `scope` keeps apart the ids of controls that have one name. */
export function createControl(
  { name, description, schema }: Parameter,
  onChange: OnChange,
  scope = 'control',
): Control {
  const { field, more, show } = widgetFor(name, schema, (value, gesture) =>
    onChange(name, value, gesture),
  );
  field.id = `${scope}-${name}`;
  field.setAttribute('aria-describedby', `${field.id}-help`);
  const node = element(
    'div',
    { className: 'control' },
    element('label', { htmlFor: field.id }, spaced(name)),
    field,
    more ?? '',
    element('p', { className: 'help', id: `${field.id}-help` }, description),
  );
  return { node, field, show };
}

/** Marks the field at fault, and brings it into view. */
export function blame(field: HTMLElement, isAtFault: boolean): void {
  if (isAtFault && field.ariaInvalid !== 'true') {
    field.closest('details')?.setAttribute('open', '');
    field.scrollIntoView({ block: 'nearest' });
  }
  field.ariaInvalid = String(isAtFault);
}

/** Controls that only fill in `values`. */
export function createForm(
  parent: HTMLElement,
  parameters: Parameter[],
  values: Record<string, unknown>,
  onChange = (): void => {},
): Record<string, Control> {
  const controls: Record<string, Control> = {};
  for (const parameter of parameters) {
    const { name, schema } = parameter;
    controls[name] = createControl(
      parameter,
      (_, value) => {
        values[name] = value;
        controls[name].show(value, schema?.default);
        onChange();
      },
      parent.id,
    );
    controls[name].show(values[name], schema?.default);
    parent.append(controls[name].node);
  }
  return controls;
}
