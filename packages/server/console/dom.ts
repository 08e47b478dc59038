export type Child = Node | string | false | undefined;

/** Makes an element. A string among its children is always text, so no value can become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export const box = (className: string, ...children: Child[]): HTMLElement => element('div', { className }, ...children);

export const button = (label: string, onclick: () => unknown, className = ''): HTMLButtonElement =>
  element('button', { type: 'button', onclick, className }, label);

/** Buttons of which one is selected. */
export function tabs<Name extends string>(
  names: readonly Name[],
  onSelect: (name: Name) => unknown,
): { bar: HTMLElement; select(name: Name): void } {
  const select = (chosen: Name): void => {
    for (const [index, name] of names.entries()) buttons[index].ariaSelected = String(name === chosen);
    onSelect(chosen);
  };
  const buttons = names.map((name) =>
    element('button', { type: 'button', role: 'tab', onclick: () => select(name) }, name),
  );
  return { bar: element('div', { className: 'tabs', role: 'tablist' }, ...buttons), select };
}

export const failure = (error: unknown): HTMLElement =>
  element('pre', { className: 'failure', role: 'alert' }, (error as Error).message);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

/** A bar as long as a share of its row. */
export function bar(share: number): HTMLElement {
  const made = box('bar');
  made.style.width = `${100 * share}%`;
  return made;
}
