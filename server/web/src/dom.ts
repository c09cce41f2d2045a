// Elements are built from properties and text nodes only, so a user's text never becomes markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const brief = (value: number, digits = 3): string =>
  value.toLocaleString('en', { maximumSignificantDigits: digits });

export const spaced = (name: string): string => name.replaceAll('_', ' ');

export const button = (label: string, onclick: () => void): HTMLButtonElement =>
  element('button', { onclick }, label);

/** Five decimals are a metre on a planet of Earth's size. */
export const spellPlace = ({ lat, lon }: { lat: number; lon: number }): string =>
  `${Math.abs(lat).toFixed(5)}° ${lat < 0 ? 'S' : 'N'}, ${Math.abs(lon).toFixed(5)}° ${lon < 0 ? 'W' : 'E'}`;
